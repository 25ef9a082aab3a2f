import type { Reason } from "../../../core/fetch_error.ts";
import { now } from "../../../core/util/clock.ts";
import type { HostRegistry } from "../../cluster/host_registry.ts";
import { TIMING } from "../../timing.ts";
import type { Placement } from "./placement.ts";

interface Outage {
  reason: Reason;
  detail: string;
  failures: number;
  failedAt: number;
}

const LASTING_FAILURES = 5;
const FIRST_WAIT_MS = 1000;
const MAX_WAIT_MS = 10 * 60_000;
const MAX_WAIT_WHEN_STALLED_MS = 3000;

/** The origins whose robots.txt cannot be read. Their URLs wait, and are tried again with exponential back-off. */
export class Outages {
  readonly #byOrigin = new Map<string, Outage>();
  #stalledSince: number | undefined;

  /** How long the crawl has had nothing that it can fetch. */
  get stalledMs(): number {
    return this.#stalledSince === undefined ? 0 : now() - this.#stalledSince;
  }

  of(origin: string): Outage | undefined {
    return this.#byOrigin.get(origin);
  }

  /** Whether an origin has been tried often enough to count as down. */
  isLasting(origin: string): boolean {
    const { reason, failures = 0 } = this.of(origin) ?? {};
    return failures >= (reason === "dns" || reason === "tls" ? 2 : LASTING_FAILURES);
  }

  isBackingOff(origin: string): boolean {
    return this.#byOrigin.has(origin) && now() < this.nextTryAt(origin);
  }

  /** On the monotonic clock. */
  nextTryAt(origin: string): number {
    const outage = this.#byOrigin.get(origin);
    if (!outage) return -Infinity;
    const maxWait = this.#stalledSince === undefined ? MAX_WAIT_MS : MAX_WAIT_WHEN_STALLED_MS;
    return outage.failedAt + Math.min(FIRST_WAIT_MS * 2 ** (outage.failures - 1), maxWait);
  }

  /** While the crawl has nothing else to fetch, it tries the origins more often. */
  setStalled(isStalled: boolean): void {
    this.#stalledSince = isStalled ? this.#stalledSince ?? now() : undefined;
  }

  record(origin: string, reason: Reason, detail: string): void {
    // All the URLs of one lease report the same failure.
    if (this.isBackingOff(origin)) return;
    this.#byOrigin.set(origin, { reason, detail, failures: (this.of(origin)?.failures ?? 0) + 1, failedAt: now() });
  }

  clear(origin: string): void {
    this.#byOrigin.delete(origin);
  }
}

/** The origins that are not worth waiting for: they are down, have asked for a long pause, or have no agent. */
export class BlockedHosts {
  constructor(private readonly deps: { outages: Outages; hosts: HostRegistry; placement: Placement }) {}

  has(origin: string): boolean {
    return this.deps.outages.of(origin) !== undefined || this.isPaused(origin) || this.lacksAgent(origin);
  }

  /** Whether it has asked for a longer pause than a run waits for. */
  isPaused(origin: string): boolean {
    return this.#pauseMs(origin) > TIMING.maxHostPause;
  }

  lacksAgent(origin: string): boolean {
    return !this.deps.placement.candidatesFor(this.deps.hosts.assignmentOf(origin)).length;
  }

  /** An origin's outage or pause, for the user. */
  describe(origin: string): string {
    const pause = `asks for a pause of ${Math.ceil(this.#pauseMs(origin) / 60_000)} minutes`;
    return `${origin}: ${this.deps.outages.of(origin)?.detail ?? pause}`;
  }

  #pauseMs(origin: string): number {
    return this.deps.hosts.assignmentOf(origin).pausedUntil - now();
  }
}
