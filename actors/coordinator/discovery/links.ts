import type { Plan } from "../../../core/config/plan.ts";
import type { Reason } from "../../../core/fetch_error.ts";
import { type CrawlUrl, isSeed, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { UrlFilter } from "../../../core/frontier/url_filter.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import type { Link } from "../../../core/html/page.ts";
import { type PageSummary, unpackLinks } from "../../../core/page_summary.ts";
import type { Store } from "../../../core/store/store.ts";
import { isLogoutAnchor } from "../../../core/url/session.ts";
import { normalizeWithRoute } from "../../../core/url/routes.ts";
import { siteOf } from "../../../core/url/site.ts";
import type { Visit } from "../../../ml/contracts.ts";
import type { RunMode } from "../run_config.ts";
import type { Router } from "../shards/router.ts";
import type { LinkRanking } from "./ranking.ts";

interface Dependencies {
  store: Pick<Store, "counters" | "summaries">;
  plan: Pick<Plan, "robotsTags" | "maxDepth">;
  frontier: ReadonlyFrontier;
  urls: UrlStates;
  urlFilter: UrlFilter;
  ranking: LinkRanking;
  /** Only in a crawl in shards. */
  router?: Router;
  mode: RunMode;
}

interface OfferOptions {
  /** A reason to skip the URL that the URL itself does not show. */
  skipReason?: Reason;
  /** An unseen URL is a new page of a recrawl, and so waits for a round and not for the crawl's budget. */
  isNewPage?: boolean;
}

/** A URL that the crawl may follow: its entry, or `elsewhere` if another shard owns it and has yet to be told. */
type Target = CrawlUrl | "elsewhere" | undefined;

/** Filters the URLs that the crawl comes across, and puts them into the frontier. */
export class Discovery {
  /** True in a recrawl of a crawl that had nothing left to fetch. Every unseen URL is then a new page. */
  readonly unseenUrlsAreNew: boolean;
  /** Site → its origins that have URLs skipped as out of scope. It is loaded when first needed. */
  #outOfScope: Map<string, Set<string>> | undefined;

  constructor(private readonly deps: Dependencies) {
    this.unseenUrlsAreNew = deps.mode === "recrawl" && deps.store.counters.queuedPages === 0;
  }

  /** Queues and ranks a new page's links. Returns a byte for each: 1 if the crawl may follow it. */
  follow(page: CrawlUrl, summary: PageSummary, links: Link[], isTrap?: (url: string) => boolean): Uint8Array {
    const isNewPage = this.unseenUrlsAreNew;
    const targets = links.map((link) =>
      this.#admit(link.url, page.depth + 1, { skipReason: this.#reasonToSkip(link, isTrap), isNewPage })
    );
    const followedLinks = links.filter((_, index) => targets[index]);
    const visit = this.deps.ranking.observe(page, summary, followedLinks);
    this.#addLinks(visit, targets.filter(Boolean), page.depth + 1);
    return followedMask(targets);
  }

  /** Queues and ranks those links of another shard's page that have the given indexes. */
  followFromShard(visit: Visit, indexes: number[], depth: number): void {
    const { ranking } = this.deps;
    const targets = new Array<Target>(visit.links.length);
    for (const index of indexes) targets[index] = this.#admit(visit.links[index].url, depth, {});
    ranking.observeLinks({ ...visit, links: indexes.map((index) => visit.links[index]) });
    this.#addLinks(visit, targets, depth);
  }

  /** The URLs that a new page's links would add to the frontier. */
  unseen(page: CrawlUrl, links: Link[]): string[] {
    const { frontier, urlFilter, router } = this.deps;
    return links.filter((link) =>
      !router?.hasSent(link.url, Infinity) && !frontier.find(link.url) && !this.#reasonToSkip(link) &&
      !urlFilter.reasonToSkip(link.url, page.depth + 1)
    ).map(({ url }) => url);
  }

  /** Queues the links of a page's newer version. The strategy has seen that page already. */
  followAgain(page: CrawlUrl, links: Link[]): { followed: Uint8Array; hasNewLinks: boolean } {
    const { frontier: { lastId }, mode } = this.deps;
    const targets = this.#offerLinks(links, page.depth + 1, mode === "recrawl");
    const hasNewLinks = targets.some((target) => typeof target === "object" && target.id > lastId);
    return { followed: followedMask(targets), hasNewLinks };
  }

  /** Queues a URL without evidence from a link, as from a sitemap. Returns its entry if it may be fetched here. */
  offer(url: string, depth: number, options: OfferOptions = {}): CrawlUrl | undefined {
    const target = this.#offer(url, depth, options);
    return target === "elsewhere" ? undefined : target;
  }

  /** Queues the links of a list that describes them, as an llms.txt does, and ranks them by their words. */
  offerListed(list: CrawlUrl, links: Link[], isNewPage: boolean): void {
    const targets = links.map((link) => this.#admit(link.url, 1, { skipReason: this.#reasonToSkip(link), isNewPage }));
    const admitted = links.filter((_, index) => targets[index]);
    this.#addLinks(this.deps.ranking.visitOfList(list, admitted), targets.filter(Boolean), 1);
  }

  /** Records a shorter path to a URL. If its page is fetched, that may bring its links within `--max-depth`. */
  lowerDepth(entry: CrawlUrl, depth: number): void {
    const { urls, plan, store } = this.deps;
    if (depth >= entry.depth) return;
    urls.lowerDepth(entry, depth);
    if (plan.maxDepth === undefined) return;
    if (depth > 0 && entry.state === "redirected" && entry.kind === "page") this.offer(entry.detail!, depth);
    const summary = entry.state === "done" && store.summaries.of(entry);
    if (summary) this.#offerLinks(unpackLinks(summary.links), depth + 1, false);
  }

  /** Brings an origin's site into scope, and queues its URLs that were skipped. */
  addSite(origin: string): void {
    const { urlFilter, frontier } = this.deps;
    const site = siteOf(`${origin}/`);
    urlFilter.addSite(origin);
    if (!this.#outOfScope) {
      this.#outOfScope = new Map();
      for (const origin of frontier.originsOutOfScope()) this.#noteOutOfScope(origin);
    }
    const origins = this.#outOfScope.get(site) ?? [];
    this.#outOfScope.delete(site);
    for (const origin of origins) frontier.skippedOn(origin).forEach((entry) => this.refilter(entry));
  }

  /** Applies the filter to a queued or skipped URL again, after the filter has changed. */
  refilter(entry: CrawlUrl): void {
    const { urlFilter, urls, plan } = this.deps;
    if (entry.kind !== "page" || isSeed(entry) || (entry.reason === "nofollow" && plan.robotsTags)) return;
    if (entry.state === "skipped") return void this.offer(entry.url, entry.depth);
    const reason = urlFilter.reasonToSkip(entry.url, entry.depth);
    if (reason) urls.skip(entry, reason);
    if (reason === "out-of-scope") this.#noteOutOfScope(entry.origin);
  }

  /** `targets` holds the URL of each of the visit's links, in the same order. */
  #addLinks(visit: Visit, targets: Target[], depth: number): void {
    const elsewhere: number[] = [];
    targets.forEach((target, index) => {
      if (target === "elsewhere") elsewhere.push(index);
      else if (target) this.deps.ranking.addLink(target, visit, index);
    });
    if (elsewhere.length) this.deps.router!.sendLinks(visit, elsewhere, depth);
  }

  #offer(url: string, depth: number, options: OfferOptions): Target {
    const target = this.#admit(url, depth, options);
    if (target === "elsewhere") this.deps.router!.sendUrl(url, depth);
    else if (target) this.deps.ranking.rank(target);
    return target;
  }

  #offerLinks(links: Link[], depth: number, isNewPage: boolean): Target[] {
    return links.map((link) => this.#offer(link.url, depth, { skipReason: this.#reasonToSkip(link), isNewPage }));
  }

  #reasonToSkip(link: Link, isTrap?: (url: string) => boolean): Reason | undefined {
    if (this.deps.urlFilter.carriesSession(link.url) && isLogoutAnchor(link.anchor)) return "logout";
    if (link.nofollow && this.deps.plan.robotsTags) return "nofollow";
    if (isTrap?.(link.url)) return "trap";
  }

  /** Every discovered URL enters here. Returns nothing unless the crawl may follow it, or already has. */
  #admit(url: string, depth: number, { skipReason, isNewPage }: OfferOptions): Target {
    const { frontier, urls, urlFilter, router } = this.deps;
    if (router?.isForeign(url)) return this.#admitForeign(router, url, depth, skipReason);
    const known = frontier.find(url);
    if (known?.reason === "removed") return undefined;
    // One link's words may show what the URL does not, and what other links to it do not.
    if (known?.reason === "logout" && urlFilter.carriesSession(url)) return undefined;
    if (known?.state === "queued" && skipReason === "logout" && !isSeed(known)) urls.skip(known, skipReason);
    if (known && known.state !== "skipped" && known.reason !== "trap") {
      if (skipReason) return undefined;
      this.lowerDepth(known, depth);
      return known;
    }
    // A remote agent is not trusted to have normalised the URL.
    if (!known && normalizeWithRoute(url) !== url) return undefined;
    const reason = skipReason === "logout"
      ? skipReason
      : urlFilter.reasonToSkip(url, Math.min(depth, known?.depth ?? depth)) ?? skipReason;
    const entry = known ?? urls.discover(url, depth, isNewPage ? QUEUES.newPages : 0, reason);
    // A nofollow link says nothing about a URL that another link has led to.
    if (known && reason !== "nofollow") {
      urls.lowerDepth(known, depth);
      if (!reason) urls.requeue(known);
      else if (reason !== known.reason) urls.skip(known, reason);
    }
    if (reason === "out-of-scope") this.#noteOutOfScope(entry.origin);
    return reason ? undefined : entry;
  }

  /** The owner also gets the URLs that are to be skipped, since a later change of the filter may queue them. */
  #admitForeign(router: Router, url: string, depth: number, skipReason: Reason | undefined): Target {
    if (!skipReason && router.hasSent(url, depth)) return "elsewhere";
    const reason = skipReason ?? this.deps.urlFilter.reasonToSkip(url, depth);
    if (!reason) return "elsewhere";
    router.sendUrl(url, depth, skipReason, reason);
  }

  #noteOutOfScope(origin: string): void {
    if (!this.#outOfScope) return;
    const site = siteOf(`${origin}/`);
    this.#outOfScope.set(site, (this.#outOfScope.get(site) ?? new Set<string>()).add(origin));
  }
}

function followedMask(targets: Target[]): Uint8Array {
  return Uint8Array.from(targets, (target) => Number(target !== undefined));
}
