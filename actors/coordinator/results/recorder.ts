import type { CrawlUrl } from "../../../core/frontier/crawl_url.ts";
import { TrapDetector } from "../../../core/frontier/trap_detector.ts";
import type { StoredPage } from "../../../core/store/pages.ts";
import type { PageHistory } from "../recrawl/history.ts";
import type { ValidOutcome, ValidPage } from "./validate.ts";
import type { Discovery } from "../discovery/links.ts";
import type { Ledger } from "../ledger.ts";
import type { Sitemaps } from "../discovery/sitemaps.ts";
import { withUserVerdict } from "./user_verdict.ts";
import { takeRedirect } from "../discovery/redirects.ts";
import type { RetryPolicy } from "./retries.ts";

interface Parts {
  discovery: Discovery;
  sitemaps: Sitemaps;
  retryPolicy: RetryPolicy;
  pageHistory: PageHistory;
}

const DONE = { state: "done", reason: null, detail: null } as const;

/** Applies what became of each leased URL. */
export class ResultRecorder {
  readonly #traps: TrapDetector;

  constructor(private readonly ledger: Ledger, private readonly parts: Parts) {
    this.#traps = new TrapDetector(ledger.store.repeats);
  }

  take(entry: CrawlUrl, outcome: ValidOutcome): void {
    const { budget, outages, store } = this.ledger;
    const { sitemaps, retryPolicy, pageHistory } = this.parts;
    // Another URL's redirect may have brought the page in the meantime.
    if (entry.state !== "leased") return;
    if (outcome.type !== "deferred" && outcome.type !== "unreachable") outages.clear(entry.origin);
    switch (outcome.type) {
      case "page":
        return entry.kind === "example" ? this.#takeExample(entry, outcome) : this.#takePage(entry, outcome);
      case "unchanged": {
        const page = store.pages.find(entry.id);
        if (!page) {
          return retryPolicy.giveUp(entry, "unreadable", "the agent called a page unchanged that is not stored");
        }
        budget.settle(entry, DONE);
        return pageHistory.unchanged(page, outcome);
      }
      case "list":
        budget.settle(entry, { ...DONE, guessed: 0 });
        return sitemaps.read(entry, outcome);
      case "redirect":
        return takeRedirect(entry, outcome, this.ledger, this.parts);
      case "failure":
        if (entry.depth === 0 && entry.kind === "page" && outcome.reason === "http-status") {
          sitemaps.explore(entry.origin);
        }
        return retryPolicy.takeFailure(entry, outcome);
      case "unreachable":
        return retryPolicy.takeUnreachable(entry, outcome);
      case "deferred":
        return budget.refund(entry, { state: "queued" });
    }
  }

  #takeExample(entry: CrawlUrl, { summary, links }: ValidPage): void {
    const { budget, store } = this.ledger;
    const followed = Uint8Array.from(links, (link) => Number(!link.nofollow));
    budget.settle(entry, DONE);
    store.pages.addExample({ entry, summary, followed }, store.starts.labelOf(entry.url)!);
  }

  #takePage(requested: CrawlUrl, shipped: ValidPage): void {
    const { entry, wasDue } = this.#arrive(requested, shipped.summary.url);
    const before = this.ledger.store.pages.find(entry.id);
    // A redirect that merely ends at a stored page is no visit to it.
    if (before && !wasDue && !before.gone) return;
    const page = withUserVerdict(shipped, this.ledger, before?.hasContent ?? false);
    if (before) this.#takeNewVersion(entry, page, before);
    else this.#takeNewPage(entry, page);
    this.ledger.store.forms.add(entry, page.summary.forms);
  }

  #takeNewPage(entry: CrawlUrl, { summary, links, details }: ValidPage): void {
    const { store, plan, notices, urlFilter, keepsAll } = this.ledger;
    const { discovery, sitemaps, pageHistory } = this.parts;
    const followed = discovery.follow(entry, summary, links, this.#traps.observe(entry.url, summary.fingerprint.gist));
    const page = { entry, summary, details, followed };
    store.pages.add(page, keepsAll);
    pageHistory.appeared(page);
    sitemaps.addFeeds(entry, summary.feeds);
    if (entry.depth > 0) return;
    sitemaps.explore(entry.origin);
    if (plan.maxDepth !== 0 && !followed.includes(1)) {
      notices.deadEndSeed(entry.url, links, (u) => urlFilter.inScope(u));
    }
  }

  #takeNewVersion(entry: CrawlUrl, { summary, links, details }: ValidPage, before: StoredPage): void {
    const { followed, hasNews } = this.parts.discovery.followAgain(entry, links);
    this.parts.pageHistory.changed(before, { entry, summary, details, followed }, hasNews);
  }

  /** Ends the lease. Returns the entry of the URL at which the redirects ended, and whether it was to be fetched. */
  #arrive(requested: CrawlUrl, url: string): { entry: CrawlUrl; wasDue: boolean } {
    const { budget, frontier } = this.ledger;
    if (url === requested.url) {
      budget.settle(requested, DONE);
      return { entry: requested, wasDue: true };
    }
    budget.settle(requested, { state: "redirected", detail: url });
    this.parts.pageHistory.gone(requested, `It has moved to ${url}`);
    const { depth, evidence, queue } = requested;
    const known = frontier.find(url);
    if (!known) return { entry: frontier.add(url, "page", { ...DONE, depth, evidence, queue }), wasDue: false };
    const wasDue = known.state === "queued" || known.state === "leased";
    frontier.update(known, { ...DONE, depth: Math.min(depth, known.depth), queue });
    return { entry: known, wasDue };
  }
}
