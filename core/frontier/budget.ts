import type { Counters } from "../store/counters.ts";
import { regionOf } from "../url/site.ts";
import { type CrawlUrl, isFree } from "./crawl_url.ts";

/** The budget as every part but `UrlStates` sees it. */
export type ReadonlyBudget = Omit<Budget, "charge">;

/** How much of `--max-pages` is spent, in all, by each queue and in each region. */
export class Budget {
  #spent: number;

  constructor(readonly limit: number, private readonly counters: Counters) {
    this.#spent = counters.sum("spent");
  }

  get left(): number {
    return Math.max(0, this.limit - this.#spent);
  }

  get spent(): number {
    return this.#spent;
  }

  /** Charges a URL, or with -1 refunds it. */
  charge({ url, queue }: CrawlUrl, amount: 1 | -1): void {
    if (isFree(queue)) return;
    this.#spent += amount;
    this.counters.add(`spent:${queue}`, amount);
    this.counters.add(`region:${regionOf(url)}`, amount);
  }
}
