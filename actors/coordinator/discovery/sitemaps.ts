import type { Plan } from "../../../core/config/plan.ts";
import type { ReadonlyBudget } from "../../../core/frontier/budget.ts";
import { type CrawlUrl, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { UrlFilter } from "../../../core/frontier/url_filter.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import type { Link } from "../../../core/html/page.ts";
import { LIMITS } from "../../../core/limits.ts";
import { LLMS_TXT_PATH, pageOfMarkdownCopy } from "../../../core/sitemaps/llms_txt.ts";
import type { Store } from "../../../core/store/store.ts";
import { normalizeUrl } from "../../../core/url/normalize.ts";
import type { OutcomeOf } from "../../messages.ts";
import type { RunMode } from "../run_config.ts";
import type { Router } from "../shards/router.ts";
import type { Discovery } from "./links.ts";

interface Dependencies {
  store: Pick<Store, "counters" | "urls" | "hosts" | "starts">;
  plan: Pick<Plan, "sitemaps" | "maxDepth" | "documents">;
  frontier: ReadonlyFrontier;
  urls: UrlStates;
  urlFilter: UrlFilter;
  budget: ReadonlyBudget;
  discovery: Discovery;
  router?: Router;
  mode: RunMode;
  isHunt: boolean;
}

/** Blogs announce a feed for every post, and feeds cost no budget. */
const FEEDS_PER_ORIGIN = 3;

/** Sitemaps, feeds and llms.txt as sources of URLs. All are called lists. */
export class Sitemaps {
  readonly #isEnabled: boolean;
  /** The origins whose llms.txt may not have been asked for. It is loaded when first needed. */
  #unguessed: Set<string> | undefined;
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
    this.add(`${origin}/robots.txt`, 0, true);
  }

  /** Queues the feeds that a page announces. */
  addFeeds({ origin }: CrawlUrl, feeds: string[]): void {
    const { store, urlFilter } = this.deps;
    if (!feeds.length) return;
    let count = this.#feedCounts.get(origin) ?? store.urls.countFeeds(origin);
    for (const feed of feeds) {
      if (count < FEEDS_PER_ORIGIN && urlFilter.inScope(feed) && this.add(feed, 0, false)) count++;
    }
    this.#feedCounts.set(origin, count);
  }

  /** Queues the llms.txt of up to `limit` of the seeds' origins that have not been asked for it. Returns their URLs. */
  guessLlmsTxt(limit: number): string[] {
    const { store, frontier } = this.deps;
    const urls: string[] = [];
    if (!this.areWanted) return urls;
    this.#unguessed ??= new Set(Array.from(store.starts.all(), ({ origin }) => origin));
    for (const origin of this.#unguessed) {
      if (urls.length >= limit) break;
      this.#unguessed.delete(origin);
      const hasAnswered = frontier.find(`${origin}/robots.txt`, "list")?.state === "done";
      if (hasAnswered && this.add(origin + LLMS_TXT_PATH, 1, true)) urls.push(origin + LLMS_TXT_PATH);
    }
    return urls;
  }

  /** Queues what a fetched list names. */
  read(list: CrawlUrl, { pages, sitemaps }: OutcomeOf<"list">): void {
    const { discovery, mode } = this.deps;
    if (list.url === `${list.origin}/robots.txt`) this.#guessLists(list.origin, sitemaps);
    // A sitemap may be on another site (sitemaps.org, "cross submits"). Its pages still have to be in scope.
    for (const url of list.hops < LIMITS.redirects ? sitemaps : []) this.add(url, list.hops + 1, false);
    const isNewPage = mode === "recrawl";
    for (const { url, notes } of pages) if (notes === undefined) discovery.offer(url, 1, { isNewPage });
    const links = pages.flatMap((page) => page.notes === undefined ? [] : this.#linkTo(page, list.origin));
    if (links.length) discovery.offerListed(list, links, isNewPage);
  }

  /** Queues a list, or sends it to the shard that owns it. Returns whether it is new. */
  add(url: string, hops: number, guessed: boolean): boolean {
    const { frontier, urls, discovery, router } = this.deps;
    if (!this.#isEnabled || frontier.find(url, "list") || normalizeUrl(url) !== url) return false;
    if (router?.isForeign(url)) return router.sendOnce("list", { type: "list", url, hops, guessed });
    // A recrawl reads a new list at once, unless the crawl still has pages to fetch.
    const queue = discovery.unseenUrlsAreNew ? QUEUES.revisits : QUEUES.lists;
    urls.discoverList(url, { queue, hops, guessed: Number(guessed) });
    return true;
  }

  #guessLists(origin: string, sitemaps: string[]): void {
    if (!sitemaps.length) this.add(`${origin}/sitemap.xml`, 1, true);
    if (this.deps.store.hosts.hasRobotsTxt(origin)) this.add(origin + LLMS_TXT_PATH, 1, true);
    else this.#unguessed?.add(origin);
  }

  /** A crawl that reads no Markdown skips a copy, and takes the web page that it stands for. */
  #linkTo({ url, title, notes = "" }: OutcomeOf<"list">["pages"][number], origin: string): Link {
    const { plan, discovery } = this.deps;
    const page = plan.documents ? undefined : pageOfMarkdownCopy(url, origin);
    if (page) discovery.offer(url, 1, { skipReason: "document" });
    return { url: page ?? url, anchor: title, context: notes, inContent: true, place: "item", nofollow: false };
  }
}
