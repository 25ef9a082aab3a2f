import type { SQLInputValue } from "node:sqlite";
import { wallClock } from "../util/clock.ts";
import type { ChangeRecord } from "../export/records.ts";
import type { HeaderLines } from "../http/fetcher.ts";
import { summaryOfDiff } from "../text/one_line.ts";
import { sqlText } from "./contents.ts";
import type { Database } from "./database.ts";
import type { Counters } from "./counters.ts";

/** How two versions of a page differ. */
export type Change =
  & Pick<ChangeRecord, "kinds" | "significant" | "diff">
  & Partial<Pick<ChangeRecord, "summary" | "fields">>;

/** A response as stored, its body packed. */
export interface StoredResponse {
  headers: HeaderLines;
  body: Uint8Array;
}

/** Two versions of a page that wait for the change detector. */
export interface VersionPair {
  id: number;
  pageId: number;
  url: string;
  at: number;
  /** The time since the visit before. */
  seconds: number;
  /** Whether the newer one linked to a URL that the crawl had not seen. */
  hasNewLinks: number;
  /** Absent if the page has just joined the collection. */
  before?: StoredResponse;
  after: StoredResponse;
}

const PAIRS_BYTES = 4 * 1024 * 1024;

/** The changes that recrawls have seen, older versions, and the queues for the change detector and the webhook. */
export class ChangeTable {
  constructor(private readonly db: Database, private readonly counters: Counters) {}

  /** Queues the stored response, and the newer one that is about to replace it, for comparison. */
  addPair(pageId: number, after: StoredResponse, seconds: number, hasNewLinks: boolean): void {
    this.db.run(
      `INSERT INTO pairs (page_id, at, seconds, has_news, before_at, before_headers, before_body, after_headers, after_body)
       SELECT id, ?, ?, ?, fetched_at, headers, body, ?, ? FROM pages JOIN responses USING (id) WHERE id = ?`,
      ...[wallClock(), seconds, Number(hasNewLinks), JSON.stringify(after.headers), after.body, pageId],
    );
  }

  /** Queues a page that has just joined the collection, so that its fields are read. */
  addNewPage(pageId: number): void {
    this.db.run(
      `INSERT INTO pairs (page_id, at, seconds, has_news, before_at, before_headers, before_body, after_headers, after_body)
       SELECT id, ?, 0, 0, 0, 'null', x'', headers, body FROM responses WHERE id = ?`,
      ...[wallClock(), pageId],
    );
  }

  /** The oldest pairs, of those that were set to wait or of the others. */
  pairs(limit: number, areWaiting: boolean): VersionPair[] {
    type Row = Omit<VersionPair, "before" | "after"> & Record<"h1" | "h2", string> & Record<"b1" | "b2", Uint8Array>;
    const chosen = `WHERE waiting = ${Number(areWaiting)} ORDER BY pairs.id LIMIT +?`;
    const sizes = `SELECT length(before_body) + length(after_body) AS bytes FROM pairs ${chosen}`;
    // The pairs go into one message, and each document may have megabytes.
    let total = 0;
    const fitting = this.db.rows<{ bytes: number }>(sizes, limit).filter(({ bytes }) =>
      (total += bytes) <= PAIRS_BYTES
    );
    if (!total) return [];
    return this.db.rows<Row>(
      `SELECT pairs.id, page_id AS pageId, url, at, seconds, has_news AS hasNewLinks,
         before_headers AS h1, before_body AS b1, after_headers AS h2, after_body AS b2
       FROM pairs JOIN pages ON pages.id = page_id JOIN urls ON urls.id = url_id ${chosen}`,
      Math.max(fitting.length, 1),
    ).map(({ h1, b1, h2, b2, ...pair }) => ({
      ...pair,
      before: h1 === "null" ? undefined : { headers: JSON.parse(h1), body: b1 },
      after: { headers: JSON.parse(h2), body: b2 },
    }));
  }

  setWaiting({ id }: VersionPair): void {
    this.db.run("UPDATE pairs SET waiting = 1 WHERE id = ?", id);
  }

  /** Removes a compared pair. With `versionsKept`, its older version is archived, up to that many for the page. */
  closePair({ id, pageId }: VersionPair, versionsKept?: number): void {
    if (versionsKept !== undefined) {
      this.db.run(
        `INSERT INTO versions (page_id, fetched_at, headers, body)
         SELECT page_id, before_at, before_headers, before_body FROM pairs WHERE id = ?`,
        id,
      );
      this.db.run(
        "DELETE FROM versions WHERE id IN (SELECT id FROM versions WHERE page_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        ...[pageId, versionsKept],
      );
    }
    this.db.run("DELETE FROM pairs WHERE id = ?", id);
  }

  /** With `announce`, a significant change is also queued for the webhook. */
  add(pageId: number, at: number, change: Change, announce: boolean): void {
    const { kinds, significant, diff, summary, fields = {} } = change;
    const { id } = this.db.run(
      "INSERT INTO changes (page_id, at, kinds, significant, diff, summary, fields) VALUES (?, ?, ?, ?, ?, ?, ?)",
      ...[pageId, at, JSON.stringify(kinds), Number(significant), sqlText(diff)],
      ...[summary === undefined ? null : sqlText(summary), JSON.stringify(fields)],
    );
    this.counters.add(significant ? "changes:significant" : "changes:minor");
    if (!significant || !announce) return;
    this.db.run("INSERT INTO deliveries VALUES (?, ?, 0)", id, `msg_${crypto.randomUUID()}`);
    this.counters.add("undelivered");
  }
}

/** The changes that meet an SQL condition on `changes` and `pages`, oldest first. */
export function* changeRecords(db: Database, where: string, values: SQLInputValue[]): Generator<ChangeRecord> {
  type Row = Record<"url" | "title" | "kinds" | "diff" | "fields", string> & Record<"at" | "significant", number>;
  const rows = db.stream<Row & { summary: string | null }>(
    `SELECT url, title, at, kinds, significant, diff, summary, changes.fields
     FROM changes CROSS JOIN pages ON pages.id = page_id JOIN urls ON urls.id = url_id WHERE ${where} ORDER BY changes.id`,
    ...values,
  );
  for (const row of rows) {
    yield {
      ...row,
      at: new Date(row.at).toISOString(),
      kinds: JSON.parse(row.kinds),
      significant: row.significant > 0,
      summary: row.summary ?? summaryOfDiff(row.diff),
      fields: JSON.parse(row.fields),
    };
  }
}
