import { pipeline } from "node:stream";
import { createGzip } from "node:zlib";
import { InputError } from "../errors.ts";
import { checkSelectors } from "../fields/check.ts";
import { withChosenText } from "../fields/chosen_text.ts";
import { type Selectors, selectorsOf } from "../fields/selectors.ts";
import { ValueReader } from "../fields/value_reader.ts";
import { SEARCH_FORM_COLUMNS } from "../forms/record.ts";
import { parseResponse, responseAsHtml } from "../parse/parse.ts";
import { unpack } from "../util/packing.ts";
import type { Corpus } from "../store/corpus.ts";
import type { Store } from "../store/store.ts";
import { VERSION } from "../util/version.ts";
import { atomFeed } from "./atom.ts";
import type { ChangeRecord, FailureRecord, LinkRecord, PageRecord, VersionRecord } from "./records.ts";
import type { ExportRequest } from "./request.ts";
import { fieldColumns, itemRecords, pageRecord } from "./values.ts";
import { encodeWarc } from "./warc.ts";
import { encodeRecords } from "./write.ts";

const COLUMNS = {
  pages: [
    ...["url", "status", "title", "description", "lang", "text", "depth", "fetchedAt"] as const,
    ...["topics", "scores", "region", "forms", "canonical", "duplicateOf", "published", "authors", "image"] as const,
    "type",
    "rendered",
    "schema",
  ] satisfies (keyof PageRecord)[],
  items: ["url"],
  failures: ["url", "reason", "detail"] satisfies (keyof FailureRecord)[],
  links: ["from", "to", "anchor"] satisfies (keyof LinkRecord)[],
  forms: SEARCH_FORM_COLUMNS,
  changes: [
    ...["url", "title", "at", "kinds", "significant", "diff", "summary", "fields"] as const,
  ] satisfies (keyof ChangeRecord)[],
  versions: ["url", "fetchedAt", "title", "text", "html"] satisfies (keyof VersionRecord)[],
};

/** Throws an `InputError` for an invalid request. Call it before anything is written. */
export async function checkExport(store: Store, request: ExportRequest): Promise<void> {
  const { what, format, topic, region, minScore, top, since, significant } = request;
  if (what !== "pages" && (format === "markdown" || format === "warc")) {
    throw new InputError(
      (option) => `${option("format")} ${format} holds pages only. Use jsonl or csv for ${option("what")} ${what}.`,
      { field: "format" },
    );
  }
  if (what !== "changes" && format === "atom") {
    throw new InputError(
      (option) => `${option("format")} atom holds changes only. Use it with ${option("what")} changes.`,
      { field: "format" },
    );
  }
  if (what === "failures" && (topic ?? region ?? minScore ?? top) !== undefined) {
    const field = (["topic", "region", "minScore", "top"] as const).find((name) => request[name] !== undefined)!;
    throw new InputError((option) => `${option(field)} chooses among pages, and failures have none.`, { field });
  }
  if (what === "changes" ? top !== undefined : since !== undefined || significant) {
    const field = what === "changes" ? "top" : since === undefined ? "significant" : "since";
    const verb = what === "changes" ? "does not go" : "goes only";
    throw new InputError((option) => `${option(field)} ${verb} with ${option("what")} changes.`, { field });
  }
  store.corpus.check(request);
  await checkFields(store, request);
}

async function checkFields(store: Store, request: ExportRequest): Promise<void> {
  const { what, format, field, item } = request;
  if ((field ?? item) !== undefined && (format === "warc" || (what !== "pages" && what !== "items"))) {
    const name = field ? "field" : "item";
    throw new InputError(
      (option) => `${option(name)} goes only with ${option("what")} items or pages, and not into a WARC file.`,
      { field: name },
    );
  }
  await checkSelectors({ field, item });
  if (what === "items" && !valueReaderFor(store, request).names.length) {
    throw new InputError(
      (option) => `Items are made of fields, and this crawl has none. Add ${option("field")} NAME=SELECTOR.`,
      { field: "field" },
    );
  }
}

/** Reads values with the crawl's selectors, unless the request has its own. */
export function valueReaderFor({ plan }: Store, { field = plan.field, item = plan.item }: ExportRequest): ValueReader {
  return new ValueReader(selectorsOf({ ...plan, field, item }));
}

/** An export in any format that is one stream of bytes. */
export function exportStream(
  store: Store,
  request: ExportRequest & { format: "jsonl" | "csv" | "warc" | "atom" },
  gzip: boolean,
  reader: ValueReader = valueReaderFor(store, request),
): Iterable<Uint8Array> | AsyncIterable<Uint8Array> {
  const { what, format } = request;
  const { corpus } = store;
  if (format === "warc") return encodeWarc(corpus.archivedPages(request), { gzip, software: `Godwit/${VERSION}` });
  const chunks = format === "atom"
    ? encodeText(atomFeed(store, request))
    : encodeRecords(format, columnsOf(what, reader), recordsOf(corpus, request, reader));
  return gzip ? gzipped(chunks) : chunks;
}

async function* encodeText(pieces: Iterable<string>): AsyncIterable<Uint8Array> {
  const encoder = new TextEncoder();
  for (const piece of pieces) yield encoder.encode(piece);
}

function gzipped(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  // An error reaches the reader through the stream.
  return pipeline(chunks, createGzip(), () => {});
}

function columnsOf(what: ExportRequest["what"], { names }: ValueReader): readonly string[] {
  const columns = COLUMNS[what];
  return what === "pages" || what === "items" ? [...columns, ...fieldColumns(names, columns)] : columns;
}

function recordsOf(
  corpus: Corpus,
  request: ExportRequest,
  reader: ValueReader,
): Iterable<object> | AsyncIterable<object> {
  const { what } = request;
  if (what === "pages") return pageRecords(corpus, request, reader);
  if (what === "items") return itemRecords(corpus.archivedPages(request), reader);
  if (what === "failures") return corpus.failures();
  return what === "versions" ? versionRecords(corpus, request, reader.selectors) : corpus[what](request);
}

/** In a CSV, each field has a column of its own. */
async function* pageRecords(corpus: Corpus, request: ExportRequest, reader: ValueReader): AsyncGenerator<PageRecord> {
  const columns = request.format === "csv" ? fieldColumns(reader.names, COLUMNS.pages) : [];
  for (const page of corpus.archivedPages(request)) {
    const record = await pageRecord(page, reader);
    const cells = columns.map((column, index) => [column, record.fields[reader.names[index]]]);
    yield { ...record, ...Object.fromEntries(cells) };
  }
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
