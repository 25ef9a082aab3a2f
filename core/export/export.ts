import { pipeline } from "node:stream";
import { createGzip } from "node:zlib";
import { InputError } from "../errors.ts";
import { SEARCH_FORM_COLUMNS } from "../forms/record.ts";
import { parseResponse, responseAsHtml } from "../parse/parse.ts";
import { unpack } from "../util/packing.ts";
import type { Corpus } from "../store/corpus.ts";
import type { Store } from "../store/store.ts";
import { VERSION } from "../util/version.ts";
import { atomFeed } from "./atom.ts";
import type { ChangeRecord, FailureRecord, LinkRecord, PageRecord, VersionRecord } from "./records.ts";
import type { ExportRequest } from "./request.ts";
import { encodeWarc } from "./warc.ts";
import { encodeRecords } from "./write.ts";

const COLUMNS = {
  pages: [
    ...["url", "status", "title", "description", "lang", "text", "depth", "fetchedAt"] as const,
    ...["topics", "scores", "region", "forms", "canonical", "duplicateOf", "published", "authors", "image"] as const,
    "type",
    "rendered",
  ] satisfies (keyof PageRecord)[],
  failures: ["url", "reason", "detail"] satisfies (keyof FailureRecord)[],
  links: ["from", "to", "anchor"] satisfies (keyof LinkRecord)[],
  forms: SEARCH_FORM_COLUMNS,
  changes: [
    ...["url", "title", "at", "kinds", "significant", "diff", "summary", "fields"] as const,
  ] satisfies (keyof ChangeRecord)[],
  versions: ["url", "fetchedAt", "title", "text", "html"] satisfies (keyof VersionRecord)[],
};

/** Throws an `InputError` for an invalid request. Call it before anything is written. */
export function checkExport(corpus: Corpus, request: ExportRequest): void {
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
  corpus.check(request);
}

/** An export in any format that is one stream of bytes. */
export function exportStream(
  store: Store,
  request: ExportRequest & { format: "jsonl" | "csv" | "warc" | "atom" },
  gzip: boolean,
): Iterable<Uint8Array> | AsyncIterable<Uint8Array> {
  const { what, format } = request;
  const { corpus } = store;
  if (format === "warc") return encodeWarc(corpus.archivedPages(request), { gzip, software: `Godwit/${VERSION}` });
  const chunks = format === "atom"
    ? encodeText(atomFeed(store, request))
    : encodeRecords(format, COLUMNS[what], recordsOf(corpus, request));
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

function recordsOf(corpus: Corpus, request: ExportRequest): Iterable<object> | AsyncIterable<object> {
  const { what } = request;
  if (what === "failures") return corpus.failures();
  return what === "versions" ? versionRecords(corpus, request) : corpus[what](request);
}

async function* versionRecords(corpus: Corpus, request: ExportRequest): AsyncGenerator<VersionRecord> {
  for (const { url, fetchedAt, headers, body } of corpus.versions(request)) {
    const bytes = unpack(body);
    const { title, text } = await parseResponse(url, headers, bytes);
    yield { url, fetchedAt, title, text, html: await responseAsHtml(url, headers, bytes) };
  }
}
