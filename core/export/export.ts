import { InputError } from "../errors.ts";
import type { Corpus } from "../store/corpus.ts";
import { VERSION } from "../version.ts";
import type { FailureRecord, LinkRecord, PageRecord } from "./records.ts";
import type { ExportRequest } from "./request.ts";
import { encodeWarc } from "./warc.ts";
import { encodeRecords } from "./write.ts";

const COLUMNS = {
  pages: [
    ...["url", "status", "title", "description", "lang", "text", "depth", "fetchedAt"] as const,
    ...["topics", "scores", "region", "forms", "canonical", "duplicateOf"] as const,
  ] satisfies (keyof PageRecord)[],
  failures: ["url", "reason", "detail"] satisfies (keyof FailureRecord)[],
  links: ["from", "to", "anchor"] satisfies (keyof LinkRecord)[],
};

/** Throws if the request cannot be met, so that nothing is written for a wrong call. */
export function checkExport(corpus: Corpus, request: ExportRequest): void {
  const { what, format, topic, region, minScore, top } = request;
  if (what !== "pages" && (format === "markdown" || format === "warc")) {
    throw new InputError(`--format ${format} holds pages only. Use jsonl or csv for --what ${what}.`);
  }
  if (what === "failures" && (topic ?? region ?? minScore ?? top) !== undefined) {
    throw new InputError("--topic, --region, --min-score and --top choose among pages, and failures have none.");
  }
  corpus.check(request);
}

/** An export in any format that is one stream of bytes. */
export function exportStream(
  corpus: Corpus,
  request: ExportRequest & { format: "jsonl" | "csv" | "warc" },
  gzip: boolean,
): Iterable<Uint8Array> | AsyncIterable<Uint8Array> {
  const { what, format } = request;
  if (format === "warc") return encodeWarc(corpus.archivedPages(request), { gzip, software: `Godwit/${VERSION}` });
  return encodeRecords(format, COLUMNS[what], corpus[what](request));
}
