import type { HeaderLines } from "../http/fetcher.ts";
import type { WebhookEvent } from "../store/deliveries.ts";

/** The body of one request. */
export interface Message {
  body: string;
  /** Without a `content-type`, the body is JSON. */
  headers?: Record<string, string>;
  /** How many of the events it tells, from the first on. */
  count: number;
}

/** A receiver's response. Only that of an error has its text, and only the start of that. */
export interface Answer {
  status: number;
  headers: HeaderLines;
  text: string;
}

/**
 * - `failed`: another try may work.
 * - `limited`: so may one that keeps the service's rate limit.
 * - `blocked`: no try will work in this run, but the user can mend that.
 * - `gone`: a standard receiver wants no more deliveries.
 * - `refused`: this message will never be taken.
 * - `dead`: no message will.
 */
export type Outcome = "delivered" | "failed" | "limited" | "blocked" | "gone" | "refused" | "dead";

/** What one kind of receiver is sent, how often, and what its answers mean. */
export interface WebhookFormat {
  /** Whether a message can tell several events. */
  combines: boolean;
  message(events: WebhookEvent[]): Message;
  /** Changes the user's URL into the one to post to. */
  adjustUrl?(url: URL): void;
  outcomeOf(answer: Answer): Outcome;
  /** The wait that an answer asks for in another way than by Retry-After. */
  waitMs?(answer: Answer): number | undefined;
  /** The least time before the next request, after so many in this run. */
  gapMs(requests: number): number;
}
