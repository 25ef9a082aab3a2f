import type { Plan } from "../../../core/config/plan.ts";
import { type Reason, REASONS } from "../../../core/fetch_error.ts";
import { type CrawlUrl, isSeed } from "../../../core/frontier/crawl_url.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import { hidesRules, isTdmrepUrl } from "../../../core/rights/tdmrep.ts";
import type { Store } from "../../../core/store/store.ts";
import { now } from "../../../core/util/clock.ts";
import type { OutcomeOf } from "../../messages.ts";
import { NO_HTTPS, retriesFor, retryDelayMs } from "../../retry_rules.ts";
import type { Seeds } from "../discovery/seeds.ts";
import type { Notices } from "../notices.ts";
import type { PageHistory } from "../recrawl/history.ts";
import type { Outages } from "../scheduling/outages.ts";

interface Dependencies {
  store: Pick<Store, "pages">;
  plan: Pick<Plan, "retries">;
  urls: UrlStates;
  outages: Outages;
  seeds: Seeds;
  history: PageHistory;
  notices: Notices;
}

/** Whether a failure says that the page no longer exists. */
export function meansGone({ reason, status }: OutcomeOf<"failure">): boolean {
  return reason === "not-found" || (reason === "http-status" && (status === 404 || status === 410));
}

/** A URL that is backing off before its next try. */
interface WaitingUrl {
  entry: CrawlUrl;
  until: number;
  /** What went wrong. */
  detail: string;
}

/** Decides what happens to a URL that gave no page: wait, try again, or give up. */
export class RetryPolicy {
  #waiting: WaitingUrl[] = [];

  constructor(private readonly deps: Dependencies) {}

  get waiting(): readonly WaitingUrl[] {
    return this.#waiting;
  }

  willRetry(entry: CrawlUrl, failure: OutcomeOf<"failure">): boolean {
    return entry.tries < this.#retriesFor(entry, failure);
  }

  onFailure(entry: CrawlUrl, failure: OutcomeOf<"failure">): void {
    const { reason, detail, requested } = failure;
    if (this.#isWrongGuess(entry, reason)) return this.#fallBackToHttp(entry);
    if (this.willRetry(entry, failure)) {
      this.#waiting.push({ entry, until: now() + retryDelayMs(entry.tries), detail });
      return this.deps.urls.retry(entry);
    }
    const answer = reason === "not-found" ? `with a not-found page: ${detail}` : detail;
    if (meansGone(failure)) this.deps.history.gone(entry, `It answers ${answer}.`);
    this.giveUp(entry, reason, detail, requested);
  }

  /** Handles a URL that was not requested, since its origin's robots.txt could not be read. */
  onUnreachable(entry: CrawlUrl, { reason, detail }: OutcomeOf<"unreachable">): void {
    const { plan, urls, outages, notices } = this.deps;
    if (this.#isWrongGuess(entry, reason)) return this.#fallBackToHttp(entry);
    if (isSeed(entry) && !outages.of(entry.origin)) {
      const notice = `Cannot read the robots.txt of ${entry.origin} (${detail}). Its pages wait until it answers.`;
      notices.say("outage", notice);
    }
    outages.record(entry.origin, reason, detail);
    // Pages wait for as long as it takes. Examples and sitemaps get only the usual retries.
    if (entry.kind !== "page") {
      if (entry.tries >= plan.retries) return this.giveUp(entry, reason, detail);
      urls.retry(entry);
    }
    urls.release(entry, { requested: false });
  }

  /** Fails a leased URL for good, and tells the user if they gave it. */
  giveUp(entry: CrawlUrl, reason: Reason, detail: string = REASONS[reason], requested: boolean = true): void {
    const { urls, history, notices } = this.deps;
    urls.fail(entry, reason, detail, { requested });
    history.missed(entry);
    if (entry.kind === "list" && isTdmrepUrl(entry.url) && hidesRules(reason)) {
      notices.say("rights", `warning: Cannot read ${entry.url}: ${detail}. Its reservations are not recorded.`);
    }
    if (entry.kind === "list" || entry.depth > 0) return;
    const what = entry.kind === "page" ? "seed" : "example";
    const why = detail === REASONS[reason] ? detail : `${REASONS[reason]} (${detail})`;
    notices.say(what, `The ${what} ${entry.url} gave no page: ${why}.`);
  }

  /** Queues the URLs whose back-off is over. */
  requeueDue(): void {
    const time = now();
    for (const { entry, until } of this.#waiting) if (until <= time) this.deps.urls.release(entry, { requested: true });
    this.#waiting = this.#waiting.filter(({ until }) => until > time);
  }

  #retriesFor(entry: CrawlUrl, { reason, status, outlook }: OutcomeOf<"failure">): number {
    const { plan: { retries }, store } = this.deps;
    // RFC 9110 §15.5.5, §15.5.11: a 410 is permanent, but a 404 may not be. A stored page is asked for twice.
    if ((status === 404 || reason === "not-found") && store.pages.find(entry.id)?.gone === false) {
      return Math.min(retries, 1);
    }
    return retriesFor(outlook, retries);
  }

  /** Whether Godwit guessed https for a host that seems to lack it. */
  #isWrongGuess({ id, guessed, kind }: CrawlUrl, reason: Reason): boolean {
    return guessed > 0 && kind !== "list" && NO_HTTPS.includes(reason) && !this.deps.store.pages.find(id);
  }

  #fallBackToHttp(entry: CrawlUrl): void {
    this.deps.urls.replaceGuess(entry);
    this.deps.seeds.addOverHttp(entry);
  }
}
