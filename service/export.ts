import { keepsAllPages } from "../core/config/plan.ts";
import { writeChunks } from "../core/export/destination.ts";
import { checkExport, exportStream, valueReaderFor } from "../core/export/export.ts";
import type { ExportRequest } from "../core/export/request.ts";
import type { DownloadHooks } from "../core/packages/install.ts";
import { checkRecordsIntact } from "../core/store/damage.ts";
import { openForReading } from "../core/store/folder.ts";
import { preparePackages } from "./packages.ts";
import type { StreamedExport } from "./reader/export_stream.ts";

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
  await checkExport(store, request);
  checkRecordsIntact(store, request.what, dir);
  const reader = valueReaderFor(store, request);
  if (request.what === "versions" || reader.hasUnmatched) {
    await preparePackages({ documents: store.plan.documents }, hooks);
  }
  await writeChunks(exportStream(store, request, /\.gz$/i.test(out ?? ""), reader), out);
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
  await checkExport(store, request);
  checkRecordsIntact(store, request.what, dir);
  await preparePackages({ documents: store.plan.documents }, hooks);
  const { writeMarkdownFolder } = await import("../core/export/markdown.ts");
  const reader = valueReaderFor(store, request);
  const pages = await writeMarkdownFolder(store.corpus.archivedPages(request), out, reader);
  for (const warning of reader.warnings) hooks.notify?.(warning);
  const keepsAll = keepsAllPages(store.plan);
  return { pages, lacksUnkeptPages: !keepsAll && pages < Math.min(request.top ?? 0, store.counters.get("pages")) };
}
