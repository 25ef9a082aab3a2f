import { type CrawlUrl, QUEUES, type UrlState } from "../../core/frontier/crawl_url.ts";
import type { Form, Link, ParsedPage } from "../../core/html/page.ts";
import type { StrategyName } from "../../core/config/options.ts";
import { unpack } from "../../core/util/packing.ts";
import { huntsForms, makePlan, type Plan } from "../../core/config/plan.ts";
import type { Store } from "../../core/store/store.ts";
import type { Candidate, Learner, Model, Strategy, Verdict, Visit } from "../../ml/contracts.ts";
import { trainOnPages } from "../../ml/learner/train_on_pages.ts";
import { classifyForm } from "../../ml/forms/classify.ts";
import { loadRelevanceModel } from "../../ml/relevance/model.ts";
import { createLearner } from "../../ml/learner/learner.ts";
import type { Contribution } from "../../ml/math/logistic.ts";
import { STRATEGIES } from "../../ml/strategies/index.ts";
import type { LearnedStrategy } from "../../ml/strategies/learned.ts";
import type { Encoder } from "../../ml/encoder/encoder.ts";
import type { OptionsWithModel } from "../model.ts";
import { topicWordsIn } from "./topic_words.ts";

/** A page's score for one topic, and the reasons for it. */
export interface TopicScore {
  topic: string;
  score: number;
  belongs: boolean;
  /** Occurrences of the topic's own words. */
  words: Record<string, number>;
  /** With a limit the reasons add up to the page's relevance, and else to the log-odds of its score. */
  limit?: number;
  reasons: Contribution[];
}

/** A link's priority in the frontier, and the reasons for it. */
export interface LinkRank {
  strategy: StrategyName | "form hunt";
  /** Null if the strategy has given the URL up. */
  priority: number | null;
  topic?: string;
  /** They add up to the priority. Only the learned strategy has any. */
  reasons: Contribution[];
}

/** A page's scores, its ranked links and its classified forms. */
export interface Scoring {
  scores: TopicScore[];
  links: (Link & { state?: UrlState; rank?: LinkRank })[];
  forms: (Form & { kind: string })[];
}

/** The other strategies rank by the whole link graph, which one page does not show. */
const RANK_BY_PAGE: LinkRank["strategy"][] = ["learned", "best-first", "shark"];

/** Scores a page and its links, by the topics or the model that the user gave, or else as the stored crawl would. */
export class Scorer {
  readonly #name: LinkRank["strategy"];
  readonly #strategy: Strategy & Partial<LearnedStrategy>;

  private constructor(
    private readonly plan: Plan,
    private readonly source: { crawl?: Store; model?: Pick<Model, "relevanceModel" | "ranker">; learner?: Learner },
  ) {
    this.#name = huntsForms(plan) ? "form hunt" : plan.strategy;
    this.#strategy = STRATEGIES[plan.strategy](plan.topics);
    if (source.model) this.#strategy.setModel(source.model.ranker);
  }

  static of({ given, learner: saved }: OptionsWithModel, store?: Store, encoder?: Encoder): Scorer {
    const named = makePlan(given);
    const crawl = named.topics.length ? undefined : store;
    const plan = crawl?.plan ?? named;
    const stored = crawl?.settings.get("model");
    const model = stored && { ...stored, relevanceModel: unpack(stored.judge) };
    const learner = plan.topics.length && !model ? createLearner(plan.topics, saved, { encoder }) : undefined;
    return new Scorer(plan, { crawl, model, learner });
  }

  /** The rank of a URL that waits in the crawl's queue. Seeds have none, since they go first. */
  rankInQueue(entry: CrawlUrl | undefined): LinkRank | undefined {
    if (!this.source.crawl || entry?.state !== "queued") return undefined;
    if (entry.queue < 0 && entry.queue !== QUEUES.shelved) return undefined;
    if (RANK_BY_PAGE.includes(this.#name)) return this.#rank(entry);
    return { strategy: this.#name, priority: entry.queue === QUEUES.shelved ? null : entry.priority, reasons: [] };
  }

  async score(url: string, page: ParsedPage): Promise<Scoring> {
    const { crawl, learner } = this.source;
    const { topics } = this.plan;
    const model = learner ? await trainOnPages(learner, [[url, page]]) : this.source.model;
    if (model) this.#strategy.setModel(model.ranker);
    const relevanceModel = model && loadRelevanceModel(model.relevanceModel);
    const text = { ...page, url };
    const verdict: Verdict = relevanceModel?.classify(text) ?? { scores: [], topics: [] };
    const reasons = relevanceModel?.explain(text) ?? [];
    const { depth = 0, evidence = null } = crawl?.urls.find(url, "page") ?? {};
    const visit = { ...verdict, url, depth, evidence, title: page.title, links: page.links };
    return {
      scores: topics.map(({ name, limit, tolerance }, topic) => ({
        topic: name,
        score: verdict.scores[topic],
        belongs: verdict.topics.includes(topic),
        words: topicWordsIn(text, topics[topic]),
        limit: limit && limit - tolerance,
        reasons: reasons[topic],
      })),
      links: page.links.map((link, index) => {
        const entry = crawl?.urls.find(link.url, "page");
        return { ...link, state: entry?.state, rank: this.rankInQueue(entry) ?? this.#rankAlone(visit, index) };
      }),
      forms: page.forms.map((form) => ({ kind: classifyForm(form).kind, ...form })),
    };
  }

  /** The rank that a link would have if no other led to its target. */
  #rankAlone(visit: Visit, index: number): LinkRank | undefined {
    if (!RANK_BY_PAGE.includes(this.#name)) return undefined;
    const target = { url: visit.links[index].url, depth: visit.depth + 1, evidence: null };
    return this.#rank({ ...target, evidence: this.#strategy.addLink(target, visit, index) });
  }

  #rank(candidate: Candidate): LinkRank {
    const { priority, queue } = this.#strategy.rank(candidate);
    const { topics } = this.plan;
    return {
      strategy: this.#name,
      priority: priority === -Infinity ? null : priority,
      topic: topics.length > 1 ? topics[queue].name : undefined,
      reasons: this.#strategy.explain?.(candidate)[queue] ?? [],
    };
  }
}
