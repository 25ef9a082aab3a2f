// One stored page, by its URL: for the API, assistants and the library.
import { fieldError, JobError } from "../core/errors.ts";
import { markdownOf } from "../core/export/page_markdown.ts";
import type { PageRecord } from "../core/export/records.ts";
import { pageRecord } from "../core/export/values.ts";
import { FetchError } from "../core/fetch_error.ts";
import { type Row, selectorsOf } from "../core/fields/selectors.ts";
import { ValueReader } from "../core/fields/value_reader.ts";
import { parseSeed } from "../core/input/seed.ts";
import { listItemAt, type PageListItem } from "../core/store/browse.ts";
import type { Store } from "../core/store/store.ts";
import { describeFailure } from "./describe_failure.ts";
import { findUrl, redirectsFrom } from "./inspect/url_status.ts";

const CONTENT = [
  ...["type", "rendered", "reserved", "description", "lang", "published", "authors", "image"],
  ...["text", "forms", "schema", "fields", "markdown"],
] as const;

/** A list item with the page's content, if that is stored. */
export interface PageDetails extends PageListItem {
  content: Pick<PageRecord, typeof CONTENT[number]> | null;
}

/** A page's main content. */
export interface PageMarkdown extends Pick<PageRecord, "url" | "title" | "fetchedAt" | "reserved"> {
  markdown: string;
}

/** The record of the page that a URL led to, if its content is stored. The URL may name a section. */
export async function storedPage(store: Store, target: string, withMarkdown = false): Promise<PageRecord | undefined> {
  const page = store.corpus.archivedPage(storedUrlOf(store, target));
  if (!page) return undefined;
  const selectors = selectorsOf(store.plan);
  const record = await pageRecord(page, new ValueReader(selectors));
  if (!withMarkdown) return record;
  const markdown = await markdownOf(page, selectors).catch((error) => {
    throw error instanceof FetchError ? new JobError(`Cannot read ${record.url}: ${error.message}.`) : error;
  });
  return { ...record, markdown };
}

/** The details of the page that a URL led to, kept or not, if it was fetched. */
export async function pageDetails(
  store: Store,
  target: string,
  withMarkdown?: boolean,
): Promise<PageDetails | undefined> {
  const item = parseSeed(target) && listItemAt(store, storedUrlOf(store, target));
  if (!item) return undefined;
  const record = await storedPage(store, item.url, withMarkdown);
  const content = record && Object.fromEntries(CONTENT.map((name) => [name, record[name]]));
  return { ...item, content: (content ?? null) as PageDetails["content"] };
}

/** The Markdown of the page that a URL led to. Throws an `InputError` that says why there is none. */
export async function storedMarkdown(store: Store, target: string): Promise<PageMarkdown> {
  const record = await storedPage(store, target, true);
  if (!record) throw fieldError("url", whyNotStored(store, storedUrlOf(store, target)), "not-found");
  const { url, title, fetchedAt, reserved, markdown = "" } = record;
  return { url, title, fetchedAt, reserved, markdown };
}

/** Gives each listed page the rows that the crawl's fields read from it. A page without content has none. */
export function withRows<Item extends { url: string }>(
  store: Store,
  items: Item[],
): Promise<(Item & { rows: Row[] })[]> {
  const reader = new ValueReader(selectorsOf(store.plan));
  return Array.fromAsync(items, async (item) => {
    const page = store.corpus.archivedPage(storedUrlOf(store, item.url));
    return { ...item, rows: page ? (await reader.read({ url: page.record.url, ...page })).rows : [] };
  });
}

/** The URL under which the crawl has, or would have, a typed URL's page. */
function storedUrlOf(store: Store, target: string): string {
  // A page that has moved keeps its last version under its old URL.
  if (listItemAt(store, target)) return target;
  const [withRoute, plain] = [parseSeed(target, true), parseSeed(target)];
  if (!withRoute || !plain) throw fieldError("url", "expected an http or https URL.");
  const { url } = findUrl(store, withRoute) ?? findUrl(store, plain) ?? plain;
  return redirectsFrom(store, url).at(-1) ?? url;
}

function whyNotStored({ urls }: Store, url: string): string {
  const { state, reason, detail } = urls.find(url, "page") ?? {};
  if (state === "done") return "the crawl has fetched this page, but has not kept its content";
  const cause = reason ? `: ${describeFailure({ reason, detail: detail ?? undefined })}` : "";
  return `the crawl has not fetched this page${cause}`;
}
