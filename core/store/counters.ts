import type { Reason } from "../fetch_error.ts";
import { type CrawlUrl, QUEUES, type UrlKind, type UrlState } from "../frontier/crawl_url.ts";
import type { Use } from "../rights/uses.ts";
import type { Database } from "./database.ts";

/** URLs are counted by kind and state, and then by their queue or their reason. */
type UrlCounter = `${UrlKind}:${UrlState}` | `${UrlKind}:queued:${number}` | `${UrlKind}:${UrlState}:${Reason}`;

/** The counters of stored pages. */
export type PageCounter = "pages" | "kept" | "noindex" | "gone" | "relevant" | "promoted" | "shells" | "rendered";

/** Every counter. The names are part of the crawl format. */
export type CounterName =
  | UrlCounter
  | PageCounter
  | `${"topic" | "spent"}:${number}`
  | `region:${string}`
  | `reserved:${Use}`
  | `bytes:${"downloaded" | "decoded" | "shipped"}`
  | `changes:${"significant" | "minor"}`
  | "duplicates"
  | "form-records"
  | "migrations"
  | "queries"
  | "revisits"
  | "sites"
  | "undeliverable"
  | "undelivered";

/** What stands before a colon in a counter's name. */
type CounterGroup = UrlKind | `${UrlKind}:${UrlState}` | "spent" | "region" | "bytes" | "changes" | "reserved";

/** Running counts, written in the same transaction as the rows that they count, so that `status` scans no table. */
export class Counters {
  readonly #counts: Map<string, number>;
  readonly #changed = new Set<CounterName>();

  constructor(private readonly db: Database) {
    const rows = db.rows<{ name: string; count: number }>("SELECT name, count FROM tally");
    this.#counts = new Map(rows.map(({ name, count }) => [name, count]));
  }

  /** The pages that a crawl, as opposed to a recrawl, would still fetch. */
  get queuedPages(): number {
    const others = [QUEUES.shelved, QUEUES.revisits, QUEUES.newPages];
    return others.reduce((count, queue) => count - this.get(`page:queued:${queue}`), this.sum("page:queued"));
  }

  /** The examples that are queued or being fetched. */
  get pendingExamples(): number {
    return this.sum("example:queued") + this.get("example:leased");
  }

  get(name: CounterName): number {
    return this.#counts.get(name) ?? 0;
  }

  /** A group's counts that are not zero, by the rest of their names. */
  under(group: CounterGroup): Record<string, number> {
    const found = [...this.#counts].filter(([name, count]) => count && name.startsWith(`${group}:`));
    return Object.fromEntries(found.map(([name, count]) => [name.slice(group.length + 1), count]));
  }

  sum(group: CounterGroup): number {
    return Object.values(this.under(group)).reduce((sum, count) => sum + count, this.#counts.get(group) ?? 0);
  }

  add(name: CounterName, amount: number = 1): void {
    this.#counts.set(name, this.get(name) + amount);
    this.#changed.add(name);
  }

  flush(): void {
    for (const name of this.#changed) this.db.run("REPLACE INTO tally VALUES (?, ?)", name, this.get(name));
    this.#changed.clear();
  }
}

/** The counter that counts a URL in its present state. */
export function counterOf({ kind, state, queue, reason }: CrawlUrl): CounterName {
  if (state === "queued") return `${kind}:${state}:${queue}`;
  return reason === null ? `${kind}:${state}` : `${kind}:${state}:${reason}`;
}
