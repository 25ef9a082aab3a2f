import type { Counters } from "../store/counters.ts";
import { regionOf } from "../url/site.ts";
import { type CrawlUrl, isFree } from "./crawl_url.ts";

/** The budget as every part but `UrlStates` sees it. */
export type ReadonlyBudget = Omit<Budget, "charge" | "share">;

/** One shard's part in a budget that several spend. */
export interface BudgetShare {
  shards: number;
  limit: number;
  /** How much this shard may have spent in all. */
  granted: number;
  /** What the other shards have spent, and what they hold back from links, as last heard. */
  spentElsewhere: number;
  reservedElsewhere: number;
}

/** How much of `--max-pages` is spent, in all, by each queue and in each region. */
export class Budget {
  #spent: number;
  #share: BudgetShare;

  constructor(limit: number, private readonly counters: Counters) {
    this.#spent = counters.sum("spent");
    this.#share = { shards: 1, limit, granted: limit, spentElsewhere: 0, reservedElsewhere: 0 };
  }

  get limit(): number {
    return this.#share.limit;
  }

  /** Of the whole crawl's budget. */
  get left(): number {
    return Math.max(0, this.limit - this.#spent - this.#share.spentElsewhere);
  }

  /** How many URLs may be charged now. In a shard that can be less than what is left. */
  get chargeable(): number {
    return Math.max(0, Math.min(this.left, this.#share.granted - this.#spent));
  }

  /** What is left for each shard. */
  get evenShare(): number {
    return Math.floor(this.left / this.#share.shards);
  }

  get reservedElsewhere(): number {
    return this.#share.reservedElsewhere;
  }

  /** By this folder. */
  get spent(): number {
    return this.#spent;
  }

  /** Makes it one shard's budget, or brings that up to date. */
  share(share: BudgetShare): void {
    this.#share = share;
  }

  /** Charges a URL, or with -1 refunds it. */
  charge({ url, queue }: CrawlUrl, amount: 1 | -1): void {
    if (isFree(queue)) return;
    this.#spent += amount;
    this.counters.add(`spent:${queue}`, amount);
    this.counters.add(`region:${regionOf(url)}`, amount);
  }
}
