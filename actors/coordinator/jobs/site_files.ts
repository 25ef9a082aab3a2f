import type { ReadonlyBudget } from "../../../core/frontier/budget.ts";
import { type CrawlUrl, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import { TDMREP_PATH } from "../../../core/rights/tdmrep.ts";
import type { Store } from "../../../core/store/store.ts";
import { wallClock } from "../../../core/util/clock.ts";
import type { Sitemaps } from "../discovery/sitemaps.ts";
import type { RecrawlOptions } from "../recrawl/round.ts";
import type { Job } from "./job.ts";

interface Dependencies {
  store: Pick<Store, "rights" | "hosts">;
  frontier: ReadonlyFrontier;
  urls: UrlStates;
  budget: ReadonlyBudget;
  sitemaps: Pick<Sitemaps, "guessLlmsTxt">;
  recrawl: RecrawlOptions | undefined;
}

/** For this long, a site that had no rules is taken to have none, as for robots.txt. */
const MAX_AGE_MS = 24 * 3600 * 1000;

/**
 * Asks for tdmrep.json and llms.txt, which nothing announces. A site without a robots.txt seldom has either, so it is
 * asked last, and only as far as the crawl has used fewer requests than it was allowed.
 */
export class SiteFilesJob implements Job {
  readonly #startedAt = wallClock();
  /** The origins that have given content in this run, and those of them that are new since the last step. */
  readonly #seen = new Set<string>();
  readonly #fresh: string[] = [];
  /** The origins that are asked last. */
  readonly #postponed = new Set<string>();
  /** The URLs that were queued since the crawl was last idle. */
  #asked: string[] = [];
  #lateRequests = 0;

  constructor(private readonly deps: Dependencies) {}

  begin(): void {
    if (!this.deps.recrawl) this.deps.store.rights.originsLackingTdmRules().forEach((origin) => this.want(origin));
  }

  /** Notes that content from an origin is stored, so that its tdmrep.json matters. */
  want(origin: string): void {
    if (this.#seen.size < this.#seen.add(origin).size) this.#fresh.push(origin);
  }

  run(isIdle: boolean): boolean {
    const askedBefore = this.#asked.length;
    for (const origin of this.#fresh.splice(0)) this.#consider(origin);
    if (!isIdle || this.#asked.length > askedBefore) return false;
    return !this.#dropBlocked() && !this.#askLate();
  }

  /** A site that is down may answer 404 to everything, so a robots.txt counts as gone only where a page has come. */
  end(): void {
    const { rights, hosts } = this.deps.store;
    for (const origin of rights.originsWithUsage()) {
      if (this.#seen.has(origin) && !hosts.hasRobotsTxt(origin)) rights.setUsage(origin, []);
    }
  }

  #consider(origin: string): void {
    const { store, recrawl } = this.deps;
    const { readAt, hasRules } = store.rights.wantTdmRules(origin);
    const isStale = hasRules || recrawl?.all || wallClock() - readAt > MAX_AGE_MS;
    if (readAt && (!recrawl || !isStale || readAt >= this.#startedAt)) return;
    if (hasRules || recrawl?.all || store.hosts.hasRobotsTxt(origin)) this.#ask(origin);
    else if (!recrawl) this.#postponed.add(origin);
  }

  #ask(origin: string): void {
    const { frontier, urls, recrawl } = this.deps;
    const url = origin + TDMREP_PATH;
    // Unlike a sitemap, it is still needed once the budget is spent.
    const queue = recrawl ? QUEUES.revisits : QUEUES.paid;
    const known = frontier.find(url, "list");
    if (!known) urls.discoverList(url, { queue, hops: 1, guessed: 1 });
    else if (known.state !== "leased") urls.requeueList(known, queue);
    this.#asked.push(url);
  }

  /** What is still queued in an idle crawl is on a host that is down or paused, and is left to the next run. */
  #dropBlocked(): boolean {
    const { frontier, urls } = this.deps;
    const isBlocked = (entry?: CrawlUrl): entry is CrawlUrl => entry?.state === "queued";
    const blocked = this.#asked.splice(0).map((url) => frontier.find(url, "list")).filter(isBlocked);
    for (const entry of blocked) urls.skip(entry, "timeout");
    return blocked.length > 0;
  }

  /** Returns whether it asked for anything. */
  #askLate(): boolean {
    const { budget, sitemaps, recrawl } = this.deps;
    if (recrawl) return false;
    const spare = Math.max(0, budget.evenShare - this.#lateRequests);
    for (const origin of [...this.#postponed.values().take(spare)]) {
      this.#postponed.delete(origin);
      this.#ask(origin);
    }
    this.#asked = this.#asked.concat(sitemaps.guessLlmsTxt(spare - this.#asked.length));
    this.#lateRequests += this.#asked.length;
    return this.#asked.length > 0;
  }
}
