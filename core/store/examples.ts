import type { FailureRecord } from "../export/records.ts";
import type { StoredSummary } from "./summaries.ts";
import type { Store } from "./store.ts";

/** The examples that were fetched, the newest `limit` of them. */
export function fetchedExamples({ db, summaries }: Store, limit: number): StoredSummary[] {
  const rows = db.rows<{ id: number }>("SELECT id FROM pages WHERE label IS NOT NULL ORDER BY id DESC LIMIT ?", limit);
  return rows.reverse().flatMap(({ id }) => summaries.after(id - 1, 1));
}

/** The examples that could not be fetched. */
export function failedExamples({ db }: Store): FailureRecord[] {
  return db.rows(
    `SELECT url, reason, coalesce(detail, '') AS detail FROM urls
     WHERE state = 'failed' AND kind = 'example' ORDER BY id`,
  );
}
