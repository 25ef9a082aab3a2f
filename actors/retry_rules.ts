// When a URL that gave no page is tried again, in a crawl and for a single page alike.
import type { Reason } from "../core/fetch_error.ts";
import type { OutcomeOf } from "./messages.ts";

const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 30_000;
/** A host that answers 429 has not failed, so it gets more tries. */
const THROTTLED_RETRIES = 5;

/** What a server without TLS gives when it is asked over https. */
export const NO_HTTPS: readonly Reason[] = ["connection", "tls", "timeout"];

/** How many further tries a failure gets, given `--retries`. */
export function retriesFor(outlook: OutcomeOf<"failure">["outlook"], retries: number): number {
  return { lasting: 0, passing: retries, throttled: retries && Math.max(retries, THROTTLED_RETRIES) }[outlook];
}

/** The wait before the next try of a URL that has been tried again `tries` times. */
export function retryDelayMs(tries: number): number {
  return Math.min(FIRST_RETRY_MS * 2 ** tries, MAX_RETRY_MS);
}
