import type { Reason } from "../fetch_error.ts";

/** A list is a sitemap, a feed, or a robots.txt that is read for the sitemaps that it names. */
export type UrlKind = "page" | "list" | "example";

/** A skipped URL was ruled out before it was queued, and comes back if the rules change. A failed one was given up. */
export type UrlState = "queued" | "leased" | "done" | "redirected" | "skipped" | "failed";

/** The lanes that are not a topic's. Topic lanes count from 0. */
export const QUEUES = {
  /** Costs no budget: already paid for, or an example. */
  paid: -1,
  lists: -2,
  seeds: -3,
  /** Given up by the strategy, unless it changes its mind. */
  shelved: -4,
  /** The visits of a recrawl's round. They cost no budget. */
  revisits: -5,
  /** Found by a recrawl, and waiting for room in a round. */
  news: -6,
} as const;

/** All that the crawl knows of one URL. */
export interface CrawlUrl {
  readonly id: number;
  readonly url: string;
  readonly kind: UrlKind;
  readonly origin: string;
  state: UrlState;
  depth: number;
  queue: number;
  priority: number;
  evidence: Uint8Array | null;
  /** Redirects, or nested sitemaps, that led here. */
  hops: number;
  /** Failed tries so far. */
  tries: number;
  /** 1 if Godwit made up the URL or its scheme, so that its failure is no news. */
  guessed: number;
  reason: Reason | null;
  detail: string | null;
}

/** The name under which the tally counts an entry. */
export function counterOf({ kind, state, queue, reason }: CrawlUrl): string {
  const part = state === "queued" ? queue : reason;
  return part === null ? `${kind}:${state}` : `${kind}:${state}:${part}`;
}

export function isFree(queue: number): boolean {
  return queue === QUEUES.paid || queue === QUEUES.lists || queue === QUEUES.revisits;
}
