import type { Counters } from "../store/counters.ts";
import { isFree } from "./crawl_url.ts";

/** The budget as every part but `UrlStates` sees it. */
export type ReadonlyBudget = Omit<Budget, "charge">;

/** How much of `--max-pages` is spent, in all and by each queue. */
export class Budget {
  #spent: number;

  constructor(readonly limit: number, private readonly counters: Counters) {
    this.#spent = counters.sum("spent");
  }

  get left(): number {
    return Math.max(0, this.limit - this.#spent);
  }

  spentOn(queue: number): number {
    return this.counters.get(`spent:${queue}`);
  }

  /** Charges one URL of a queue, or with -1 refunds it. */
  charge(queue: number, amount: 1 | -1): void {
    if (isFree(queue)) return;
    this.#spent += amount;
    this.counters.add(`spent:${queue}`, amount);
  }
}
