import type { Reason } from "../fetch_error.ts";

/**
 * A list is a sitemap, a feed, an llms.txt, a tdmrep.json, or a robots.txt that is read for its sitemaps. A query is a
 * page of the results of a form.
 */
export type UrlKind = "page" | "list" | "example" | "query";

/** A skipped URL was filtered out, and is queued if the filter changes. A failed one was given up. */
export type UrlState = "queued" | "leased" | "done" | "redirected" | "skipped" | "failed";

/** The queues that belong to no topic. Each topic has a queue too, numbered from 0. */
export const QUEUES = {
  /** Examples, and URLs that have already been charged to the budget. */
  paid: -1,
  lists: -2,
  seeds: -3,
  /** URLs that the strategy does not want fetched, unless it ranks them higher later. */
  shelved: -4,
  /** The URLs of the current recrawl round. */
  revisits: -5,
  /** Pages that a recrawl has found, until a round has room for them. */
  newPages: -6,
  /** Fetched pages that proved relevant later, and whose content was not stored. */
  refetches: -7,
  /** Pages of results, and the pages that they list. */
  queries: -8,
  records: -9,
} as const;

/** All that the crawl knows of one URL. Only `UrlStates` changes it. */
export interface CrawlUrl {
  readonly id: number;
  readonly url: string;
  readonly kind: UrlKind;
  readonly origin: string;
  readonly state: UrlState;
  /** Links away from the nearest seed. */
  readonly depth: number;
  readonly queue: number;
  readonly priority: number;
  /** The strategy's record of the links to this URL. */
  readonly evidence: Uint8Array | null;
  /** The redirects, or nested sitemaps, that led here. */
  readonly hops: number;
  /** The failures since it was last queued afresh. */
  readonly tries: number;
  /** 1 if Godwit guessed the URL or its scheme, so that a failure is not reported. */
  readonly guessed: number;
  readonly reason: Reason | null;
  /** What went wrong, or the target of a redirect. */
  readonly detail: string | null;
}

/** Whether a queue's URLs are fetched without a charge to the budget. */
export function isFree(queue: number): boolean {
  return queue === QUEUES.paid || queue === QUEUES.lists || queue === QUEUES.revisits;
}

/** Whether a queue is a topic's. */
export function isTopicQueue(queue: number): boolean {
  return queue >= 0;
}

/** Whether a URL waits where the strategy ranks it. Seeds, and URLs that are already charged, go first anyway. */
export function isRanked({ state, queue }: CrawlUrl): boolean {
  return state === "queued" && (isTopicQueue(queue) || queue === QUEUES.shelved);
}

/** Whether the user gave this page as a seed, or a seed redirected to it. */
export function isSeed({ kind, depth }: Pick<CrawlUrl, "kind" | "depth">): boolean {
  return kind === "page" && depth === 0;
}
