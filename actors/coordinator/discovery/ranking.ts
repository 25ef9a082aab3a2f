import type { ReadonlyBudget } from "../../../core/frontier/budget.ts";
import { type CrawlUrl, isRanked, isTopicQueue, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import type { Link } from "../../../core/html/page.ts";
import { followedLinks, type PageSummary } from "../../../core/page_summary.ts";
import type { Store } from "../../../core/store/store.ts";
import { originOf } from "../../../core/url/normalize.ts";
import type { Strategy, Visit } from "../../../ml/contracts.ts";
import type { RunMode } from "../run_config.ts";

interface Dependencies {
  store: Pick<Store, "summaries" | "forms">;
  frontier: ReadonlyFrontier;
  urls: UrlStates;
  budget: ReadonlyBudget;
  strategy: Strategy;
  mode: RunMode;
  topicCount: number;
  isFocused: boolean;
  isHunt: boolean;
  /** Whether the strategy ranks by the links between pages, and keeps no evidence. */
  readsGraph: boolean;
}

/** After a new model, about this many of the best URLs are ranked again, and as many others in rotation. */
const RERANKED = 3000;
/** A hunt for forms reranks after each page, which changes only that page's site and the order of the sites. */
const RERANKED_IN_A_HUNT = 600;
const RERANKED_PER_ORIGIN = 500;
const RESTORE_BATCH = 256;
/** A list names pages on all of a site's subjects, so it counts as a little less than relevant. */
const LIST_SCORE = 0.4;

/** Gives queued URLs the priorities that the strategy computes, and keeps them up to date as it learns. */
export class LinkRanking {
  #hasModel = false;
  #hasNewModel = false;
  /** The origins of the pages that have changed the strategy's state since the last refresh. */
  readonly #staleOrigins = new Set<string>();
  /** The id after which the next refresh continues its pass over all queued URLs. */
  #rotation = 0;

  constructor(private readonly deps: Dependencies) {}

  /** Shows the strategy a new page, with the links that may be followed. Returns it as `addLink` takes it. */
  observe(page: CrawlUrl, summary: PageSummary, links: Link[]): Visit {
    const { title, language, scores, topics, forms } = summary;
    const visit = { ...page, title, language, scores, topics, forms, links };
    if (this.deps.strategy.observe(visit)) this.#staleOrigins.add(page.origin);
    return visit;
  }

  /** Shows a strategy that ranks by the link graph some links of another shard's page. */
  observeLinks(visit: Visit): void {
    if (this.deps.readsGraph && this.deps.strategy.observe(visit)) this.#staleOrigins.add(originOf(visit.url));
  }

  /** A list as if it were a page of unknown relevance. The strategy does not observe it. */
  visitOfList({ url }: CrawlUrl, links: Link[]): Visit {
    const scores = new Array<number>(this.deps.topicCount).fill(LIST_SCORE);
    return { url, depth: 0, evidence: null, title: "", scores, topics: [], links };
  }

  /** Ranks a URL with the evidence of one more link to it. */
  addLink(target: CrawlUrl, visit: Visit, index: number): void {
    if (isRanked(target)) this.rank(target, this.deps.strategy.addLink(target, visit, index));
  }

  rank(entry: CrawlUrl, evidence: Uint8Array | null = entry.evidence): void {
    // A folder of an earlier release has queued URLs before it has a model. They are ranked once that is published.
    if (!isRanked(entry) || (this.deps.topicCount && !this.#hasModel)) return;
    const rank = this.deps.strategy.rank({ url: entry.url, depth: entry.depth, evidence });
    const { priority, queue } = rank.priority > -Infinity ? rank : { priority: 0, queue: QUEUES.shelved };
    this.deps.urls.rank(entry, { priority, queue, evidence });
  }

  /** Gives the strategy the model of the last run, under which the stored priorities were computed. */
  loadModel(ranker: Uint8Array): void {
    this.deps.strategy.setModel(ranker);
    this.#hasModel = true;
  }

  /** Gives the strategy a newer model. The next refresh ranks by it. */
  updateModel(ranker: Uint8Array): void {
    this.loadModel(ranker);
    this.#hasNewModel = this.deps.isFocused;
  }

  /** Rebuilds the strategy's state after a restart, by showing it the most recent pages again. */
  restore(): void {
    const { strategy, store: { summaries, forms } } = this.deps;
    const last = summaries.lastSerial;
    for (let serial = Math.max(0, last - (strategy.historySize ?? 0)); serial < last;) {
      for (const summary of summaries.after(serial, RESTORE_BATCH)) {
        serial = summary.serial;
        if (summary.label) continue;
        strategy.observe({ ...summary, links: followedLinks(summary), forms: forms.firstSeenOn(summary.id) });
      }
    }
  }

  /** Ranks a bounded number of URLs again, if the strategy has changed. */
  refresh(): void {
    const { frontier, budget, mode, isHunt } = this.deps;
    if (!(this.#hasNewModel || this.#staleOrigins.size) || !budget.left || mode === "recrawl") return;
    const count = this.#hasNewModel || !isHunt ? RERANKED : RERANKED_IN_A_HUNT;
    frontier.flush();
    const entries = new Set([
      ...this.#best(count),
      ...isHunt ? this.#onStaleOrigins() : [],
      ...frontier.queuedAfter(this.#rotation, count),
    ]);
    this.#rotation = this.#rotation + count < frontier.lastId ? this.#rotation + count : 0;
    this.#hasNewModel = false;
    this.#staleOrigins.clear();
    for (const entry of entries) this.rank(entry);
  }

  #best(count: number): CrawlUrl[] {
    const { frontier } = this.deps;
    const heads = frontier.heads.queues.filter(isTopicQueue).flatMap((queue) => frontier.heads.of(queue));
    const best = heads.sort((a, b) => b.priority - a.priority).slice(0, count / 4);
    return best.flatMap((head) => frontier.best(head, Math.ceil(count / best.length)));
  }

  #onStaleOrigins(): CrawlUrl[] {
    const { frontier } = this.deps;
    const queues = [...frontier.heads.queues.filter(isTopicQueue), QUEUES.shelved];
    return [...this.#staleOrigins].flatMap((origin) =>
      queues.flatMap((queue) => frontier.best({ queue, origin }, RERANKED_PER_ORIGIN))
    );
  }
}
