// Damage in a crawl file shows in any read, and in three ways: SQLite reports it, a stored value cannot be decoded,
// or a row is missing that the code counts on.
import { messageOf, UserError } from "../errors.ts";
import type { ExportRequest } from "../export/request.ts";
import { hasCrawl, isIntact } from "./folder.ts";
import { damageError, explainStorageError, SQLITE_DAMAGE } from "./storage_errors.ts";
import type { Store } from "./store.ts";

/** An error from a Worker has only its message. */
const UNDECODABLE = /\bJSON (input|at position)|is not valid JSON|^Zstd decompress|^The (stored|saved) \w+ is damaged/;

/** The table that is scanned for each kind of record. */
const SCANNED: Record<ExportRequest["what"], string> = {
  pages: "pages",
  chunks: "pages",
  rejected: "pages",
  items: "pages",
  links: "pages",
  failures: "urls",
  forms: "forms",
  queries: "queries",
  changes: "changes",
  versions: "versions",
};

/** Throws a `JobError` if an export would silently lack records: a scan takes a blanked row for one that is not wanted. */
export function checkRecordsIntact({ db }: Store, what: ExportRequest["what"], dir: string): void {
  const problem = db.value<string>(`PRAGMA quick_check(${SCANNED[what]})`);
  if (problem !== "ok") throw damageError(dir, problem);
}

/** Explains an error from work on the crawl in `dir`, if its file is the cause. Other errors pass through. */
export function explainCrawlFileError(error: unknown, dir: string): unknown {
  if (!(error instanceof Error) || error instanceof UserError || error.name === "AbortError") return error;
  const { code } = error as { code?: string };
  const explained = code === "ERR_SQLITE_ERROR" ? explainStorageError(error, dir) : error;
  if (explained !== error || !hasCrawl(dir)) return explained;
  const message = messageOf(error);
  const isUndecodable = UNDECODABLE.test(message) || code === "Z_DATA_ERROR" || code === "Z_BUF_ERROR";
  // The last test reads the whole file, so it is kept for what would otherwise be reported as a bug.
  return isUndecodable || SQLITE_DAMAGE.test(message) || !isIntact(dir) ? damageError(dir, error) : error;
}
