import { LRUCache } from "lru-cache";
import type { CrawlUrl } from "../frontier/crawl_url.ts";
import type { UsageRule } from "../politeness/robots.ts";
import type { Signals } from "../rights/signals.ts";
import { SiteRights } from "../rights/site_rights.ts";
import type { TdmRules } from "../rights/tdmrep.ts";
import { type UseSet, usesIn } from "../rights/uses.ts";
import { wallClock } from "../util/clock.ts";
import type { Counters } from "./counters.ts";
import type { Database } from "./database.ts";
import { urlRange } from "./urls.ts";

interface PageRow {
  id: number;
  url: string;
  kept: number;
  signals: string;
  reserved: UseSet;
}

const PAGE_ROWS = "SELECT pages.id, url, kept, signals, reserved FROM urls JOIN pages ON url_id = urls.id";
const CACHED_ORIGINS = 2000;

/** What sites and pages say of their use, and the uses that each page reserves by that. */
export class RightsTable {
  readonly #sites = new LRUCache<string, SiteRights>({ max: CACHED_ORIGINS });

  constructor(private readonly db: Database, private readonly counters: Counters) {}

  /** Gives the page of a URL the signals that `renew` makes of its stored ones. */
  setSignals({ id, origin }: Pick<CrawlUrl, "id" | "origin">, renew: (stored: Signals) => Signals): void {
    const page = this.db.row<PageRow>(`${PAGE_ROWS} WHERE urls.id = ?`, id);
    if (page) this.#update(page, renew(JSON.parse(page.signals)), this.#rightsOf(origin));
  }

  /** Stores the usage rules of an origin's robots.txt. They hold for all its pages, also those fetched before. */
  setUsage(origin: string, rules: UsageRule[]): void {
    this.#setRules(origin, "usage", rules);
  }

  /** The same for its tdmrep.json. */
  setTdmRules(origin: string, rules: TdmRules): void {
    this.#setRules(origin, "tdmrep", rules);
    this.db.run("UPDATE site_rights SET tdmrep_at = ? WHERE origin = ?", wallClock(), origin);
  }

  /** Notes that an origin's tdmrep.json is to be read. Returns when it last was, or 0, and whether it had rules. */
  wantTdmRules(origin: string): { readAt: number; hasRules: boolean } {
    const { readAt, hasRules } = this.db.row<{ readAt: number; hasRules: number }>(
      `INSERT INTO site_rights (origin, tdmrep_at) VALUES (?, 0) ON CONFLICT DO UPDATE SET tdmrep_at = coalesce(tdmrep_at, 0)
       RETURNING tdmrep_at AS readAt, tdmrep != '[]' AS hasRules`,
      origin,
    )!;
    return { readAt, hasRules: hasRules > 0 };
  }

  /** The origins whose tdmrep.json is wanted, and has never been read. */
  originsLackingTdmRules(): string[] {
    return this.#originsWhere("tdmrep_at = 0");
  }

  /** The origins that have usage rules from a robots.txt. */
  originsWithUsage(): string[] {
    return this.#originsWhere("usage != '[]'");
  }

  /** Some of the responses that release 0.1 stored, and whose signals have not been read. Their bodies are packed. */
  unread(limit: number): (Pick<CrawlUrl, "id" | "url" | "origin"> & { headers: string; body: Uint8Array })[] {
    return this.db.rows(
      `SELECT urls.id, url, origin, headers, body FROM unread_signals CROSS JOIN responses USING (id)
       CROSS JOIN pages USING (id) CROSS JOIN urls ON urls.id = url_id ORDER BY unread_signals.id LIMIT ?`,
      limit,
    );
  }

  /** Takes the first `count` off the unread responses. */
  markRead(count: number): void {
    this.db.run("DELETE FROM unread_signals WHERE id IN (SELECT id FROM unread_signals ORDER BY id LIMIT ?)", count);
  }

  #originsWhere(condition: string): string[] {
    return this.db.rows<{ origin: string }>(`SELECT origin FROM site_rights WHERE ${condition}`).map((row) =>
      row.origin
    );
  }

  #setRules(origin: string, column: "usage" | "tdmrep", rules: unknown[]): void {
    const json = JSON.stringify(rules);
    if (json === (this.db.value(`SELECT ${column} FROM site_rights WHERE origin = ?`, origin) ?? "[]")) return;
    this.db.run(
      `INSERT INTO site_rights (origin, ${column}) VALUES (?, ?) ON CONFLICT DO UPDATE SET ${column} = excluded.${column}`,
      ...[origin, json],
    );
    this.#sites.delete(origin);
    const site = this.#rightsOf(origin);
    for (const page of this.db.stream<PageRow>(`${PAGE_ROWS} WHERE url >= ? AND url < ?`, ...urlRange(origin))) {
      this.#update(page, JSON.parse(page.signals), site);
    }
  }

  #rightsOf(origin: string): SiteRights {
    let site = this.#sites.get(origin);
    if (site) return site;
    const query = "SELECT usage, tdmrep FROM site_rights WHERE origin = ?";
    const { usage = "[]", tdmrep = "[]" } = this.db.row<Record<string, string>>(query, origin) ?? {};
    this.#sites.set(origin, site = new SiteRights(JSON.parse(usage), JSON.parse(tdmrep)));
    return site;
  }

  #update(page: PageRow, signals: Signals, site: SiteRights): void {
    const json = JSON.stringify(signals);
    const reserved = site.reservedFor(page.url, signals);
    if (json === page.signals && reserved === page.reserved) return;
    this.db.run("UPDATE pages SET signals = ?, reserved = ? WHERE id = ?", json, reserved, page.id);
    if (!page.kept) return;
    countReserved(this.counters, page.reserved, -1);
    countReserved(this.counters, reserved, 1);
  }
}

/** Counts a kept page under each use that it reserves, or with -1 takes it out of those counts. */
export function countReserved(counters: Counters, reserved: UseSet, sign: number): void {
  if (reserved) { for (const use of usesIn(reserved)) counters.add(`reserved:${use}`, sign); }
}
