import type { CrawlUrl, UrlKind, UrlState } from "../frontier/crawl_url.ts";
import { TDMREP_PATH } from "../rights/tdmrep.ts";
import type { Database } from "./database.ts";

/** The URLs that wait in one queue for one origin. */
export interface OriginQueue {
  queue: number;
  origin: string;
}

/** The column `lane` holds a URL's queue. */
const COLUMNS =
  "id, url, kind, origin, state, depth, lane AS queue, priority, evidence, hops, tries, guessed, reason, detail";

/** The rows behind the frontier. */
export class UrlTable {
  constructor(private readonly db: Database) {}

  get lastId(): number {
    return this.db.value<number>("SELECT max(id) FROM urls") ?? 0;
  }

  find(url: string, kind: UrlKind): CrawlUrl | undefined {
    return this.db.row(`SELECT ${COLUMNS} FROM urls WHERE url = ? AND kind = ?`, url, kind);
  }

  insert(entry: CrawlUrl): void {
    const { id, url, kind, origin } = entry;
    this.db.run(
      `INSERT INTO urls (id, url, kind, origin, state, depth, lane, priority, evidence, hops, tries, guessed, reason, detail)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[id, url, kind, origin, ...changeable(entry)],
    );
  }

  update(entry: CrawlUrl): void {
    this.db.run(
      `UPDATE urls SET (state, depth, lane, priority, evidence, hops, tries, guessed, reason, detail) =
       (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?`,
      ...[...changeable(entry), entry.id],
    );
  }

  /** The best URLs of a queue; among equals, the oldest. */
  best({ queue, origin }: OriginQueue, limit: number): CrawlUrl[] {
    // SQLite compiles a statement again for each value of a bare `LIMIT ?`.
    return this.db.rows(
      `SELECT ${COLUMNS} FROM urls WHERE state = 'queued' AND lane = ? AND origin = ? ORDER BY priority DESC, id LIMIT +?`,
      ...[queue, origin, limit],
    );
  }

  /** The priority of the URL that has `ahead` others before it in a queue. */
  priorityAt({ queue, origin }: OriginQueue, ahead: number): number | undefined {
    return this.db.value(
      `SELECT priority FROM urls WHERE state = 'queued' AND lane = ? AND origin = ?
       ORDER BY priority DESC LIMIT 1 OFFSET ?`,
      ...[queue, origin, ahead],
    );
  }

  /** Every queue with its best priority, at the cost of one index lookup each. */
  *originQueues(): Generator<OriginQueue & { priority: number }> {
    const first = (where: string, ...values: (string | number)[]): OriginQueue & { priority: number } | undefined =>
      this.db.row(
        `SELECT lane AS queue, origin, priority FROM urls WHERE state = 'queued' AND ${where}
         ORDER BY lane, origin, priority DESC LIMIT 1`,
        ...values,
      );
    let originQueue = first("true");
    while (originQueue) {
      yield originQueue;
      originQueue = first("lane = ? AND origin > ?", originQueue.queue, originQueue.origin) ??
        first("lane > ?", originQueue.queue);
    }
  }

  /** Up to `limit` entries in a state, of those with an id above `after` and up to `through`. */
  inState(state: UrlState, after: number, through: number, limit: number): CrawlUrl[] {
    // The state is spelled out, or SQLite would not use the partial indexes.
    return this.db.rows(
      `SELECT ${COLUMNS} FROM urls WHERE state = '${state}' AND id > ? AND id <= ? ORDER BY id LIMIT ?`,
      ...[after, through, limit],
    );
  }

  /** Sitemaps and feeds that have been requested, chosen at random so that each of many gets its turn. */
  someLists(limit: number): string[] {
    const query = `SELECT url FROM urls WHERE kind = 'list' AND state IN ('done', 'failed') AND url NOT LIKE ?
      ORDER BY random() LIMIT ?`;
    return this.db.rows<{ url: string }>(query, `%${TDMREP_PATH}`, limit).map(({ url }) => url);
  }

  originsOutOfScope(): string[] {
    const query = "SELECT DISTINCT origin FROM urls WHERE state = 'skipped' AND reason = 'out-of-scope'";
    return this.db.rows<{ origin: string }>(query).map(({ origin }) => origin);
  }

  hasSeedOn(origin: string): boolean {
    const query = "SELECT 1 FROM urls WHERE url >= ? AND url < ? AND kind = 'page' AND depth = 0";
    return this.db.value(query, ...urlRange(origin)) !== undefined;
  }

  skippedOn(origin: string): CrawlUrl[] {
    const query = `SELECT ${COLUMNS} FROM urls WHERE url >= ? AND url < ? AND state = 'skipped'`;
    return this.db.rows(query, ...urlRange(origin));
  }

  /** Counts an origin's feeds. They are the lists that no other list or redirect led to, except robots.txt. */
  countFeeds(origin: string): number {
    const query = "SELECT count(*) FROM urls WHERE url >= ? AND url < ? AND kind = 'list' AND hops = 0 AND url != ?";
    return this.db.value<number>(query, ...urlRange(origin), `${origin}/robots.txt`)!;
  }
}

/** The bounds between which an origin's URLs sort. "0" is the character after "/". */
export function urlRange(origin: string): [string, string] {
  return [`${origin}/`, `${origin}0`];
}

function changeable(entry: CrawlUrl): (string | number | Uint8Array | null)[] {
  const { state, depth, queue, priority, evidence, hops, tries, guessed, reason, detail } = entry;
  return [state, depth, queue, priority, evidence, hops, tries, guessed, reason, detail];
}
