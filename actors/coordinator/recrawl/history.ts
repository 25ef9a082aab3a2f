import { now } from "../../../core/util/clock.ts";
import { isNearDuplicate } from "../../../core/text/fingerprint.ts";
import type { CrawlUrl } from "../../../core/frontier/crawl_url.ts";
import type { Change } from "../../../core/store/changes.ts";
import type { FetchedPage, StoredPage } from "../../../core/store/pages.ts";
import { changeRate, recordVisit } from "../../../ml/revisit/history.ts";
import type { Outcome } from "../../messages.ts";
import type { Ledger } from "../ledger.ts";

/** How much of a new page its change shows. */
const OPENING_CHARACTERS = 400;

/** Keeps the history of stored pages: what each revisit found, and how often each page changes. */
export class PageHistory {
  constructor(private readonly ledger: Ledger) {}

  unchanged(page: StoredPage, validators: Extract<Outcome, { type: "unchanged" }>): void {
    const { visits } = this.ledger.store;
    visits.renewValidators(page.id, validators);
    this.learnRate(page.id, visits.touch(page.id), false);
  }

  /** `hasNews` says that the newer version links to a URL that the crawl had not seen. */
  changed(before: StoredPage, after: FetchedPage, hasNews: boolean): void {
    const { store, keepsAll } = this.ledger;
    const { summary, details } = after;
    const seconds = store.visits.touch(before.id);
    const saysTheSame = isNearDuplicate(before, summary.fingerprint);
    const isCompared = before.kept && details !== undefined;
    if (isCompared) {
      store.changes.addPair(before.id, { headers: details.headers, body: summary.content!.body }, seconds, hasNews);
    } else this.learnRate(before.id, seconds, hasNews || !saysTheSame);
    // The stored verdict may be a later model's or the user's. A small edit does not undo it.
    const verdict = saysTheSame && { scores: before.scores, topics: before.topics };
    store.pages.replace(before, { ...after, summary: { ...summary, ...verdict } }, keepsAll);
    if (before.kept && !details) {
      this.record(before.id, { kinds: ["gone"], significant: true, diff: "It is now marked noindex." });
    }
    if (!before.kept) this.appeared(after);
  }

  /** Reports a page that a recrawl has added to the collection. */
  appeared({ entry, details }: FetchedPage): void {
    const { store, mode } = this.ledger;
    const page = mode === "recrawl" && store.pages.find(entry.id);
    if (!page || !page.kept) return;
    const diff = details!.text.slice(0, OPENING_CHARACTERS).toWellFormed().replace(/^/gm, "+ ");
    this.record(page.id, {
      kinds: ["new"],
      significant: true,
      diff: details!.text.length > OPENING_CHARACTERS ? `${diff}…` : diff,
    });
  }

  gone(entry: CrawlUrl, why: string): void {
    const { store, keepsAll } = this.ledger;
    const page = store.pages.find(entry.id);
    if (!page) return;
    this.learnRate(page.id, store.visits.touch(page.id), !page.gone);
    store.pages.restate(page, { gone: true }, keepsAll);
    if (page.kept) this.record(page.id, { kinds: ["gone"], significant: true, diff: why });
  }

  /** An error says nothing about a page: its stored version stays, and only its turn is used up. */
  missed(entry: CrawlUrl): void {
    const { store } = this.ledger;
    const page = store.pages.find(entry.id);
    if (page) store.visits.touch(page.id);
  }

  record(pageId: number, change: Change, at: number = now()): void {
    this.ledger.store.changes.add(pageId, at, change, Boolean(this.ledger.plan.webhook));
  }

  learnRate(pageId: number, seconds: number, changed: boolean): void {
    const { visits, counters } = this.ledger.store;
    const history = recordVisit(visits.historyOf(pageId), seconds, changed);
    visits.setHistory(pageId, history, changeRate(history));
    counters.add("revisits");
  }
}
