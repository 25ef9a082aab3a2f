import type { FetchResponse } from "../http/fetcher.ts";
import { retryAfterMs } from "../http/retry_after.ts";
import { FetchError } from "../fetch_error.ts";
import type { HostQueue } from "./host_throttle.ts";

const FIRST_SLOWDOWN_MS = 250;
const MAX_SLOWDOWN_MS = 30_000;
const MAX_PAUSE_MS = 24 * 3600 * 1000;

/** Doubles the delay for a host that is overloaded, obeys Retry-After, and shortens the delay as the host recovers. */
export function backOff(
  hostQueue: HostQueue,
  result: FetchResponse | FetchError,
  request: { slowdownAtStart: number; isRetry: boolean },
): void {
  const status = result instanceof FetchError ? undefined : result.status;
  const isOverloaded = result instanceof FetchError
    ? result.reason === "timeout" || result.reason === "connection"
    : [429, 502, 503, 504].includes(result.status);
  if (!isOverloaded) {
    hostQueue.slowdownMs = hostQueue.slowdownMs > FIRST_SLOWDOWN_MS / 4 ? hostQueue.slowdownMs * 0.75 : 0;
    return;
  }
  // Requests that were in flight together double the delay only once.
  if (status === 429 || !request.isRetry) {
    const doubled = Math.min(Math.max(2 * request.slowdownAtStart, FIRST_SLOWDOWN_MS), MAX_SLOWDOWN_MS);
    hostQueue.slowdownMs = Math.max(hostQueue.slowdownMs, doubled);
  }
  // RFC 9110 §10.2.3. The pause applies to the whole host.
  const retryAfter = result instanceof FetchError ? undefined : retryAfterMs(result.headers, Date.now());
  hostQueue.pause(hostQueue.slowdownMs, "back-off");
  hostQueue.pause(Math.min(retryAfter ?? 0, MAX_PAUSE_MS), "retry-after");
}
