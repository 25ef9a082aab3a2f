// What one page of results says, given the other answers of its form.
import type { PageSummary } from "../../../core/page_summary.ts";
import type { ResultRow } from "../../../core/results/result_page.ts";
import type { Query } from "../../../core/store/queries.ts";
import { exactHash } from "../../../core/text/fingerprint.ts";
import { foldWord } from "../../../core/text/words.ts";

/** A list is on every page if the page without results had this share of its rows. */
const SHARED_ROWS = 0.8;
/** A list in the shape of one on that page holds results only if this share of its rows has the query's words. */
const MATCHING_ROWS = 0.6;

/** Tells one record from another. A row's number depends on the query, so it is left out. */
export function keyOf({ url, text }: ResultRow): number {
  return exactHash(url ?? text.replace(/^\d+[.)]\s/, ""));
}

/** What tells the lists of a page without results on other pages. */
export function keysOfBlank({ results }: PageSummary): number[] {
  if (!results) return [];
  const { lists, shapes, next, saysEmpty } = results;
  // A list that goes on has real records: the site has ignored the word.
  if (next && !saysEmpty) return lists.slice(1).flat().map(keyOf);
  return [...lists.flat().map(keyOf), ...shapes.filter(Boolean)];
}

/** The results on a page, and the URL of the next. `everywhere` has the form's `keysOfBlank`. */
export function answerOf(
  { url, title, results }: PageSummary,
  query: Query,
  words: string | undefined,
  everywhere: ReadonlySet<number>,
): { rows: ResultRow[]; next?: string } {
  if (!results || (!query.requests && leadsToRecord(query.url, url))) return { rows: [{ url, text: title }] };
  const { lists, shapes, next, saysEmpty } = results;
  const hasWords = ({ text }: ResultRow): boolean => !!words && foldWord(text).includes(foldWord(words));
  const isShared = (rows: ResultRow[]): boolean =>
    rows.filter((row) => everywhere.has(keyOf(row))).length >= SHARED_ROWS * rows.length;
  // Suggestions and the details of an error differ each time, but a site may also show results in their place.
  const isFixture = (rows: ResultRow[], i: number): boolean =>
    everywhere.has(shapes[i]) && (saysEmpty || rows.filter(hasWords).length < MATCHING_ROWS * rows.length);
  const rows = lists.find((rows, i) => !isShared(rows) && !isFixture(rows, i)) ??
    (next ? lists.find((rows) => !isShared(rows)) : undefined) ?? [];
  // Styles may hide the notice, and a filter beside the list may count no results of its own.
  const belieNotice = next || rows.some((row) => (row.url || rows.length > 1) && hasWords(row));
  return !rows.length || (saysEmpty && !belieNotice) ? { rows: [] } : { rows, next };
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
