import type { Plan } from "../../../core/config/plan.ts";
import { type CrawlUrl, isSeed, isTopicQueue } from "../../../core/frontier/crawl_url.ts";
import type { TopicShares } from "../../../core/frontier/topic_shares.ts";
import { TrapDetector } from "../../../core/frontier/trap_detector.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import { renewedSignals } from "../../../core/rights/signals.ts";
import { isTdmrepUrl } from "../../../core/rights/tdmrep.ts";
import type { StoredPage } from "../../../core/store/pages.ts";
import type { Store } from "../../../core/store/store.ts";
import type { OutcomeOf } from "../../messages.ts";
import type { Discovery } from "../discovery/links.ts";
import type { Redirects } from "../discovery/redirects.ts";
import type { Seeds } from "../discovery/seeds.ts";
import type { Sitemaps } from "../discovery/sitemaps.ts";
import type { FormJob } from "../forms/form_job.ts";
import type { SiteFilesJob } from "../jobs/site_files.ts";
import type { PageHistory } from "../recrawl/history.ts";
import type { Outages } from "../scheduling/outages.ts";
import { meansGone, type RetryPolicy } from "./retries.ts";
import type { UserVerdicts } from "./user_verdicts.ts";
import type { ValidOutcome, ValidPage } from "./validate.ts";

interface Dependencies {
  store: Pick<Store, "pages" | "forms" | "queries" | "starts" | "repeats" | "settings" | "rights">;
  plan: Pick<Plan, "topics" | "goal">;
  topicShares: TopicShares;
  urls: UrlStates;
  outages: Outages;
  discovery: Discovery;
  seeds: Seeds;
  sitemaps: Sitemaps;
  redirects: Redirects;
  verdicts: UserVerdicts;
  history: PageHistory;
  retryPolicy: RetryPolicy;
  siteFiles: Pick<SiteFilesJob, "want">;
  forms: Pick<FormJob, "record"> | undefined;
  keepsAll: boolean;
}

/** Applies the outcome of each leased URL: stores the page, follows its links, or handles its failure. */
export class ResultRecorder {
  readonly #traps: TrapDetector;

  constructor(private readonly deps: Dependencies) {
    this.#traps = new TrapDetector(deps.store.repeats);
  }

  record(entry: CrawlUrl, outcome: ValidOutcome): void {
    // Another URL's redirect may have fetched the page in the meantime.
    if (entry.state !== "leased") return;
    this.#apply(entry, outcome);
    if (entry.state !== "leased" && entry.state !== "queued") this.#traps.finish(entry.url);
  }

  #apply(entry: CrawlUrl, outcome: ValidOutcome): void {
    const { urls, outages, sitemaps, redirects, retryPolicy } = this.deps;
    if (outcome.type !== "deferred" && outcome.type !== "unreachable") outages.clear(entry.origin);
    if (entry.kind === "list" && isTdmrepUrl(entry.url) && this.#recordTdmRules(entry, outcome)) return;
    switch (outcome.type) {
      case "page":
        if (entry.kind === "query") return this.#recordResults(entry, outcome);
        return entry.kind === "example" ? this.#recordExample(entry, outcome) : this.#recordPage(entry, outcome);
      case "unchanged":
        return this.#recordUnchanged(entry, outcome);
      case "list":
        urls.complete(entry, true);
        return sitemaps.read(entry, outcome);
      case "redirect":
        return redirects.follow(entry, outcome);
      case "failure":
        if (isSeed(entry) && ["http-status", "not-found"].includes(outcome.reason)) sitemaps.discover(entry.origin);
        if (outcome.requested) this.#recordYield(entry.queue, false);
        return retryPolicy.onFailure(entry, outcome);
      case "unreachable":
        return retryPolicy.onUnreachable(entry, outcome);
      case "deferred":
        return urls.release(entry, { requested: outcome.needsBrowser ?? false });
    }
  }

  /** Returns false for an outcome that does not tell whether the site has rules, so that the stored ones stay. */
  #recordTdmRules(entry: CrawlUrl, outcome: ValidOutcome): boolean {
    const { store, urls } = this.deps;
    const hasNone = outcome.type === "redirect" || (outcome.type === "failure" && meansGone(outcome));
    const rules = outcome.type === "list" ? outcome.tdmRules ?? [] : hasNone ? [] : undefined;
    if (!rules) return false;
    store.rights.setTdmRules(entry.origin, rules);
    if (rules.length) urls.complete(entry);
    else urls.fail(entry, "not-found", "the site has no rules", { requested: true });
    return true;
  }

  #recordExample(entry: CrawlUrl, { summary, links }: ValidPage): void {
    const { urls, store } = this.deps;
    const followed = Uint8Array.from(links, (link) => Number(!link.nofollow));
    urls.complete(entry);
    store.pages.addExample({ entry, summary, followed }, store.starts.labelOf(entry.url)!);
  }

  /** A list of results is a page of the collection only if its rows are records. Its links are the form's business. */
  #recordResults(query: CrawlUrl, fetched: ValidPage): void {
    const { urls, forms, verdicts, store, siteFiles } = this.deps;
    urls.complete(query);
    const holdsRecords = forms?.record(query, fetched.summary) && fetched.details;
    const entry = holdsRecords && urls.keepResults(query, fetched.summary.url);
    if (!entry || store.pages.find(entry.id)) return;
    this.#recordNewPage(entry, { ...verdicts.apply(fetched, false), links: [] }, entry.url);
    store.queries.keepList(entry.url);
    store.rights.setSignals(entry, () => fetched.summary.signals ?? {});
    siteFiles.want(entry.origin);
  }

  #recordUnchanged(entry: CrawlUrl, outcome: OutcomeOf<"unchanged">): void {
    const { store, urls, history, retryPolicy } = this.deps;
    const page = store.pages.find(entry.id);
    if (!page) return retryPolicy.giveUp(entry, "unreadable", "the agent called a page unchanged that is not stored");
    urls.complete(entry);
    history.unchanged(page, outcome);
    const { signals = {}, hasAllHeaders = false } = outcome;
    store.rights.setSignals(entry, (stored) => renewedSignals(stored, signals, hasAllHeaders));
    if (page.hasContent) this.deps.siteFiles.want(entry.origin);
  }

  #recordPage(requested: CrawlUrl, fetched: ValidPage): void {
    const { store, verdicts } = this.deps;
    const { queue } = requested;
    const { entry, wasDue } = this.#complete(requested, fetched.summary.url);
    const before = store.pages.find(entry.id);
    // A redirect that merely ends at a stored page does not count as a revisit.
    if (before && !wasDue && !before.gone) return;
    const page = verdicts.apply(fetched, before?.hasContent ?? false);
    this.#recordYield(queue, page.summary.topics.length > 0);
    const isFilled = before?.shell && (page.summary.rendered || page.summary.bodyHash === before.bodyHash);
    if (isFilled) this.#recordFilledShell(entry, page, before);
    else if (before) this.#recordNewVersion(entry, page, before);
    else this.#recordNewPage(entry, page, requested.url);
    store.forms.add(entry, page.summary.forms);
    store.rights.setSignals(entry, () => page.summary.signals ?? {});
    if (page.details) this.deps.siteFiles.want(entry.origin);
  }

  /** A relevant page is not what a crawl for forms is after, so its topics keep equal shares. */
  #recordYield(queue: number, isRelevant: boolean): void {
    const { store, plan, topicShares } = this.deps;
    if (!isTopicQueue(queue) || plan.topics.length < 2 || plan.goal === "forms") return;
    topicShares.record(queue, isRelevant);
    store.settings.set("topicShares", topicShares.accounts);
  }

  #recordNewPage(entry: CrawlUrl, { summary, links, details }: ValidPage, requestedUrl: string): void {
    const { store, discovery, seeds, sitemaps, history, keepsAll } = this.deps;
    const isTrap = this.#traps.observe(requestedUrl, summary, () => discovery.unseen(entry, links));
    const followed = discovery.follow(entry, summary, links, isTrap);
    const page = { entry, summary, details, followed };
    store.pages.add(page, keepsAll);
    history.appeared(page);
    sitemaps.addFeeds(entry, summary.feeds);
    if (!isSeed(entry)) return;
    sitemaps.discover(entry.origin);
    const leadsOn = followed.includes(1) || (this.deps.forms && summary.forms.length > 0);
    if (!leadsOn) seeds.warnOfDeadEnd(entry, links);
  }

  /** A shell's rendering is the first sight of the page, and no change of it. */
  #recordFilledShell(entry: CrawlUrl, { summary, links, details }: ValidPage, shell: StoredPage): void {
    const { store, discovery, sitemaps, history, keepsAll } = this.deps;
    const followed = discovery.follow(entry, summary, links);
    store.pages.replace(shell, { entry, summary, details, followed }, keepsAll);
    if (summary.scores.length) history.rewritten.add(entry.id);
    sitemaps.addFeeds(entry, summary.feeds);
  }

  #recordNewVersion(entry: CrawlUrl, { summary, links, details }: ValidPage, before: StoredPage): void {
    const { followed, hasNewLinks } = this.deps.discovery.followAgain(entry, links);
    this.deps.history.changed(before, { entry, summary, details, followed }, hasNewLinks);
  }

  /** Returns the entry of `url`, where the agent's redirects ended, and whether that URL was due to be fetched. */
  #complete(requested: CrawlUrl, url: string): { entry: CrawlUrl; wasDue: boolean } {
    const { urls, discovery, seeds, history } = this.deps;
    if (url === requested.url) {
      urls.complete(requested);
      return { entry: requested, wasDue: true };
    }
    history.gone(requested, `It has moved to ${url}`);
    const completed = urls.completeAt(requested, url);
    if (isSeed(requested)) seeds.promote(completed.entry);
    else discovery.lowerDepth(completed.entry, requested.depth);
    return completed;
  }
}
