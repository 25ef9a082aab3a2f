import { now } from "../../../core/util/clock.ts";
import type { Reason } from "../../../core/fetch_error.ts";

interface Outage {
  reason: Reason;
  detail: string;
  failures: number;
  failedAt: number;
}

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 10 * 60_000;
const HURRIED_WAIT_MS = 3000;

/** The origins whose robots.txt cannot be had. Their URLs wait, and they are tried again less and less often. */
export class Outages {
  /** Set while nothing else is left to do. */
  hurried = false;
  readonly #byOrigin = new Map<string, Outage>();

  of(origin: string): Outage | undefined {
    return this.#byOrigin.get(origin);
  }

  blocks(origin: string): boolean {
    const outage = this.#byOrigin.get(origin);
    if (!outage) return false;
    const wait = Math.min(FIRST_WAIT_MS * 2 ** (outage.failures - 1), this.hurried ? HURRIED_WAIT_MS : LONGEST_WAIT_MS);
    return now() < outage.failedAt + wait;
  }

  record(origin: string, reason: Reason, detail: string): void {
    // All the URLs of one lease report the same failure.
    if (this.blocks(origin)) return;
    this.#byOrigin.set(origin, { reason, detail, failures: (this.of(origin)?.failures ?? 0) + 1, failedAt: now() });
  }

  clear(origin: string): void {
    this.#byOrigin.delete(origin);
  }
}
