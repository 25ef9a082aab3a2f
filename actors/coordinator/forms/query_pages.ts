import type { Plan } from "../../../core/config/plan.ts";
import { REASONS } from "../../../core/fetch_error.ts";
import { type CrawlUrl, isRanked, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { UrlFilter } from "../../../core/frontier/url_filter.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import type { PageSummary } from "../../../core/page_summary.ts";
import type { ResultRow } from "../../../core/results/result_page.ts";
import type { Discovery } from "../discovery/links.ts";
import type { RunMode } from "../run_config.ts";
import type { Router } from "../shards/router.ts";
import type { FormSession } from "./form_session.ts";

interface Dependencies {
  plan: Pick<Plan, "topics" | "robotsTags">;
  frontier: ReadonlyFrontier;
  urls: UrlStates;
  urlFilter: UrlFilter;
  discovery: Discovery;
  router?: Router;
  mode: RunMode;
}

/** Takes a query through the frontier page by page, and queues the records that it gives. */
export class QueryPages {
  constructor(private readonly deps: Dependencies) {}

  /** Queues a page of the session's current query, or ends that if the crawl may not request it. */
  request(session: FormSession, url: string): void {
    const { urls, urlFilter, router, mode } = this.deps;
    const depth = session.open.depth + 1;
    const reason = urlFilter.reasonToSkip(url, depth);
    if (reason) return session.refuse(REASONS[reason]);
    if (router?.isForeign(url)) return session.refuse("on a site that belongs to another shard");
    session.await(url);
    urls.query(url, depth, mode === "recrawl" ? QUEUES.newPages : QUEUES.queries);
  }

  /** Catches up with an awaited page that gave no list: it has failed, or has moved. */
  follow(session: FormSession): void {
    const { awaited } = session.current!;
    const { state, reason, detail } = this.deps.frontier.find(awaited!, "query")!;
    if (state === "queued" || state === "leased") return;
    if (state === "redirected") return session.await(detail!);
    if (state !== "failed") return this.request(session, awaited!);
    if (reason === "robots" || reason === "private-address") return session.refuse(REASONS[reason]);
    // Many sites say 404 where nothing matches.
    const isEmpty = reason === "not-found" || (reason === "http-status" && parseInt(detail!) === 404);
    session.fail(isEmpty ? null : detail ?? REASONS[reason!]);
  }

  /** Reads the awaited page. Returns whether it has rows that are records themselves, and some of them new. */
  read(session: FormSession, entry: CrawlUrl, summary: PageSummary): boolean {
    const { fresh, next } = session.read(summary, (row) => this.#admit(row, entry));
    if (next && next !== entry.url) this.request(session, next);
    else session.await(null);
    this.rank(session);
    return fresh.some(({ url }) => !url || summary.results?.hasItems);
  }

  /** Gives the session's queued records their relevance as priority. */
  rank(session: FormSession): void {
    const { frontier, urls } = this.deps;
    for (const { url, relevance, pageScore } of session.records.all) {
      const entry = url && pageScore === undefined && frontier.find(url);
      if (!entry || entry.state !== "queued" || entry.queue !== QUEUES.records) continue;
      urls.rank(entry, { queue: entry.queue, evidence: entry.evidence, priority: Math.round(100 * relevance) / 100 });
    }
  }

  /** Queues a new result. Returns false if it is no gain: the crawl may not fetch it, or would have anyway. */
  #admit({ url, nofollow }: ResultRow, list: CrawlUrl): boolean {
    const { frontier, discovery, urls, urlFilter, router, plan, mode } = this.deps;
    if (!url) return true;
    const wasQueued = frontier.find(url)?.state === "queued";
    const skipReason = nofollow && plan.robotsTags ? "nofollow" : undefined;
    if (router?.isForeign(url) && !skipReason && !urlFilter.reasonToSkip(url, list.depth)) {
      return router.sendOnce("record", { type: "record", url, depth: list.depth });
    }
    const entry = discovery.offer(url, list.depth, { skipReason, isNewPage: mode === "recrawl" });
    if (entry?.state !== "queued") return false;
    if (mode === "recrawl") return !wasQueued;
    if (!isRanked(entry)) return false;
    urls.rank(entry, { queue: QUEUES.records, priority: 1, evidence: entry.evidence });
    // With a topic, a match says more of a URL than its being queued did.
    return !wasQueued || plan.topics.length > 0;
  }
}
