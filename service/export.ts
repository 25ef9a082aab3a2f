import { keepsAllPages } from "../core/config/plan.ts";
import { writeChunks } from "../core/export/destination.ts";
import { InputError } from "../core/errors.ts";
import { checkExport } from "../core/export/check.ts";
import { exportStream, valueReaderFor } from "../core/export/export.ts";
import type { ExportRequest, MatchedExport } from "../core/export/request.ts";
import type { SyncReport } from "../core/export/sync.ts";
import type { ValueReader } from "../core/fields/value_reader.ts";
import type { DownloadHooks } from "../core/packages/install.ts";
import { identityOf } from "../core/store/change_feed.ts";
import { checkRecordsIntact } from "../core/store/damage.ts";
import { openForReading } from "../core/store/folder.ts";
import type { Store } from "../core/store/store.ts";
import { preparePackages } from "./packages.ts";
import type { StreamedExport } from "./reader/export_stream.ts";
import { exportMatches } from "./search/export_matches.ts";

/** How many of the files that a sync left alone it names. */
const NAMED_FILES = 10;

/** What a Markdown export wrote. */
export interface MarkdownExport {
  pages: number;
  /** Whether `top` asked for more, and the crawl has fetched pages that it did not keep. */
  lacksUnkeptPages: boolean;
}

/** Writes an export to the file `out`, gzipped if that ends in `.gz`. Without `out` it goes to standard output. */
export async function exportToFile(
  dir: string,
  request: StreamedExport,
  out?: string,
  hooks: DownloadHooks = {},
): Promise<void> {
  using store = await openForReading(dir);
  const { reader, matched } = await prepareExport(store, dir, request, hooks);
  await writeChunks(exportStream(store, matched, /\.gz$/i.test(out ?? ""), reader), out);
  for (const warning of reader.warnings) hooks.notify?.(warning);
}

/** Writes each page as a Markdown file in the folder `out`. */
export async function exportMarkdown(
  dir: string,
  request: ExportRequest,
  out: string,
  hooks: DownloadHooks = {},
): Promise<MarkdownExport> {
  using store = await openForReading(dir);
  const { reader, matched } = await prepareExport(store, dir, { ...request, format: "markdown" }, hooks);
  const { writeMarkdownFolder } = await import("../core/export/markdown.ts");
  const pages = await writeMarkdownFolder(store.corpus.archivedPages(matched), out, reader, identityOf(store));
  for (const warning of reader.warnings) hooks.notify?.(warning);
  const isAll = keepsAllPages(store.plan) || request.search !== undefined;
  return { pages, lacksUnkeptPages: !isAll && pages < Math.min(request.top ?? 0, store.counters.get("pages")) };
}

/** Brings the Markdown folder `out` in step with the crawl. */
export async function syncMarkdown(
  dir: string,
  request: ExportRequest,
  out: string,
  hooks: DownloadHooks = {},
): Promise<SyncReport> {
  if (request.since !== undefined) {
    throw new InputError(
      (option) => `${option("since")} does not go with --sync, which finds what has changed by itself.`,
      { field: "since" },
    );
  }
  using store = await openForReading(dir);
  const { reader, matched } = await prepareExport(store, dir, { ...request, format: "markdown" }, hooks);
  const { syncMarkdownFolder } = await import("../core/export/sync.ts");
  const [pages, formerPages] = [store.corpus.archivedPages(matched), store.corpus.formerPages()];
  const report = await syncMarkdownFolder({ identity: identityOf(store), pages, formerPages, reader }, out);
  for (const warning of reader.warnings) hooks.notify?.(warning);
  for (const path of report.skipped.slice(0, NAMED_FILES)) {
    hooks.notify?.(`warning: ${path} is not as Godwit wrote it, so it was left alone. Remove it to get in step.`);
  }
  return report;
}

/** Checks a request and the records that it reads, fetches the packages that it needs, and runs its search. */
export async function prepareExport<Request extends ExportRequest>(
  store: Store,
  dir: string,
  request: Request,
  hooks: DownloadHooks,
): Promise<{ reader: ValueReader; matched: Request & MatchedExport }> {
  const { what, format, markdown } = request;
  await checkExport(store, request);
  checkRecordsIntact(store, what, dir);
  const reader = valueReaderFor(store, request);
  const readsDocuments = what === "versions" || what === "chunks" || format === "markdown" || markdown;
  if (readsDocuments || reader.hasUnmatched) await preparePackages({ documents: store.plan.documents }, hooks);
  return { reader, matched: { ...request, ids: await exportMatches(store, { ...request, notify: hooks.notify }) } };
}
