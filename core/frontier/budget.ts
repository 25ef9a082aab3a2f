import type { Counters } from "../store/counters.ts";
import { type CrawlUrl, isFree, QUEUES } from "./crawl_url.ts";
import type { Changes, Frontier } from "./frontier.ts";

/** Keeps `--max-pages` exact. A URL is paid for when it is leased, before any request, and only once. */
export class Budget {
  #spent: number;

  constructor(readonly limit: number, private readonly frontier: Frontier, private readonly counters: Counters) {
    this.#spent = counters.sum("spent");
  }

  get left(): number {
    return Math.max(0, this.limit - this.#spent);
  }

  spentOn(queue: number): number {
    return this.counters.get(`spent:${queue}`);
  }

  lease(entry: CrawlUrl): void {
    this.#charge(entry.queue, 1);
    this.frontier.update(entry, { state: "leased" });
  }

  /** Ends the lease of a URL that was, or may have been, requested. If it is ever queued again, it is free. */
  settle(entry: CrawlUrl, changes: Changes): void {
    this.frontier.update(entry, { queue: isFree(entry.queue) ? entry.queue : QUEUES.paid, ...changes });
  }

  /** Ends the lease of a URL that surely was not requested. */
  refund(entry: CrawlUrl, changes: Changes): void {
    this.#charge(entry.queue, -1);
    this.frontier.update(entry, changes);
  }

  #charge(queue: number, amount: number): void {
    if (isFree(queue)) return;
    this.#spent += amount;
    this.counters.add(`spent:${queue}`, amount);
  }
}
