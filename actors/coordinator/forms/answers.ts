// What one page of results says, given the other answers of its form.
import type { PageSummary } from "../../../core/page_summary.ts";
import type { ResultRow } from "../../../core/results/result_page.ts";
import type { Query } from "../../../core/store/queries.ts";
import { exactHash } from "../../../core/text/fingerprint.ts";
import { foldWord } from "../../../core/text/words.ts";

/** A list is on every page if the page without results had this share of its rows. */
const SHARED_ROWS = 0.8;

/** Tells one record from another. A row's number depends on the query, so it is left out. */
export function keyOf({ url, text }: ResultRow): number {
  return exactHash(url ?? text.replace(/^\d+[.)]\s/, ""));
}

/** The results on a page. `everywhere` has the keys of what the form lists when it finds nothing. */
export function rowsOf(
  { url, title, results }: PageSummary,
  query: Query,
  words: string | undefined,
  everywhere: ReadonlySet<number>,
): ResultRow[] {
  if (!results || (!query.requests && leadsToRecord(query.url, url))) return [{ url, text: title }];
  const isOwn = (rows: ResultRow[]): boolean =>
    rows.filter((row) => everywhere.has(keyOf(row))).length < SHARED_ROWS * rows.length;
  const rows = results.lists.find(isOwn) ?? [];
  // Styles may hide the notice, and a filter beside the list may count no results of its own.
  const belieNotice = results.next ||
    (words && rows.some((row) => (row.url || rows.length > 1) && foldWord(row.text).includes(foldWord(words))));
  return results.saysEmpty && !belieNotice ? [] : rows;
}

/** Many sites answer a query that has one result with a redirect to that record. */
function leadsToRecord(askedUrl: string, url: string): boolean {
  const [asked, found] = [new URL(askedUrl), new URL(url)];
  const values = new Set(asked.searchParams.values().filter(Boolean));
  const isBelowAction = asked.pathname !== "/" &&
    found.pathname.startsWith(asked.pathname.replace(/(?:\.\w+|\/)$/, ""));
  return found.pathname !== asked.pathname && !isBelowAction && !/search|result/i.test(found.pathname) &&
    !found.searchParams.values().some((value) => values.has(value));
}
