import type { Plan } from "../../../core/config/plan.ts";
import type { ReadonlyBudget } from "../../../core/frontier/budget.ts";
import { type CrawlUrl, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { UrlFilter } from "../../../core/frontier/url_filter.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import { LIMITS } from "../../../core/limits.ts";
import type { Store } from "../../../core/store/store.ts";
import { normalizeUrl } from "../../../core/url/normalize.ts";
import type { OutcomeOf } from "../../messages.ts";
import type { RunMode } from "../run_config.ts";
import type { Discovery } from "./links.ts";

interface Dependencies {
  store: Pick<Store, "counters" | "urls">;
  plan: Pick<Plan, "sitemaps" | "maxDepth">;
  frontier: ReadonlyFrontier;
  urls: UrlStates;
  urlFilter: UrlFilter;
  budget: ReadonlyBudget;
  discovery: Discovery;
  mode: RunMode;
  isHunt: boolean;
}

/** Blogs announce a feed for every post, and feeds cost no budget. */
const FEEDS_PER_ORIGIN = 3;

/** Sitemaps and feeds as sources of URLs. Both are called lists. */
export class Sitemaps {
  readonly #isEnabled: boolean;
  readonly #feedCounts = new Map<string, number>();

  constructor(private readonly deps: Dependencies) {
    this.#isEnabled = deps.plan.sitemaps && deps.plan.maxDepth !== 0 && !deps.isHunt;
  }

  /** Lists cost no budget, so they are read only while their URLs could still be used, and only so many. */
  get areWanted(): boolean {
    const { budget, store: { counters } } = this.deps;
    return this.#isEnabled && budget.left > 0 && counters.queuedPages < Math.max(10 * budget.left, 10_000) &&
      counters.sum("list") - counters.sum("list:queued") < 100 + 2 * budget.limit;
  }

  /** Looks for the sitemaps of a seed's origin, starting at its robots.txt. */
  discover(origin: string): void {
    this.#add(`${origin}/robots.txt`, 0, true);
  }

  /** Queues the feeds that a page announces. */
  addFeeds({ origin }: CrawlUrl, feeds: string[]): void {
    const { store, urlFilter } = this.deps;
    if (!feeds.length) return;
    let count = this.#feedCounts.get(origin) ?? store.urls.countFeeds(origin);
    for (const feed of feeds) {
      if (count < FEEDS_PER_ORIGIN && urlFilter.inScope(feed) && this.#add(feed, 0, false)) count++;
    }
    this.#feedCounts.set(origin, count);
  }

  /** Queues what a fetched list names. */
  read(list: CrawlUrl, { pages, sitemaps }: OutcomeOf<"list">): void {
    const { discovery, mode } = this.deps;
    if (list.url === `${list.origin}/robots.txt` && !sitemaps.length) this.#add(`${list.origin}/sitemap.xml`, 1, true);
    // A sitemap may be on another site (sitemaps.org, "cross submits"). Its pages still have to be in scope.
    for (const url of list.hops < LIMITS.redirects ? sitemaps : []) this.#add(url, list.hops + 1, false);
    for (const { url } of pages) discovery.offer(url, 1, { isNewPage: mode === "recrawl" });
  }

  #add(url: string, hops: number, guessed: boolean): boolean {
    const { frontier, urls, discovery } = this.deps;
    if (!this.#isEnabled || frontier.find(url, "list") || normalizeUrl(url) !== url) return false;
    // A recrawl reads a new list at once, unless the crawl still has pages to fetch.
    const queue = discovery.unseenUrlsAreNew ? QUEUES.revisits : QUEUES.lists;
    urls.discoverList(url, { queue, hops, guessed: Number(guessed) });
    return true;
  }
}
