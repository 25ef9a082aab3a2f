import type { Reason } from "../fetch_error.ts";
import type { Budget } from "./budget.ts";
import { type CrawlUrl, isFree, QUEUES } from "./crawl_url.ts";
import type { Frontier, UrlChanges } from "./frontier.ts";

/** Whether a leased URL was, or may have been, requested. One that surely was not is refunded. */
interface LeaseEnd {
  requested: boolean;
}

/** What a redirect's target takes over from the URL that led to it. */
export type RedirectSource = Pick<CrawlUrl, "kind" | "depth" | "queue" | "priority" | "evidence" | "guessed">;

const DONE = { state: "done", reason: null, detail: null } as const;
const QUEUED_AFRESH = { state: "queued", tries: 0, reason: null, detail: null } as const;

/**
 * The only writer of a URL's state and of the budget, with one method for each transition. A URL is charged when it is
 * leased, before any request, and only once unless it is refetched. That keeps `--max-pages` exact.
 */
export class UrlStates {
  constructor(private readonly frontier: Frontier, private readonly budget: Budget) {}

  /** Records a page's URL that the crawl has not seen: as queued, or as filtered out for `reason`. */
  discover(url: string, depth: number, queue: number, reason?: Reason): CrawlUrl {
    return this.frontier.add(url, "page", reason ? { depth, ...filteredOut(reason) } : { depth, queue });
  }

  /** Queues a sitemap or feed that the crawl has not seen. */
  discoverList(url: string, fields: Pick<CrawlUrl, "queue" | "hops" | "guessed">): void {
    this.frontier.add(url, "list", fields);
  }

  /** Queues a list that the crawl has seen before. */
  requeueList(entry: CrawlUrl, queue: number): void {
    this.frontier.update(entry, { ...QUEUED_AFRESH, queue });
  }

  /** Makes a page a seed, at depth 0. Unless it is fetched or being fetched, it is queued, even if it has failed. */
  seed(url: string, schemeGuessed: boolean): CrawlUrl {
    const entry = this.frontier.find(url) ?? this.frontier.add(url, "page", {});
    const isDue = entry.state === "queued" || entry.state === "skipped" || entry.state === "failed";
    const queue = isFree(entry.queue) ? QUEUES.paid : QUEUES.seeds;
    const queued = { ...QUEUED_AFRESH, queue, priority: 0, guessed: Number(schemeGuessed) };
    this.frontier.update(entry, { depth: 0, ...isDue && queued });
    return entry;
  }

  /** Queues a page to learn from, free of charge, unless it is being fetched. */
  example(url: string, schemeGuessed: boolean): void {
    const entry = this.frontier.find(url, "example");
    if (!entry) this.frontier.add(url, "example", { queue: QUEUES.paid, guessed: Number(schemeGuessed) });
    else if (entry.state !== "leased") this.frontier.update(entry, QUEUED_AFRESH);
  }

  /** Takes an example back. If it is being fetched, its result is ignored. */
  withdrawExample(entry: CrawlUrl): void {
    this.frontier.update(entry, { state: "skipped", reason: null, detail: null });
  }

  /** Queues a page of a form's results, also if it was fetched before. One that is charged already stays as it is. */
  query(url: string, depth: number, queue: number): void {
    const entry = this.frontier.find(url, "query");
    const isCharged = entry?.state === "leased" || (entry?.state === "queued" && entry.queue === QUEUES.paid);
    if (!entry) this.frontier.add(url, "query", { depth, queue });
    else if (!isCharged) this.frontier.update(entry, { ...QUEUED_AFRESH, queue, hops: 0 });
  }

  /** Records a fetched page of results as a page at `url`. Gives nothing if the crawl has that page, or is fetching it. */
  keepResults({ depth }: CrawlUrl, url: string): CrawlUrl | undefined {
    const entry = this.frontier.find(url) ?? this.frontier.add(url, "page", { depth });
    if (entry.state === "done" || entry.state === "leased") return undefined;
    this.frontier.update(entry, { ...DONE, queue: QUEUES.paid });
    return entry;
  }

  /** Filters out a URL that has not been fetched. */
  skip(entry: CrawlUrl, reason: Reason): void {
    this.frontier.update(entry, filteredOut(reason));
  }

  /** Queues a URL that was filtered out or has failed. */
  requeue(entry: CrawlUrl): void {
    this.frontier.update(entry, { ...QUEUED_AFRESH, hops: 0 });
  }

  /** Records a shorter path from a seed. */
  lowerDepth(entry: CrawlUrl, depth: number): void {
    if (depth < entry.depth) this.frontier.update(entry, { depth });
  }

  /** Sets a queued URL's place in the order of fetching. */
  rank(entry: CrawlUrl, rank: Pick<CrawlUrl, "queue" | "priority" | "evidence">): void {
    const isSame = rank.priority === entry.priority && rank.queue === entry.queue && rank.evidence === entry.evidence;
    if (!isSame) this.frontier.update(entry, rank);
  }

  /** Takes a URL off its queue for an agent, and charges it. */
  lease(entry: CrawlUrl): void {
    this.budget.charge(entry, 1);
    this.frontier.update(entry, { state: "leased" });
  }

  /** Puts a leased URL back in a queue. It does nothing if another URL's redirect has fetched the page meanwhile. */
  release(entry: CrawlUrl, end: LeaseEnd): void {
    if (entry.state === "leased") this.#endLease(entry, end, { state: "queued" });
  }

  /** Counts a failure that will be retried. The URL stays leased until `release`, so a restart queues it again. */
  retry(entry: CrawlUrl): void {
    this.frontier.update(entry, { tries: entry.tries + 1 });
  }

  /** Marks a leased URL as fetched. A guessed sitemap has then proved to exist. */
  complete(entry: CrawlUrl, isList: boolean = false): void {
    this.#endLease(entry, { requested: true }, { ...DONE, ...isList && { guessed: 0 } });
  }

  /**
   * Marks a leased URL as redirected, and `url`, where the agent's redirects ended, as fetched. Returns the
   * latter, and whether it was waiting to be fetched itself.
   */
  completeAt(entry: CrawlUrl, url: string): { entry: CrawlUrl; wasDue: boolean } {
    this.#endLease(entry, { requested: true }, { state: "redirected", detail: url });
    const { depth, evidence, queue } = entry;
    const target = this.frontier.find(url) ?? this.frontier.add(url, "page", { depth, evidence });
    const wasDue = target.state === "queued" || target.state === "leased";
    this.frontier.update(target, { ...DONE, queue });
    return { entry: target, wasDue };
  }

  /** Marks a leased URL as redirected. The caller sees to it that the target is queued. */
  redirect(entry: CrawlUrl, url: string): void {
    this.#endLease(entry, { requested: true }, { state: "redirected", detail: url });
  }

  /** Queues a redirect's target free of charge, unless it is fetched or has failed. */
  queueTarget(source: RedirectSource, url: string, hops: number): CrawlUrl {
    const { kind, depth, queue, priority, evidence, guessed } = source;
    const target = this.frontier.find(url, kind) ??
      this.frontier.add(url, kind, { depth, evidence, guessed: kind === "list" ? guessed : 0 });
    // A URL that has redirected before is asked again: it may answer now that a cookie is set, or be part of a loop.
    if (target.state === "queued" || target.state === "skipped" || target.state === "redirected") {
      this.frontier.update(target, { state: "queued", queue, priority, hops, reason: null, detail: null });
    }
    return target;
  }

  /** Refunds a leased URL whose scheme Godwit guessed wrongly. The caller queues the http form. */
  replaceGuess(entry: CrawlUrl): void {
    this.#endLease(entry, { requested: false }, { state: "redirected", detail: "tried again over http" });
  }

  /** Gives a URL up. A sitemap whose URL was only guessed is not listed among the failures. */
  fail(entry: CrawlUrl, reason: Reason, detail: string, end: LeaseEnd): void {
    const state = entry.kind === "list" && entry.guessed ? "skipped" : "failed";
    this.#endLease(entry, end, { state, reason, detail });
  }

  /** Gives up a queued seed whose site is down. Nothing was charged for the tries. */
  failUnreachable(entry: CrawlUrl, detail: string): void {
    this.frontier.update(entry, { state: "failed", reason: "site-down", detail });
  }

  /** Makes a seed an ordinary URL. Unless it has been fetched, it never will be. */
  unseed(entry: CrawlUrl): void {
    const isFetched = entry.state === "done" || entry.state === "redirected";
    this.frontier.update(entry, { depth: 1, ...!isFetched && { ...filteredOut("removed"), detail: null } });
  }

  /** Queues a URL in the current recrawl round, free of charge. */
  revisit(entry: CrawlUrl): void {
    const hops = entry.kind === "page" ? 0 : entry.hops;
    // A round may leave a site after its first few pages have failed, so those must not be the same in each round.
    const priority = entry.state === "failed" ? -Math.random() : 0;
    this.frontier.update(entry, { ...QUEUED_AFRESH, queue: QUEUES.revisits, priority, hops });
  }

  /** Takes a URL out of a recrawl round that is over. A new page waits for a later round. */
  cancelRevisit(entry: CrawlUrl, isNewPage: boolean): void {
    this.frontier.update(entry, isNewPage ? { ...QUEUED_AFRESH, queue: QUEUES.newPages } : DONE);
  }

  /** Queues a fetched page again, to get the content that was not stored. That is charged like a new URL. */
  refetch(entry: CrawlUrl): void {
    this.frontier.update(entry, { ...QUEUED_AFRESH, queue: QUEUES.refetches });
  }

  /** Queues a fetched page that the user has marked relevant, for its content. That is free, as an example is. */
  refetchMarked(entry: CrawlUrl): void {
    if (entry.state !== "leased") this.frontier.update(entry, { ...QUEUED_AFRESH, queue: QUEUES.paid, hops: 0 });
  }

  /** Queues a shell again, to be rendered. It has been charged already. */
  requeueShell(entry: CrawlUrl): void {
    this.frontier.update(entry, { ...QUEUED_AFRESH, queue: QUEUES.paid, hops: 0 });
  }

  /** A URL that stays charged moves to the paid queue, so that it is free if it is ever queued again. */
  #endLease(entry: CrawlUrl, { requested }: LeaseEnd, changes: UrlChanges): void {
    if (!requested) this.budget.charge(entry, -1);
    this.frontier.update(entry, { ...changes, ...requested && !isFree(entry.queue) && { queue: QUEUES.paid } });
  }
}

/** Most reasons are the user's own choice. The others are listed among the failures. */
function filteredOut(reason: Reason): UrlChanges {
  return { state: reason === "trap" || reason === "url-too-long" ? "failed" : "skipped", reason };
}
