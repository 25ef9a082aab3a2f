import { wallClock } from "../util/clock.ts";
import type { PageSummary } from "../page_summary.ts";
import type { Database } from "./database.ts";

/** A page that a recrawl may visit again. */
export interface Revisitable {
  id: number;
  visitedAt: number;
  /** Changes a second; null until the first revisit. */
  rate: number | null;
  kept: number;
  /** Its best topic score; null without a topic. */
  score: number | null;
}

const REVISITABLE = `FROM pages CROSS JOIN urls ON urls.id = url_id
  WHERE label IS NULL AND state IN ('done', 'failed', 'redirected') AND visited_at < ?`;

/** When each page was last visited, and how often it has been found changed. */
export class VisitTable {
  constructor(private readonly db: Database) {}

  /** Records a visit, whatever came of it. Returns the seconds since the one before. */
  touch(id: number): number {
    const time = wallClock();
    const before = this.db.value<number>("SELECT visited_at FROM pages WHERE id = ?", id)!;
    this.db.run("UPDATE pages SET visited_at = ? WHERE id = ?", time, id);
    return Math.max(time - before, 1) / 1000;
  }

  /** A server may hand out new validators for the same body. */
  renewValidators(id: number, { etag, lastModified }: Pick<PageSummary, "etag" | "lastModified">): void {
    this.db.run(
      "UPDATE pages SET etag = coalesce(?, etag), last_modified = coalesce(?, last_modified) WHERE id = ?",
      ...[etag ?? null, lastModified ?? null, id],
    );
  }

  historyOf(id: number): Uint8Array | null {
    return this.db.value<Uint8Array>("SELECT history FROM pages WHERE id = ?", id) ?? null;
  }

  setHistory(id: number, history: Uint8Array, rate: number): void {
    this.db.run("UPDATE pages SET history = ?, rate = ? WHERE id = ?", history, rate, id);
  }

  notVisitedSince(time: number): Iterable<Revisitable> {
    return this.db.stream(
      `SELECT pages.id, visited_at AS visitedAt, rate, kept, (SELECT max(value) FROM json_each(scores)) AS score
       ${REVISITABLE}`,
      time,
    );
  }

  /** The ids of the same pages, a batch at a time. */
  idsNotVisitedSince(time: number, afterId: number, limit: number): number[] {
    const query = `SELECT pages.id ${REVISITABLE} AND pages.id > ? ORDER BY pages.id LIMIT ?`;
    return this.db.rows<{ id: number }>(query, time, afterId, limit).map(({ id }) => id);
  }

  urlOf(id: number): string {
    return this.db.value<string>("SELECT url FROM pages JOIN urls ON urls.id = url_id WHERE pages.id = ?", id)!;
  }
}
