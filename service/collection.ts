// A stored crawl's records as objects, for programs.
import { exportRecords } from "../core/export/export.ts";
import type { PageRecord } from "../core/export/records.ts";
import type { ExportRequest } from "../core/export/request.ts";
import type { DownloadHooks } from "../core/packages/install.ts";
import { explainCrawlFileError } from "../core/store/damage.ts";
import { openForReading } from "../core/store/folder.ts";
import { prepareExport } from "./export.ts";
import { preparePackages } from "./packages.ts";
import { storedPage } from "./stored_page.ts";

/** The records of an export. Throws an `InputError` for a wrong request. */
export async function* readRecords(dir: string, request: ExportRequest, hooks: DownloadHooks): AsyncGenerator<object> {
  using store = await openForReading(dir);
  try {
    const { reader, matched } = await prepareExport(store, dir, request, hooks);
    yield* exportRecords(store, matched, reader);
    for (const warning of reader.warnings) hooks.notify?.(warning);
  } catch (error) {
    throw explainCrawlFileError(error, dir);
  }
}

/** The record of the page at `url`, if its content is stored. The URL may have an anchor, as a chunk's does. */
export async function readPage(
  dir: string,
  url: string,
  { markdown }: { markdown: boolean },
  hooks: DownloadHooks,
): Promise<PageRecord | undefined> {
  using store = await openForReading(dir);
  try {
    await preparePackages({ documents: store.plan.documents }, hooks);
    return await storedPage(store, url, markdown);
  } catch (error) {
    throw explainCrawlFileError(error, dir);
  }
}
