import type { FetchResponse } from "../http/fetcher.ts";
import { retryAfterMs } from "../http/retry_after.ts";
import { Refusal } from "../refusal.ts";
import type { Gate } from "./turnstile.ts";

const FIRST_SLOWDOWN_MS = 250;
const MOST_SLOWDOWN_MS = 30_000;
const MOST_PAUSE_MS = 24 * 3600 * 1000;

/** Slows down for a host that struggles or asks for it, and speeds up again as it recovers. */
export function backOff(
  gate: Gate,
  answer: FetchResponse | Refusal,
  request: { slowdownAtStart: number; isRetry: boolean },
): void {
  const status = answer instanceof Refusal ? undefined : answer.status;
  const struggles = answer instanceof Refusal
    ? answer.reason === "timeout" || answer.reason === "connection"
    : [429, 502, 503, 504].includes(answer.status);
  if (!struggles) {
    gate.slowdownMs = gate.slowdownMs > FIRST_SLOWDOWN_MS / 4 ? gate.slowdownMs * 0.75 : 0;
    return;
  }
  // Requests that were under way together count as one sign.
  if (status === 429 || !request.isRetry) {
    const doubled = Math.min(Math.max(2 * request.slowdownAtStart, FIRST_SLOWDOWN_MS), MOST_SLOWDOWN_MS);
    gate.slowdownMs = Math.max(gate.slowdownMs, doubled);
  }
  // RFC 9110 §10.2.3. The pause holds for the whole host.
  const asked = answer instanceof Refusal ? undefined : retryAfterMs(answer.headers, Date.now());
  gate.pause(Math.min(Math.max(asked ?? 0, gate.slowdownMs), MOST_PAUSE_MS));
}
