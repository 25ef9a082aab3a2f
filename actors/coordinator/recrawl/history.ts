import { LRUCache } from "lru-cache";
import type { Plan } from "../../../core/config/plan.ts";
import type { CrawlUrl } from "../../../core/frontier/crawl_url.ts";
import type { Change } from "../../../core/store/changes.ts";
import type { FetchedPage, StoredPage } from "../../../core/store/pages.ts";
import type { Store } from "../../../core/store/store.ts";
import { isNearDuplicate } from "../../../core/text/fingerprint.ts";
import { oneLine, SUMMARY_LENGTH } from "../../../core/text/one_line.ts";
import { wallClock } from "../../../core/util/clock.ts";
import type { Verdict } from "../../../ml/contracts.ts";
import { verdictOf } from "../../../ml/relevance/verdict.ts";
import { changeRate, recordVisit } from "../../../ml/revisit/history.ts";
import type { OutcomeOf } from "../../messages.ts";
import type { RunMode } from "../run_config.ts";
import type { NoiseMemory } from "./noise.ts";

interface Dependencies {
  store: Pick<Store, "pages" | "visits" | "changes" | "counters" | "shortPages" | "starts">;
  plan: Pick<Plan, "topics" | "webhook" | "track">;
  noise: NoiseMemory;
  mode: RunMode;
  keepsAll: boolean;
  hasScorer: boolean;
}

/** How much of a new page its change shows. */
const OPENING_CHARACTERS = 400;
const MAX_UNREPORTED = 10_000;

/** Keeps the history of stored pages: what each revisit found, and how often each page changes. */
export class PageHistory {
  /** The URL ids of the rewritten pages that the classifier has yet to judge. */
  readonly rewritten = new Set<number>();
  /** By URL id, the changes to report if the classifier adds one of this recrawl's pages to the collection. */
  readonly #unreported = new LRUCache<number, Change>({ max: MAX_UNREPORTED });
  /** By URL id, the topics that this recrawl's rewritten pages had, until a page is reported to have none. */
  readonly #formerTopics = new LRUCache<number, number[]>({ max: MAX_UNREPORTED });

  constructor(private readonly deps: Dependencies) {}

  unchanged(page: StoredPage, validators: OutcomeOf<"unchanged">): void {
    const { visits } = this.deps.store;
    visits.renewValidators(page.id, validators);
    this.updateChangeRate(page.id, visits.touch(page.id), false);
    if (page.kept) this.deps.noise.unchanged(page.id, visits.urlOf(page.id));
  }

  /** `hasNewLinks` says that the newer version links to a URL that the crawl had not seen. */
  changed(before: StoredPage, after: FetchedPage, hasNewLinks: boolean): void {
    const { store, mode, keepsAll } = this.deps;
    const { summary, details } = after;
    const seconds = store.visits.touch(before.id);
    const isSimilar = isNearDuplicate(before, summary.fingerprint);
    const isCompared = before.kept && details !== undefined;
    if (isCompared) {
      store.changes.addPair(before.id, { headers: details.headers, body: summary.content!.body }, seconds, hasNewLinks);
    } else this.updateChangeRate(before.id, seconds, hasNewLinks || !isSimilar);
    // The stored verdict may be a later model's or the user's. A small edit does not undo it.
    const verdict = isSimilar ? { scores: before.scores, topics: before.topics } : this.#awaitVerdict(before, after);
    store.shortPages.removePage(after.entry.url);
    store.pages.replace(before, { ...after, summary: { ...summary, ...verdict } }, keepsAll);
    if (before.kept && !details) {
      this.recordChange(before.id, goneChange("It is now marked noindex."));
    } else if (before.kept && before.topics.length && !isSimilar && mode === "recrawl") {
      this.#formerTopics.set(after.entry.id, before.topics);
      this.#reportIfOffTopic(after.entry.id);
    }
    // A page that the user has marked is no news to them.
    const wasMarked = !before.gone && !before.noindex && store.starts.labelOf(after.entry.url);
    if (!before.kept && !wasMarked) this.appeared(after);
  }

  /** Reports a page that a recrawl has added to the collection. */
  appeared({ entry, details }: FetchedPage): void {
    const { store, mode } = this.deps;
    const page = mode === "recrawl" && store.pages.find(entry.id);
    if (!page || !details) return;
    const diff = details.text.slice(0, OPENING_CHARACTERS).toWellFormed().replace(/^/gm, "+ ");
    const change: Change = {
      kinds: ["new"],
      significant: true,
      summary: oneLine(`New page: ${page.title || details.text.slice(0, OPENING_CHARACTERS)}`, SUMMARY_LENGTH),
      diff: details.text.length > OPENING_CHARACTERS ? `${diff}…` : diff,
    };
    if (page.kept) this.#reportNew(page.id, change);
    else this.#unreported.set(entry.id, change);
  }

  /** Applies the classifier's verdict on the page of a URL. */
  revised(urlId: number, verdict: Verdict): void {
    const { store, keepsAll } = this.deps;
    store.pages.revise(urlId, verdict, keepsAll);
    this.#reportIfOffTopic(urlId);
    const change = this.#unreported.get(urlId);
    const page = change && store.pages.find(urlId);
    if (!page?.kept) return;
    this.#unreported.delete(urlId);
    this.#reportNew(page.id, change!);
  }

  /** Removes a page from the collection, if it was stored. */
  gone(entry: CrawlUrl, why: string): void {
    const { store, keepsAll } = this.deps;
    const page = store.pages.find(entry.id);
    if (!page) return;
    this.updateChangeRate(page.id, store.visits.touch(page.id), !page.gone);
    store.pages.update(page, { gone: true }, keepsAll);
    if (page.kept) this.recordChange(page.id, goneChange(why));
  }

  /** Removes a page that proves never to have been one. Outside a recrawl, that is no change to report. */
  retract(entry: CrawlUrl, why: string): void {
    const { store, mode, keepsAll } = this.deps;
    const page = store.pages.find(entry.id);
    if (mode === "recrawl") this.gone(entry, why);
    else if (page) store.pages.update(page, { gone: true }, keepsAll);
  }

  /** An error says nothing about a page: its stored version stays, and only the time of the visit is recorded. */
  missed(entry: CrawlUrl): void {
    const { store } = this.deps;
    const page = store.pages.find(entry.id);
    if (page) store.visits.touch(page.id);
  }

  recordChange(pageId: number, change: Change, at: number = wallClock()): void {
    this.deps.store.changes.add(pageId, at, change, Boolean(this.deps.plan.webhook));
  }

  updateChangeRate(pageId: number, seconds: number, changed: boolean): void {
    const { visits, counters } = this.deps.store;
    const history = recordVisit(visits.historyOf(pageId), seconds, changed);
    visits.setHistory(pageId, history, changeRate(history));
    counters.add("revisits");
  }

  /** A page that only a newer model takes off its topics has not changed, so this is for rewritten ones. */
  #reportIfOffTopic(urlId: number): void {
    const { store, plan } = this.deps;
    const topics = this.#formerTopics.get(urlId);
    const page = topics && store.pages.find(urlId);
    if (!page || page.topics.length || page.gone) return;
    this.#formerTopics.delete(urlId);
    const names = topics.map((topic) => plan.topics[topic].name).join(" or ");
    const why = `It is no longer about ${names}${page.kept ? "" : ", so it has left the collection"}.`;
    const summary = oneLine(`Page off topic. ${why}`, SUMMARY_LENGTH);
    this.recordChange(page.id, { kinds: ["off-topic"], significant: true, diff: why, summary });
  }

  /** If fields are tracked, the change detector says whether a new page has any. */
  #reportNew(pageId: number, change: Change): void {
    if (this.deps.plan.track.length) this.deps.store.changes.addNewPage(pageId);
    else this.recordChange(pageId, change);
  }

  /**
   * The verdict on a rewritten page until the classifier has read it. An agent sees only the text, so its score does
   * not take the page off a topic, unless a relevance limit or the user's scorer gave it.
   */
  #awaitVerdict(before: StoredPage, { entry, summary: { scores } }: FetchedPage): Verdict {
    const { plan: { topics }, hasScorer } = this.deps;
    const isLearned = (topic: number): boolean => !hasScorer && topics[topic].limit === undefined;
    if (scores.some((_, topic) => isLearned(topic))) this.rewritten.add(entry.id);
    return verdictOf(scores.map((score, topic) => isLearned(topic) ? Math.max(score, before.scores[topic]) : score));
  }
}

function goneChange(why: string): Change {
  return { kinds: ["gone"], significant: true, diff: why, summary: oneLine(`Page gone. ${why}`, SUMMARY_LENGTH) };
}
