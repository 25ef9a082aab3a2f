import { isSuccess } from "../http/status.ts";
import type { Answer, Outcome } from "./format.ts";

const TOO_MANY_REQUESTS = 429;
/** These are about the URL or the login, whatever the message. */
const DEAD = [401, 403, 404, 405, 410];
/** Request Timeout and Too Early. */
const TRANSIENT = [408, 425];

/** What a status means at Slack, Discord and ntfy. `blamesUrl` says that the answer's text names a fault of the URL. */
export function serviceOutcome(status: number, blamesUrl: boolean): Outcome {
  if (isSuccess(status)) return "delivered";
  if (status === TOO_MANY_REQUESTS) return "limited";
  if (status < 400 || status >= 500 || TRANSIENT.includes(status)) return "failed";
  return blamesUrl || DEAD.includes(status) ? "dead" : "refused";
}

/** A number in an answer that is a JSON object, or else NaN. */
export function numberIn({ text }: Answer, name: string): number {
  try {
    return parseFloat(JSON.parse(text)[name]);
  } catch {
    return NaN;
  }
}
