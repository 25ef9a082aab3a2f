import { now } from "../util/clock.ts";
import type { Outcome, WebhookFormat } from "./format.ts";

const FIRST_BACK_OFF_MS = 1000;
const MAX_BACK_OFF_MS = 5 * 60_000;
/** A run that has nothing else to do waits for a retry only if it comes within this time. */
const RETRY_PATIENCE_MS = 10_000;
/** It waits this long for a rate limit to end, in all since the last message that arrived. */
const LIMIT_PATIENCE_MS = 60_000;
/** And it goes on this long with a service's backlog. */
const BACKLOG_PATIENCE_MS = 10 * 60_000;
/** A run's first alarms get a message each. More would flood a channel, and use up ntfy.sh's 250 a day. */
const SINGLE_MESSAGES = 10;
/** Later ones gather until there are so many, or the last message is so old, or nothing is left to fetch. */
const MAX_COMBINED = 40;
const GATHERING_MS = 60_000;

/** Decides when a run sends its next message, how many events go into it, and what is left to the next run. */
export class Pace {
  #requests = 0;
  #failures = 0;
  #mostEvents = MAX_COMBINED;
  #answeredAt = now();
  #limitedMs = 0;
  #patienceMs = LIMIT_PATIENCE_MS;
  #idleSince: number | undefined;
  #readyAt = 0;

  constructor(private readonly format: WebhookFormat) {}

  /** Whether the last try has failed in a way that another may mend. */
  get isFailing(): boolean {
    return this.#failures > 0;
  }

  pause(waitMs: number): void {
    this.#readyAt = now() + waitMs;
  }

  /** How many of the waiting events to offer now. With `leave`, the run need not wait for them. */
  next(waiting: number, isIdle: boolean): number | "wait" | "leave" {
    const { combines } = this.format;
    this.#idleSince = isIdle ? this.#idleSince ?? now() : undefined;
    if (combines && now() - (this.#idleSince ?? now()) > BACKLOG_PATIENCE_MS) return "leave";
    if (now() < this.#readyAt) return this.#readyAt - now() > this.#patienceMs ? "leave" : "wait";
    if (!combines || this.#requests + waiting <= SINGLE_MESSAGES) return 1;
    const isGathering = !isIdle && waiting < this.#mostEvents && now() < this.#answeredAt + GATHERING_MS;
    return isGathering ? "wait" : this.#mostEvents;
  }

  /** Takes in how a message of `count` events has fared, and the wait that its answer asks for. */
  record(outcome: Outcome, count: number, askedMs: number = 0): void {
    let waitMs = Math.max(askedMs, this.format.gapMs(++this.#requests));
    if (outcome === "failed" || outcome === "limited") {
      waitMs = Math.max(waitMs, Math.min(FIRST_BACK_OFF_MS * 2 ** this.#failures++, MAX_BACK_OFF_MS));
    } else this.#failures = this.#limitedMs = 0;
    if (outcome === "blocked" || outcome === "gone") waitMs = Infinity;
    // Halving finds the one event for which a combined message was refused.
    if (outcome === "refused") this.#mostEvents = Math.ceil(count / 2);
    if (outcome === "delivered") this.#mostEvents = Math.min(2 * this.#mostEvents, MAX_COMBINED);
    const isRetry = outcome === "failed" || !this.format.combines;
    this.#patienceMs = isRetry ? RETRY_PATIENCE_MS : Math.max(LIMIT_PATIENCE_MS - this.#limitedMs, 0);
    if (outcome === "limited") this.#limitedMs += waitMs;
    this.#answeredAt = now();
    this.pause(waitMs);
  }
}
