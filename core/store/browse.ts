// Paginated lists of a crawl's records. A cursor is a row's id, so a list keeps its position while the crawl adds rows.
import { ON_TOPIC } from "../config/topic.ts";
import type { ChangeRecord, FailureRecord, PageRecord, RejectedRecord } from "../export/records.ts";
import type { CrawlUrl } from "../frontier/crawl_url.ts";
import type { QueryRecord } from "../forms/record.ts";
import { changeRecords } from "./changes.ts";
import { type PageFilter, REJECTION } from "./corpus.ts";
import { type QueryFilter, queryRecords } from "./query_records.ts";
import type { Store } from "./store.ts";

/** How many items to list, and from which cursor. Without one, from the start. */
export interface Paging {
  limit: number;
  cursor?: number;
}

/** One page of a paginated list. */
export interface Paginated<Item> {
  items: Item[];
  /** The cursor of the next page, if there is one. */
  next: number | null;
}

/** What a list shows of a fetched page, kept or not. */
export interface PageListItem extends Pick<PageRecord, "url" | "title" | "depth" | "fetchedAt" | "topics" | "scores"> {
  excerpt: string;
  kept: boolean;
  /** Why it is not kept. */
  reason: RejectedRecord["reason"] | null;
  /** The topics that the user gave it as an example. */
  mark: string[] | null;
}

/** Which pages to list. */
export interface PageQuery extends Paging, PageFilter {
  kept: boolean;
  /** Instead, the pages without a mark, kept or not, those nearest to the threshold first. */
  unsure?: boolean;
}

const EXCERPT_CHARACTERS = 240;
const MAX_ID = Number.MAX_SAFE_INTEGER;

/** Lists the kept pages, or the other ones, newest first. */
export function browsePages(store: Store, query: PageQuery): Paginated<PageListItem> {
  if (query.unsure) return browseUnsure(store, query);
  const { sql, values } = store.corpus.condition(query, query.kept ? "kept" : "NOT kept AND label IS NULL");
  const rows = store.db.rows<{ id: number }>(
    `SELECT id FROM pages WHERE id <= ? AND ${sql} ORDER BY id DESC LIMIT ?`,
    ...[query.cursor ?? MAX_ID, ...values, query.limit + 1],
  );
  return paginate(rows, query, ({ id }) => listItemOf(store, id));
}

/** With a topic, only its score counts, and the pages on both sides of its threshold are listed. */
function browseUnsure(store: Store, { topic, ...query }: PageQuery): Paginated<PageListItem> {
  const { db, corpus, plan } = store;
  corpus.check({ topic });
  const { sql, values } = corpus.condition(
    { ...query, duplicates: false },
    "label IS NULL AND NOT (gone OR noindex) AND scores != '[]' " +
      "AND url_id NOT IN (SELECT id FROM labels CROSS JOIN urls USING (url))",
  );
  const distances = plan.topics.flatMap(({ name }, index) =>
    topic === undefined || name === topic ? `abs((scores ->> ${index}) - ${ON_TOPIC})` : []
  );
  if (!distances.length) return { items: [], next: null };
  const nearest = `SELECT id FROM pages WHERE ${sql} ORDER BY min(1, ${distances}), id LIMIT ?`;
  const { items, next } = browseRanking((count) => db.rows<{ id: number }>(nearest, ...values, count), query);
  return { items: items.map(({ id }) => listItemOf(store, id)), next };
}

/** What lists show of the page that was fetched from `url`, if any. */
export function listItemAt(store: Store, url: string): PageListItem | undefined {
  const id = store.db.value<number>(
    "SELECT pages.id FROM urls JOIN pages ON url_id = urls.id WHERE url = ? AND label IS NULL",
    url,
  );
  return id === undefined ? undefined : listItemOf(store, id);
}

/** Lists changes, newest first. */
export function browseChanges({ db }: Store, query: Paging & { significant: boolean }): Paginated<ChangeRecord> {
  const rows = db.rows<{ id: number }>(
    "SELECT id FROM changes WHERE id <= ? AND significant >= ? ORDER BY id DESC LIMIT ?",
    ...[query.cursor ?? MAX_ID, Number(query.significant), query.limit + 1],
  );
  return paginate(rows, query, ({ id }) => changeRecords(db, "changes.id = ?", [id]).toArray()[0]);
}

/** Lists failed URLs, in the order of discovery. */
export function browseFailures({ db }: Store, query: Paging): Paginated<FailureRecord> {
  const rows = db.rows<FailureRecord & { id: number }>(
    "SELECT id, url, reason, coalesce(detail, '') AS detail FROM urls WHERE state = 'failed' AND id >= ? ORDER BY id LIMIT ?",
    ...[query.cursor ?? 0, query.limit + 1],
  );
  return paginate(rows, query, ({ id: _, ...failure }) => failure);
}

/** A seed, and what has become of it. */
export type SeedItem = Pick<CrawlUrl, "url" | "state" | "reason" | "detail">;

/** The seeds, and the URLs that they redirected to, the oldest first. With `failed`, only those that have failed. */
export function browseSeeds({ db }: Store, query: Paging & { failed?: boolean }): Paginated<SeedItem> {
  const rows = db.rows<SeedItem & { id: number }>(
    `SELECT id, url, state, reason, detail FROM urls
     WHERE kind = 'page' AND depth = 0 AND id >= ? ${query.failed ? "AND state = 'failed'" : ""} ORDER BY id LIMIT ?`,
    ...[query.cursor ?? 0, query.limit + 1],
  );
  return paginate(rows, query, ({ id: _, ...seed }) => seed);
}

/** Lists the queries that were sent through forms, in order. */
export function browseQueries({ db }: Store, query: Paging & QueryFilter): Paginated<QueryRecord> {
  const rows = queryRecords(db, query, query.cursor).take(query.limit + 1).map(([id, record]) => ({ id, record }));
  return paginate(rows.toArray(), query, ({ record }) => record);
}

/** Paginates a ranking, where the cursor is an offset. `best(count)` gives at least the first `count` items. */
export function browseRanking<Item>(best: (count: number) => Iterable<Item>, query: Paging): Paginated<Item> {
  const { cursor = 0, limit } = query;
  const rows = Iterator.from(best(cursor + limit + 1)).map((item, id) => ({ id, item })).drop(cursor).take(limit + 1);
  return paginate(rows.toArray(), query, ({ item }) => item);
}

/** `rows` has one row more than the limit if another page follows. */
function paginate<Row extends { id: number }, Item>(
  rows: Row[],
  { limit }: Paging,
  read: (row: Row) => Item,
): Paginated<Item> {
  return { items: rows.slice(0, limit).map(read), next: rows[limit]?.id ?? null };
}

/** What lists show of the page with this id. */
export function listItemOf({ db, plan, starts }: Store, id: number): PageListItem {
  const row = db.row<
    & Record<"url" | "title" | "excerpt" | "topics" | "scores", string>
    & Record<"depth" | "fetchedAt" | "kept", number>
    & Pick<PageListItem, "reason">
  >(
    `SELECT url, pages.title, coalesce(substr(text, 1, ${EXCERPT_CHARACTERS}), '') AS excerpt, depth,
       fetched_at AS fetchedAt, topics, scores, kept, iif(kept, NULL, ${REJECTION}) AS reason
     FROM pages JOIN urls ON urls.id = url_id LEFT JOIN contents ON contents.id = pages.id WHERE pages.id = ?`,
    id,
  )!;
  const names = plan.topics.map(({ name }) => name);
  const scores: number[] = JSON.parse(row.scores);
  const namesOf = (topics: number[]): string[] => topics.map((topic) => names[topic]);
  const label = starts.labelOf(row.url);
  return {
    ...row,
    fetchedAt: new Date(row.fetchedAt).toISOString(),
    topics: namesOf(JSON.parse(row.topics)),
    scores: Object.fromEntries(scores.map((score, topic) => [names[topic], score])),
    kept: row.kept > 0,
    mark: label ? namesOf(label) : null,
  };
}
