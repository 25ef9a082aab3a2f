import { type CrawlUrl, QUEUES } from "../../../core/frontier/crawl_url.ts";
import { LIMITS } from "../../../core/limits.ts";
import { countQueued } from "../../../core/store/status.ts";
import { normalizeUrl } from "../../../core/url/normalize.ts";
import type { Outcome } from "../../messages.ts";
import type { Discovery } from "./links.ts";
import type { Ledger } from "../ledger.ts";

/** Blogs announce a feed for every post, and feeds cost no budget. */
const FEEDS_PER_ORIGIN = 3;

/** Sitemaps and feeds as sources of URLs. */
export class Sitemaps {
  readonly #feedCounts = new Map<string, number>();

  constructor(private readonly ledger: Ledger, private readonly discovery: Discovery) {}

  /** Lists cost no budget, so they are read only while their URLs could still be used, and never without end. */
  get areWanted(): boolean {
    const { budget, store: { counters } } = this.ledger;
    return this.#areOn && budget.left > 0 && countQueued(counters) < Math.max(10 * budget.left, 10_000) &&
      counters.sum("list") - counters.sum("list:queued") < 100 + 2 * budget.limit;
  }

  /** Looks for the sitemaps of an origin that has answered for a seed. */
  explore(origin: string): void {
    this.#add(`${origin}/robots.txt`, 0, true);
  }

  addFeeds({ origin }: CrawlUrl, feeds: string[]): void {
    for (const feed of feeds) {
      const count = this.#feedCounts.get(origin) ?? 0;
      if (count >= FEEDS_PER_ORIGIN) return;
      if (this.ledger.urlFilter.inScope(feed) && this.#add(feed, 0, false)) this.#feedCounts.set(origin, count + 1);
    }
  }

  read(list: CrawlUrl, { pages, sitemaps }: Extract<Outcome, { type: "list" }>): void {
    if (list.url === `${list.origin}/robots.txt` && !sitemaps.length) this.#add(`${list.origin}/sitemap.xml`, 1, true);
    // A sitemap may stand on another site (sitemaps.org, "cross submits"). Its pages still have to be in scope.
    if (list.hops < LIMITS.redirects) { for (const url of sitemaps) this.#add(url, list.hops + 1, false); }
    for (const { url } of pages) this.discovery.offer(url, 1, { isNews: this.ledger.mode === "recrawl" });
  }

  get #areOn(): boolean {
    return this.ledger.plan.sitemaps && this.ledger.plan.maxDepth !== 0 && !this.ledger.hunt;
  }

  #add(url: string, hops: number, guessed: boolean): boolean {
    const { frontier } = this.ledger;
    if (!this.#areOn || frontier.find(url, "list") || normalizeUrl(url) !== url) return false;
    // A recrawl reads a new list at once, unless the crawl never got through those that it had.
    const queue = this.discovery.takesAllAsNews ? QUEUES.revisits : QUEUES.lists;
    frontier.add(url, "list", { queue, hops, guessed: Number(guessed) });
    return true;
  }
}
