import type { CrawlUrl, UrlState } from "../../core/frontier/crawl_url.ts";
import type { Seed } from "../../core/input/seed.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Reason } from "../../core/fetch_error.ts";
import type { Store } from "../../core/store/store.ts";

/** What became of a URL in a crawl. */
export interface UrlStatus {
  url: string;
  state: UrlState;
  depth: number;
  /** Why it was skipped or failed. */
  reason?: Reason;
  detail?: string;
  redirects?: string[];
  /** The crawl's verdict on a fetched page. */
  topics?: string[];
  scores?: Record<string, number>;
}

/** The crawl's record of a URL. One that was typed without a scheme may be stored under http. */
export function findUrl({ urls }: Store, { url, schemeGuessed }: Seed): CrawlUrl | undefined {
  return (schemeGuessed ? urls.find(url.replace("https", "http"), "page") : undefined) ?? urls.find(url, "page");
}

/** The URLs that `url` led to, as far as the crawl recorded them. */
export function redirectsFrom({ urls }: Store, url: string): string[] {
  const targets: string[] = [];
  let entry = urls.find(url, "page");
  while (entry?.state === "redirected" && targets.length < LIMITS.redirects) {
    targets.push(entry.detail!);
    entry = urls.find(entry.detail!, "page");
  }
  return targets;
}

/** A URL's state, with its redirects or its scores. */
export function urlStatusOf(store: Store, entry: CrawlUrl): UrlStatus {
  const { url, state, depth, reason, detail } = entry;
  const names = store.plan.topics.map(({ name }) => name);
  if (state === "redirected") return { url, state, depth, redirects: redirectsFrom(store, url) };
  const summary = names.length ? store.summaries.of(entry) : undefined;
  return {
    ...{ url, state, depth, reason: reason ?? undefined, detail: detail ?? undefined },
    topics: summary?.topics.map((topic) => names[topic]),
    scores: summary && Object.fromEntries(names.map((name, topic) => [name, summary.scores[topic]])),
  };
}
