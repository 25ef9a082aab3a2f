import { now } from "../../../core/util/clock.ts";
import type { CrawlUrl } from "../../../core/frontier/crawl_url.ts";
import { type Reason, REASONS } from "../../../core/fetch_error.ts";
import type { Outcome } from "../../messages.ts";
import type { PageHistory } from "../recrawl/history.ts";
import type { Ledger } from "../ledger.ts";
import { addSeedOverHttp } from "../discovery/seeds.ts";

type Failure = Extract<Outcome, { type: "failure" }>;
type Unreachable = Extract<Outcome, { type: "unreachable" }>;

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30_000;
/** A host that says "later" has not failed, so it gets more tries. */
const THROTTLED_RETRIES = 5;

/** Decides what happens to a URL that gave no page: wait, try again, or give up. */
export class RetryPolicy {
  /** URLs that wait for their next try. They stay leased, so a restart queues them again. */
  #cooling: { entry: CrawlUrl; until: number }[] = [];

  constructor(private readonly ledger: Ledger, private readonly pageHistory: PageHistory) {}

  get areCooling(): boolean {
    return this.#cooling.length > 0;
  }

  takeFailure(entry: CrawlUrl, { reason, detail, requested, status, outlook }: Failure): void {
    const { plan: { retries }, budget, store } = this.ledger;
    if (this.#fellBackToHttp(entry, reason)) return;
    const allowed =
      { lasting: 0, passing: retries, throttled: retries && Math.max(retries, THROTTLED_RETRIES) }[outlook];
    // RFC 9110 §15.5.5, §15.5.11: a 410 is for good, but a 404 for a stored page may be a slip, and is asked twice.
    const mayBeSlip = status === 404 && store.pages.find(entry.id)?.gone === false;
    if (entry.tries >= (mayBeSlip ? Math.min(retries, 1) : allowed)) {
      if (status === 404 || status === 410) this.pageHistory.gone(entry, `It answers ${detail}.`);
      return this.giveUp(entry, reason, detail, requested);
    }
    this.#cooling.push({ entry, until: now() + Math.min(FIRST_RETRY_MS * 2 ** entry.tries, LONGEST_RETRY_MS) });
    budget.settle(entry, { tries: entry.tries + 1 });
  }

  takeUnreachable(entry: CrawlUrl, { reason, detail }: Unreachable): void {
    const { plan, budget, outages, notices } = this.ledger;
    if (this.#fellBackToHttp(entry, reason)) return;
    if (entry.depth === 0 && entry.kind === "page" && !outages.of(entry.origin)) {
      notices.say(
        "outage",
        `Cannot read the robots.txt of ${entry.origin} (${detail}). Its pages wait until it answers.`,
      );
    }
    outages.record(entry.origin, reason, detail);
    // Pages wait for as long as it takes. A crawl does not wait so for an example or a sitemap.
    if (entry.kind === "page") budget.refund(entry, { state: "queued" });
    else if (entry.tries < plan.retries) budget.refund(entry, { state: "queued", tries: entry.tries + 1 });
    else this.giveUp(entry, reason, detail);
  }

  giveUp(entry: CrawlUrl, reason: Reason, detail: string = REASONS[reason], requested: boolean = true): void {
    const { budget, notices } = this.ledger;
    // A sitemap that Godwit only guessed at is not missed.
    const state = entry.kind === "list" && entry.guessed ? "skipped" : "failed";
    budget[requested ? "settle" : "refund"](entry, { state, reason, detail });
    this.pageHistory.missed(entry);
    if (entry.kind === "list" || entry.depth > 0) return;
    const what = entry.kind === "page" ? "seed" : "example";
    const why = detail === REASONS[reason] ? detail : `${REASONS[reason]} (${detail})`;
    notices.say(what, `The ${what} ${entry.url} gave no page: ${why}.`);
  }

  /** Queues the URLs whose wait is over. */
  tick(): void {
    const time = now();
    for (const { entry, until } of this.#cooling) {
      if (until <= time && entry.state === "leased") this.ledger.budget.settle(entry, { state: "queued" });
    }
    this.#cooling = this.#cooling.filter(({ until }) => until > time);
  }

  #fellBackToHttp(entry: CrawlUrl, reason: Reason): boolean {
    if (
      !entry.guessed || entry.kind === "list" || this.ledger.store.pages.find(entry.id) ||
      !["connection", "tls", "timeout"].includes(reason)
    ) return false;
    this.ledger.budget.refund(entry, { state: "redirected", detail: "tried again over http" });
    addSeedOverHttp(this.ledger, entry);
    return true;
  }
}
