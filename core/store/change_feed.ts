// What a feed of a crawl's changes reads from the store.
import type { ChangeRecord } from "../export/records.ts";
import { changeRecords } from "./changes.ts";
import type { ChangeFilter } from "./corpus.ts";
import type { Store } from "./store.ts";

/** A change, with its number within the crawl. */
export interface NumberedChange extends ChangeRecord {
  serial: number;
}

/** What tells a crawl from others, and does not change as it goes on. */
export interface CrawlIdentity {
  /** A random value, which a copy of its folder shares. */
  id: string;
  /** The path of its database. */
  file: string;
  /** The first URL that it was given or found. */
  firstUrl?: string;
}

/** The changes that pass a filter, newest first. Without `limit`, all of them. */
export function* newestChanges({ db, corpus }: Store, filter: ChangeFilter, limit?: number): Generator<NumberedChange> {
  const { sql, values } = corpus.changeCondition(filter);
  const rows = db.stream<{ serial: number }>(
    `SELECT changes.id AS serial FROM changes CROSS JOIN pages ON pages.id = page_id WHERE ${sql}
     ORDER BY at DESC, changes.id DESC LIMIT ?`,
    ...[...values, limit ?? -1],
  );
  for (const { serial } of rows) {
    for (const change of changeRecords(db, "changes.id = ?", [serial])) yield { ...change, serial };
  }
}

/** Reads a crawl's identity. */
export function identityOf({ db }: Store): CrawlIdentity {
  return {
    id: db.value<string>("SELECT id FROM identity")!,
    file: db.value<string>("SELECT file FROM pragma_database_list WHERE name = 'main'")!,
    firstUrl: db.value<string>("SELECT url FROM urls ORDER BY id LIMIT 1"),
  };
}

/** When the crawl's first page was last stored, in milliseconds since 1970. Zero if it has no page. */
export function firstPageTime({ db }: Store): number {
  return db.value<number>("SELECT fetched_at FROM pages ORDER BY id LIMIT 1") ?? 0;
}
