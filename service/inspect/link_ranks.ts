import type { StrategyName } from "../../core/config/options.ts";
import { huntsForms, type Plan } from "../../core/config/plan.ts";
import { type CrawlUrl, isRanked, isSeed, QUEUES } from "../../core/frontier/crawl_url.ts";
import type { Store } from "../../core/store/store.ts";
import type { Candidate, Strategy, Visit } from "../../ml/contracts.ts";
import { linkReasonsAmong } from "../../ml/explain/link_reasons.ts";
import type { Reason } from "../../ml/explain/reasons.ts";
import { loadRanker, type Ranker } from "../../ml/links/ranker.ts";
import type { Contribution } from "../../ml/math/logistic.ts";
import { STRATEGIES } from "../../ml/strategies/index.ts";
import type { LearnedStrategy } from "../../ml/strategies/learned.ts";

/** A link's priority in the frontier, and the reasons for it. */
export interface LinkRank {
  strategy: StrategyName | "form hunt";
  /** Null if the strategy has given the URL up. */
  priority: number | null;
  topic?: string;
  /** By feature. They add up to the priority. Only the learned strategy has any. */
  reasons: Contribution[];
  /** The same sum in sentences. */
  why: Reason[];
}

/** The other strategies rank by the whole link graph, which one page does not show. */
const RANK_BY_PAGE: LinkRank["strategy"][] = ["learned", "best-first", "shark"];
/** A link is compared with at most this many others. */
const COMPARED_LINKS = 500;

/** Ranks links as the crawl would, or a new one with this plan. */
export class LinkRanks {
  readonly #name: LinkRank["strategy"];
  readonly #strategy: Strategy & Partial<LearnedStrategy>;
  readonly #ranker?: Ranker;

  constructor(private readonly plan: Plan, private readonly crawl?: Store, ranker?: Uint8Array) {
    this.#name = huntsForms(plan) ? "form hunt" : plan.strategy;
    this.#strategy = STRATEGIES[plan.strategy](plan.topics);
    if (ranker) this.#strategy.setModel(ranker);
    if (ranker && this.#name === "learned") this.#ranker = loadRanker(ranker);
  }

  /** The rank of a URL that waits in the crawl's queue, among the crawl's URLs. Seeds have none, since they go first. */
  inQueue(entry: CrawlUrl): LinkRank | undefined {
    if (!this.crawl || !isRanked(entry)) return undefined;
    return this.#ranksByPage ? this.#rankerAmong(this.#someUrls())(entry) : this.#stored(entry);
  }

  /** The rank that the links to a fetched page had earned it, under the newest model. */
  whenFetched(entry: CrawlUrl): LinkRank | undefined {
    if (!this.crawl || entry.state !== "done" || isSeed(entry) || !this.#ranksByPage) return undefined;
    return this.#rankerAmong(this.#someUrls())(entry);
  }

  /** The ranks of a page's links, among each other. One that is not queued is ranked as if no other led to its target. */
  ofLinks(visit: Visit): (LinkRank | undefined)[] {
    const queued = visit.links.map(({ url }) => {
      const entry = this.crawl?.urls.find(url, "page");
      return entry && isRanked(entry) ? entry : undefined;
    });
    if (!this.#ranksByPage) return queued.map((entry) => entry && this.#stored(entry));
    const candidates = visit.links.map(({ url }, index): Candidate => {
      const target = { url, depth: visit.depth + 1, evidence: null };
      return queued[index] ?? { ...target, evidence: this.#strategy.addLink(target, visit, index) };
    });
    const step = Math.ceil(candidates.length / COMPARED_LINKS);
    return candidates.map(this.#rankerAmong(candidates.filter((_, index) => index % step === 0)));
  }

  get #ranksByPage(): boolean {
    return RANK_BY_PAGE.includes(this.#name);
  }

  #someUrls(): CrawlUrl[] {
    const { urls } = this.crawl!;
    return (["queued", "done"] as const).flatMap((state) => urls.inState(state, 0, urls.lastId, COMPARED_LINKS / 2))
      .filter(({ kind }) => kind === "page");
  }

  #stored({ queue, priority }: CrawlUrl): LinkRank {
    return { strategy: this.#name, priority: queue === QUEUES.shelved ? null : priority, reasons: [], why: [] };
  }

  #rankerAmong(others: Candidate[]): (candidate: Candidate) => LinkRank {
    const { topics } = this.plan;
    const reasonsOf = this.#ranker && linkReasonsAmong(this.#ranker, others);
    return (candidate) => {
      const { priority, queue } = this.#strategy.rank(candidate);
      return {
        strategy: this.#name,
        priority: priority === -Infinity ? null : priority,
        topic: topics.length > 1 ? topics[queue].name : undefined,
        reasons: this.#strategy.explain?.(candidate)[queue] ?? [],
        why: reasonsOf?.(candidate, queue) ?? [],
      };
    };
  }
}
