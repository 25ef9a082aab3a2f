import { pipeline } from "node:stream";
import { createGzip } from "node:zlib";
import { withChosenText } from "../fields/chosen_text.ts";
import { type Selectors, selectorsOf } from "../fields/selectors.ts";
import { ValueReader } from "../fields/value_reader.ts";
import { parseResponse, responseAsHtml } from "../parse/parse.ts";
import { unpack } from "../util/packing.ts";
import type { Corpus } from "../store/corpus.ts";
import type { Store } from "../store/store.ts";
import { VERSION } from "../util/version.ts";
import { atomFeed } from "./atom.ts";
import { checkFitsZip } from "./check.ts";
import { chunksOf } from "./chunks.ts";
import { columnsOf } from "./columns.ts";
import type { FormatName } from "./kinds.ts";
import { markdownOf } from "./page_markdown.ts";
import type { ChunkRecord, PageRecord, VersionRecord } from "./records.ts";
import type { ExportRequest, MatchedExport } from "./request.ts";
import { itemRecords, pageRecord } from "./values.ts";
import { encodeWarc } from "./warc.ts";
import { encodeRecords } from "./write.ts";

/** A request for an export as one stream of bytes. */
export type StreamedExport = MatchedExport & { format: FormatName };

/** Reads values with the crawl's selectors, unless the request has its own. */
export function valueReaderFor({ plan }: Store, { field = plan.field, item = plan.item }: ExportRequest): ValueReader {
  return new ValueReader(selectorsOf({ ...plan, field, item }));
}

/** An export as one stream of bytes. Markdown is a zip. */
export function exportStream(
  store: Store,
  request: StreamedExport,
  gzip: boolean,
  reader: ValueReader = valueReaderFor(store, request),
): Iterable<Uint8Array> | AsyncIterable<Uint8Array> {
  const { format } = request;
  const { corpus } = store;
  if (format === "warc") return encodeWarc(corpus.archivedPages(request), { gzip, software: `Godwit/${VERSION}` });
  if (format === "markdown") {
    checkFitsZip(store, request);
    return encodeZip(corpus, request, reader);
  }
  const chunks = format === "atom" ? encodeText(atomFeed(store, request)) : encodeTable(store, request, reader);
  return gzip ? gzipped(chunks) : chunks;
}

async function* encodeZip(corpus: Corpus, request: MatchedExport, reader: ValueReader): AsyncIterable<Uint8Array> {
  yield* (await import("./zip.ts")).encodeMarkdownZip(corpus.archivedPages(request), reader);
}

async function* encodeText(pieces: Iterable<string>): AsyncIterable<Uint8Array> {
  const encoder = new TextEncoder();
  for (const piece of pieces) yield encoder.encode(piece);
}

function gzipped(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  // An error reaches the reader through the stream.
  return pipeline(chunks, createGzip(), () => {});
}

/** The records of a request that `checkExport` has passed, whatever its format. */
export async function* exportRecords(
  store: Store,
  request: MatchedExport,
  reader: ValueReader = valueReaderFor(store, request),
): AsyncGenerator<object> {
  const { corpus } = store;
  const { what } = request;
  if (what === "pages") yield* pageRecords(corpus, request, reader);
  else if (what === "chunks") yield* chunkRecords(corpus, request, reader.selectors);
  else if (what === "items") yield* itemRecords(corpus.archivedPages(request), reader, store.queries);
  else if (what === "versions") yield* versionRecords(corpus, request, reader.selectors);
  else yield* corpus[what](request);
}

async function* encodeTable(store: Store, request: StreamedExport, reader: ValueReader): AsyncIterable<Uint8Array> {
  const { what, format } = request;
  const columns = columnsOf(request, reader.names);
  const names = columns.map(([name]) => name);
  const records = exportRecords(store, request, reader);
  if (format === "parquet") yield* (await import("./parquet.ts")).encodeParquet(columns, records);
  else if (format === "jsonl") yield* encodeRecords(format, names, records);
  else yield* encodeRecords("csv", names, what === "pages" ? withFieldCells(records, names, reader.names) : records);
}

/** In a CSV of pages, each field has one of the last columns. */
async function* withFieldCells(
  pages: AsyncIterable<object>,
  columns: string[],
  fieldNames: string[],
): AsyncGenerator<object> {
  const first = columns.length - fieldNames.length;
  for await (const page of pages) {
    const cells = fieldNames.map((name, index) => [columns[first + index], (page as PageRecord).fields[name]]);
    yield { ...page, ...Object.fromEntries(cells) };
  }
}

async function* pageRecords(corpus: Corpus, request: ExportRequest, reader: ValueReader): AsyncGenerator<PageRecord> {
  for (const page of corpus.archivedPages(request)) {
    const record = await pageRecord(page, reader);
    yield request.markdown ? { ...record, markdown: await markdownOf(page, reader.selectors) } : record;
  }
}

async function* chunkRecords(
  corpus: Corpus,
  request: ExportRequest,
  selectors: Selectors,
): AsyncGenerator<ChunkRecord> {
  for (const page of corpus.archivedPages(request)) yield* await chunksOf(page, { size: request.chunkSize, selectors });
}

async function* versionRecords(
  corpus: Corpus,
  request: ExportRequest,
  selectors: Selectors,
): AsyncGenerator<VersionRecord> {
  for (const { url, fetchedAt, headers, body } of corpus.versions(request)) {
    const bytes = unpack(body);
    const page = await parseResponse(url, headers, bytes);
    const { title, text } = await withChosenText(page, { url, headers, body: bytes }, selectors);
    yield { url, fetchedAt, title, text, html: await responseAsHtml(url, headers, bytes) };
  }
}
