import type { Reason } from "../fetch_error.ts";
import type { CrawlUrl } from "../frontier/crawl_url.ts";
import { sqlText } from "./contents.ts";
import type { Database } from "./database.ts";
import { urlRange } from "./urls.ts";

/** An origin whose stored pages have stopped answering together. */
export interface FailingSite {
  /** The origin. */
  site: string;
  /** ISO 8601. */
  since: string;
  /** The most common reason, and the detail of one such page. */
  reason: Reason;
  detail: string;
  /** The most stored pages that have been failing at one time. */
  pages: number;
}

/** Why a visit did not give a stored page. */
export interface Miss {
  reason: Reason;
  detail: string;
}

/** What many of an origin's pages have turned into, or else where they redirect to. */
export interface SamePage {
  page?: { title: string; sketch: Uint8Array };
  target?: string;
}

/** How long a page has given nothing but misses. */
export interface MissHistory {
  since: number;
  rounds: number;
}

/** What the revisits of each origin have come to. A round is named by the time of its start. */
export class SiteTable {
  constructor(private readonly db: Database) {}

  /** Counts a visit that gave the page. */
  addAnswer({ id, origin }: CrawlUrl, round: number): void {
    this.removeMiss(id);
    this.db.run(
      `INSERT INTO answers VALUES (?, ?, 1)
       ON CONFLICT DO UPDATE SET pages = iif(round = excluded.round, pages + 1, 1), round = excluded.round`,
      ...[origin, round],
    );
  }

  answers(origin: string, round: number): number {
    return this.db.value<number>("SELECT pages FROM answers WHERE origin = ? AND round = ?", origin, round) ?? 0;
  }

  addMiss({ id, origin }: CrawlUrl, { reason, detail }: Miss, round: number): void {
    this.db.run(
      `INSERT INTO misses VALUES (?1, ?2, ?3, ?4, ?5, ?5, 1) ON CONFLICT DO UPDATE SET reason = ?3, detail = ?4,
       rounds = rounds + (round != ?5), round = ?5`,
      ...[id, origin, reason, sqlText(detail), round],
    );
  }

  removeMiss(urlId: number): void {
    this.db.run("DELETE FROM misses WHERE url_id = ?", urlId);
  }

  /** An origin's misses in a round by reason, the most common first. */
  missesIn(origin: string, round: number): (Miss & { pages: number })[] {
    return this.db.rows(
      `SELECT reason, detail, count(*) AS pages FROM misses WHERE origin = ? AND round = ?
       GROUP BY reason ORDER BY pages DESC`,
      ...[origin, round],
    );
  }

  /** All misses of a round by reason, and by status if that is the reason; the most common first. */
  missesOfRound(round: number): (Miss & { pages: number })[] {
    return this.db.rows<Miss & { pages: number }>(
      `SELECT reason, min(detail) AS detail, count(*) AS pages FROM misses WHERE round = ?
       GROUP BY reason, iif(reason = 'http-status', CAST(detail AS INTEGER), 0) ORDER BY pages DESC, reason`,
      round,
    ).map((row) => ({ ...row }));
  }

  /** How many of an origin's pages were missed at their last visit, in whatever round. */
  countMisses(origin: string): number {
    return this.db.value<number>("SELECT count(*) FROM misses WHERE origin = ?", origin)!;
  }

  /** The pages that were missed in this round, and in all of at least `rounds` rounds since `since` or earlier. */
  longMissed(origin: string, round: number, { since, rounds }: MissHistory): (Miss & { url: string })[] {
    return this.db.rows(
      `SELECT url, misses.reason, misses.detail FROM misses JOIN urls ON urls.id = url_id
       WHERE misses.origin = ? AND round = ? AND since <= ? AND rounds >= ?`,
      ...[origin, round, since, rounds],
    );
  }

  /** The origins that may have begun or stopped failing in a round. */
  originsToJudge(round: number): string[] {
    const query = "SELECT origin FROM misses WHERE round = ? UNION SELECT origin FROM failing_sites";
    return this.db.rows<{ origin: string }>(query, round).map(({ origin }) => origin);
  }

  /** Counts an origin's stored pages that are not gone, up to `limit`. */
  countPages(origin: string, limit: number): number {
    return this.db.value<number>(
      `SELECT count(*) FROM (SELECT 1 FROM urls CROSS JOIN pages ON url_id = urls.id
       WHERE url >= ? AND url < ? AND kind = 'page' AND NOT gone LIMIT +?)`,
      ...[...urlRange(origin), limit],
    )!;
  }

  findFailing(origin: string): FailingSite | undefined {
    return this.db.row<FailingSite>(`${FAILING} WHERE origin = ?`, origin);
  }

  /** The failing sites with the most pages. */
  failing(limit: number): FailingSite[] {
    return this.db.rows<FailingSite>(`${FAILING} ORDER BY pages DESC, origin LIMIT +?`, limit).map((row) => ({
      ...row,
    }));
  }

  setFailing({ site, since, reason, detail, pages }: FailingSite): void {
    this.db.run("REPLACE INTO failing_sites VALUES (?, ?, ?, ?, ?)", site, since, reason, detail, pages);
  }

  clearFailing(origin: string): void {
    this.db.run("DELETE FROM failing_sites WHERE origin = ?", origin);
  }

  /** Remembers the page that many of an origin's pages have turned into, for rounds that visit only a few. */
  setSamePage(origin: string, { page, target }: SamePage): void {
    const title = page ? sqlText(page.title) : null;
    this.db.run("REPLACE INTO same_pages VALUES (?, ?, ?, ?)", origin, title, page?.sketch ?? null, target ?? null);
  }

  samePage(origin: string): SamePage {
    const query = "SELECT title, sketch, target FROM same_pages WHERE origin = ?";
    const row = this.db.row<{ title: string; sketch: Uint8Array | null; target: string | null }>(query, origin);
    return {
      page: row?.sketch ? { title: row.title, sketch: row.sketch } : undefined,
      target: row?.target ?? undefined,
    };
  }
}

const FAILING = "SELECT origin AS site, since, reason, detail, pages FROM failing_sites";
