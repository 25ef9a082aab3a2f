import type { Tally } from "../store/tally.ts";
import { type Entry, isFree, LANES } from "./entry.ts";
import type { Changes, Frontier } from "./frontier.ts";

/** Keeps `--max-pages` exact. A URL is paid for when it is leased, before any request, and only once. */
export class Budget {
  #spent: number;

  constructor(readonly limit: number, private readonly frontier: Frontier, private readonly tally: Tally) {
    this.#spent = tally.sum("spent");
  }

  get left(): number {
    return Math.max(0, this.limit - this.#spent);
  }

  spentOn(lane: number): number {
    return this.tally.get(`spent:${lane}`);
  }

  lease(entry: Entry): void {
    this.#charge(entry.lane, 1);
    this.frontier.update(entry, { state: "leased" });
  }

  /** Ends the lease of a URL that was, or may have been, requested. If it is ever queued again, it is free. */
  settle(entry: Entry, changes: Changes): void {
    this.frontier.update(entry, { lane: isFree(entry.lane) ? entry.lane : LANES.paid, ...changes });
  }

  /** Ends the lease of a URL that surely was not requested. */
  refund(entry: Entry, changes: Changes): void {
    this.#charge(entry.lane, -1);
    this.frontier.update(entry, changes);
  }

  #charge(lane: number, amount: number): void {
    if (isFree(lane)) return;
    this.#spent += amount;
    this.tally.add(`spent:${lane}`, amount);
  }
}
