import type { Plan } from "../../../core/config/plan.ts";
import { indexOfShare, type RegionShare, regionSharesOf, requestsByShare } from "../../../core/config/region_shares.ts";
import type { ReadonlyBudget } from "../../../core/frontier/budget.ts";
import { type CrawlUrl, isTopicQueue } from "../../../core/frontier/crawl_url.ts";
import { fairShare } from "../../../core/frontier/fair_share.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { Counters } from "../../../core/store/counters.ts";
import { regionOf } from "../../../core/url/site.ts";
import type { LeaseTable } from "./leases.ts";
import type { BlockedHosts } from "./outages.ts";

interface Dependencies {
  counters: Counters;
  plan: Pick<Plan, "regionShare">;
  frontier: ReadonlyFrontier;
  budget: ReadonlyBudget;
  leases: LeaseTable;
  blockedHosts: BlockedHosts;
}

/** Says whether an origin is among those to draw from. */
export type OriginFilter = (origin: string) => boolean;

/** Gives each region of `--region-share` its share of the page requests, and all other regions the rest. */
export class RegionQuotas {
  readonly #shares: RegionShare[];
  readonly #indexByOrigin = new Map<string, number>();

  constructor(private readonly deps: Dependencies) {
    this.#shares = regionSharesOf(deps.plan.regionShare);
  }

  /**
   * Merges the regions' links: the next is from the region that is furthest behind its share. A region that has had its
   * quota leaves what the others still lack, however slow their hosts. `available` is the budget that links may use.
   */
  merge(linksOf: (includes: OriginFilter) => Generator<CrawlUrl>, available: number): Generator<CrawlUrl> {
    const { counters, budget } = this.deps;
    const shares = this.#shares;
    if (!shares.length) return linksOf(() => true);
    const spent = requestsByShare(shares, counters.under("region"), budget.spent);
    const active = this.#activeShares();
    const lackOf = (index: number): number =>
      Math.max(0, Math.floor(budget.limit * shares[index].percent / 100) - spent[index]);
    const mayTake = (index: number): boolean =>
      lackOf(index) > 0 || available > active.reduce((sum, other) => sum + lackOf(other), 0);

    function* withinQuota(index: number, links: Generator<CrawlUrl>): Generator<CrawlUrl> {
      while (mayTake(index)) {
        const next = links.next();
        if (next.done) return;
        spent[index]++;
        available--;
        yield next.value;
      }
    }

    const queues = shares.map((_, index) => withinQuota(index, linksOf((origin) => this.#indexOf(origin) === index)));
    return fairShare(new Map(queues.entries()), (index) => (spent[index] + 1) / shares[index].percent);
  }

  /** The shares that have a link to fetch, or a page under way that may bring one. */
  #activeShares(): number[] {
    const { frontier: { heads }, leases, blockedHosts } = this.deps;
    const waiting = [
      ...heads.queues.filter(isTopicQueue).flatMap((queue) => heads.of(queue)),
      ...leases.all.flatMap((lease) => lease.entries.values()),
    ];
    return [...this.#shares.keys()].filter((index) =>
      waiting.some(({ origin }) => this.#indexOf(origin) === index && !blockedHosts.has(origin))
    );
  }

  #indexOf(origin: string): number {
    return this.#indexByOrigin.getOrInsertComputed(origin, () => indexOfShare(this.#shares, regionOf(`${origin}/`)));
  }
}
