import type { GivenOptions } from "../core/config/options.ts";
import { JobError } from "../core/errors.ts";
import { markdownOf } from "../core/export/page_markdown.ts";
import type { PageRecord, StoredRecord } from "../core/export/records.ts";
import { FetchError } from "../core/fetch_error.ts";
import { checkSelectors } from "../core/fields/check.ts";
import { type Row, selectorsOf } from "../core/fields/selectors.ts";
import { ValueReader } from "../core/fields/value_reader.ts";
import { regionOf } from "../core/url/site.ts";
import { type FetchedPage, type FetchHooks, fetchPage } from "./fetch_page.ts";
import { preparePackages } from "./packages.ts";

/** A page's record as an export has it, with its Markdown. */
export interface MarkdownPage extends PageRecord {
  markdown: string;
  /** Only with `item`. */
  items?: Row[];
}

/**
 * Fetches one page or document, and stores nothing. With `trustsUrl` false it reaches no private address, unless the
 * options allow that. Throws an `InputError` for a wrong URL or selector, and a `JobError` if there is no page.
 */
export async function getPage(url: string, options: GivenOptions, hooks: FetchHooks): Promise<MarkdownPage> {
  await checkSelectors(options);
  await preparePackages({ documents: options.documents }, hooks);
  // One page is no load on a host, so only its own Crawl-delay is waited for.
  const page = await fetchPage(url, { delay: 0, ...options }, hooks);
  const record = recordOf(page);
  const response = { url: record.url, headers: page.details.headers, body: page.body };
  const reader = new ValueReader(selectorsOf(options));
  const { rows, ...values } = await reader.read(response);
  const markdown = await markdownOf({ record, ...response }, reader.selectors).catch((error) => {
    throw error instanceof FetchError ? new JobError(`Cannot read ${record.url}: ${error.message}.`) : error;
  });
  if (page.summary.shell) hooks.notify("warning: Only its scripts would fill this page. --render auto runs them.");
  else if (!markdown) hooks.notify("warning: The page has no text.");
  for (const warning of reader.warnings) hooks.notify(warning);
  return { ...record, ...values, ...reader.selectors.item && { items: rows }, markdown };
}

function recordOf({ summary, details, reserved }: FetchedPage): StoredRecord {
  const { url, status, title, canonical = null, rendered } = summary;
  const { description, lang, text, forms, published = null, authors, image = null, type } = details;
  return {
    ...{ url, status, title, description, lang, text, depth: 0, fetchedAt: new Date().toISOString() },
    ...{ topics: [], scores: {}, region: regionOf(url), forms, canonical, duplicateOf: null },
    ...{ published, authors, image, type, rendered, reserved },
  };
}
