// A stored crawl's records as objects, for programs.
import { fieldError } from "../core/errors.ts";
import { exportRecords } from "../core/export/export.ts";
import { markdownOf } from "../core/export/page_markdown.ts";
import type { PageRecord } from "../core/export/records.ts";
import type { ExportRequest } from "../core/export/request.ts";
import { pageRecord } from "../core/export/values.ts";
import { selectorsOf } from "../core/fields/selectors.ts";
import { ValueReader } from "../core/fields/value_reader.ts";
import { parseSeed } from "../core/input/seed.ts";
import type { DownloadHooks } from "../core/packages/install.ts";
import { explainCrawlFileError } from "../core/store/damage.ts";
import { openForReading } from "../core/store/folder.ts";
import { prepareExport } from "./export.ts";
import { preparePackages } from "./packages.ts";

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
  const [withRoute, plain] = [parseSeed(url, true), parseSeed(url)];
  if (!withRoute || !plain) throw fieldError("url", "expected an http or https URL.");
  using store = await openForReading(dir);
  try {
    const page = store.corpus.archivedPage(withRoute.url) ?? store.corpus.archivedPage(plain.url);
    if (!page) return undefined;
    const reader = new ValueReader(selectorsOf(store.plan));
    await preparePackages({ documents: store.plan.documents }, hooks);
    const record = await pageRecord(page, reader);
    return markdown ? { ...record, markdown: await markdownOf(page, reader.selectors) } : record;
  } catch (error) {
    throw explainCrawlFileError(error, dir);
  }
}
