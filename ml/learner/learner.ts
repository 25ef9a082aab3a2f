// The learner. `learn` only collects pages. Each `publish` fits everything again from them: a corpus, a model for each
// topic, and then the link ranker.
import { LRUCache } from "lru-cache";
import { ON_TOPIC, type Topic } from "../../core/config/topic.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { Learner, Model, TrainingPage } from "../contracts.ts";
import type { Encoder } from "../encoder/encoder.ts";
import { DEFAULT_HYPERPARAMETERS, type Hyperparameters } from "../layout/bilstm.ts";
import { PageKinds, type PageSample, samplesOf } from "../layout/page_kinds.ts";
import type { HostStats } from "../links/exploration.ts";
import { LinkTexts } from "../links/link_texts.ts";
import { parentsFor } from "../links/parent.ts";
import { encodeRanker, loadRanker, type Ranker } from "../links/ranker.ts";
import { MAX_OUTCOMES, trainRanker } from "../links/training.ts";
import { type PackedTable, packMap, packTable } from "../math/table.ts";
import { type Corpus, corpusOf } from "../relevance/corpus.ts";
import { encodeRelevanceModel } from "../relevance/model.ts";
import { pruneTopicModels } from "../relevance/pruning.ts";
import { verdictOf } from "../relevance/verdict.ts";
import { fitTopicModel, type TopicModel } from "../relevance/topic_model.ts";
import { queryOf, type TopicQuery } from "../relevance/topic_query.ts";
import { type Analyzer, analyzersFor } from "../text/analyzer.ts";
import { queryWordsOf } from "../text/query.ts";
import { SkipGram } from "../text/skip_gram.ts";
import { keyOf } from "../text/terms.ts";
import type { Vocabulary } from "../text/vocabulary.ts";
import { SHIPPED_WEIGHTS, type Weights } from "../weights/shipped.ts";
import { Encoding } from "./encoding.ts";
import { LateLinks } from "./late_links.ts";
import { decodeLearner, encodeLearner, type LearnerState } from "./saved_learner.ts";
import { type CorpusPage, isEnglish, TrainingSet } from "./training_set.ts";

/** The skip-gram may train on this many tokens at the start, and on a few more for each page. */
const INITIAL_TOKENS = 40_000;
const TOKENS_PER_PAGE = 4;
const CONTEXTS_PER_PAGE = 12;
/** A smaller change of score is not reported as a revision, unless it crosses the threshold. */
const MIN_SCORE_CHANGE = 0.05;
const MAX_HOSTS = 10_000;
const NO_VOCABULARY: Vocabulary = { related: new Map(), narrower: new Set() };

/** Options of `createLearner`. */
export interface LearnerOptions {
  /** Whether `saved` is this crawl's own, so that its page ids hold and can be revised. False by default. */
  resumes?: boolean;
  /** The starting weights. By default, the shipped ones. */
  weights?: Weights;
  /** With one, pages and links are also judged by their meaning. */
  encoder?: Encoder;
}

/** The training set, and each topic's model of it. */
export interface Fit {
  corpus: Corpus;
  topicModels: TopicModel[];
}

/** The `Learner`, with what tuning and training scripts also need. Make one with `createLearner`. */
export class TopicLearner implements Learner {
  /** Is shown the fit behind each model. */
  onFit?: (fit: Fit) => void;
  readonly #topics: Topic[];
  readonly #weights: Weights;
  readonly #queries: TopicQuery[];
  readonly #queryWords: string[];
  readonly #analyzerFor: (language: string) => Analyzer;
  readonly #trainingSet: TrainingSet;
  readonly #lateLinks: LateLinks;
  readonly #linkTexts: LinkTexts;
  readonly #embeddings: SkipGram;
  readonly #encoding?: Encoding;
  readonly #hosts = new LRUCache<number, HostStats>({ max: MAX_HOSTS });
  #vocabularies?: Vocabulary[];
  #pageCount: number;
  #hyperparameters: Hyperparameters;
  #kinds: PageKinds[] = [];
  #ranker?: Ranker;

  constructor(topics: Topic[], { weights = SHIPPED_WEIGHTS, encoder }: LearnerOptions, state?: LearnerState) {
    this.#topics = topics;
    this.#weights = weights;
    this.#queries = topics.map(queryOf);
    this.#queryWords = queryWordsOf(topics);
    this.#analyzerFor = analyzersFor(this.#queryWords);
    this.#trainingSet = new TrainingSet(state?.pages ?? []);
    this.#lateLinks = new LateLinks(this.#trainingSet, parentsFor(topics));
    this.#linkTexts = new LinkTexts(this.#analyzerFor, state?.anchors);
    this.#embeddings = new SkipGram(state?.embeddings);
    this.#encoding = encoder && new Encoding(encoder, topics);
    for (const [host, stats] of state?.hosts ?? []) this.#hosts.set(host, stats);
    this.#pageCount = state?.pageCount ?? 0;
    this.#hyperparameters = state?.hyperparameters ?? DEFAULT_HYPERPARAMETERS;
  }

  learn(pages: TrainingPage[]): void {
    for (const page of pages) {
      // A copy, since a view would keep the page's whole batch alive. A `Buffer`'s `slice` is a view too.
      const evidence = page.evidence ? new Uint8Array(page.evidence) : this.#lateLinks.evidenceFor(page.url);
      const added = this.#trainingSet.add(page, this.#linkTexts.linkTermsOf(page), evidence);
      const { features, byTopic } = added;
      // Computed now, before any model has seen the page, so that they hold only what was known before the fetch.
      const rows = page.evidence ? this.#ranker?.featuresOf(page).rows : undefined;
      rows?.forEach((row, topic) => byTopic[topic].linkFeatures = Array.from(row));
      this.#lateLinks.addPage(page, features);
      this.#linkTexts.addPage(page, features.language || "en");
      if (!page.label) this.#countForHost(page);
      this.#trainEmbeddings(page, added);
    }
  }

  forget(urls: string[]): void {
    for (const url of urls) this.#trainingSet.remove(url);
  }

  async publish(): Promise<Model> {
    const fit = await this.fitTopics();
    const { corpus, topicModels } = fit;
    this.onFit?.(fit);
    const revised = this.#rescore(fit);
    const idf = packMap(corpus.idf);
    const ranker = await this.#fitRanker(fit, idf);
    this.#ranker = loadRanker(ranker);
    this.#trainingSet.trim();
    this.#trainingSet.dropLinkFeatures(MAX_OUTCOMES);
    const relevanceModel = encodeRelevanceModel({
      idf,
      queryWords: this.#queryWords,
      queryTerms: this.#queries.flatMap(({ queryTerms }) => [...queryTerms.keys()]),
      wantsLeadText: this.#encoding !== undefined,
      ...pruneTopicModels(this.#topics, topicModels, corpus, this.#weights.page),
    });
    return { relevanceModel, ranker, revised };
  }

  save(): Uint8Array {
    const state: LearnerState = {
      pageCount: this.#pageCount,
      pages: this.#trainingSet.pages,
      hosts: this.#hostsOldestFirst(),
      anchors: this.#linkTexts.save(),
      embeddings: this.#embeddings.save(),
      hyperparameters: this.#hyperparameters,
    };
    return encodeLearner(state, this.#topics.map(({ name }) => name));
  }

  async prepare(): Promise<void> {
    this.#vocabularies ??= this.#topics.map((await import("../text/vocabulary.ts")).vocabularyOf);
  }

  /** For each topic, the user's examples as inputs for the BiLSTM. */
  samples(): PageSample[][] {
    return this.#topics.map((_, topic) => {
      const examples = this.#trainingSet.pages.filter(({ byTopic }) => byTopic[topic].label !== undefined);
      return samplesOf(examples, examples.map(({ byTopic }) => Number(byTopic[topic].label)));
    });
  }

  /** Whether the training set holds the page of this URL. */
  has(url: string): boolean {
    return this.#trainingSet.get(url) !== undefined;
  }

  /** From the next model on, the BiLSTM is trained with these. They are saved with the learner. */
  useHyperparameters(hyperparameters: Hyperparameters): void {
    this.#hyperparameters = hyperparameters;
    this.#kinds = [];
  }

  /** Vectorises the training set, and fits a model for each topic to it. */
  async fitTopics(): Promise<Fit> {
    const { pages } = this.#trainingSet;
    const usesWordNet = 2 * pages.filter(isEnglish).length >= Math.max(1, pages.length);
    if (usesWordNet) await this.prepare();
    await this.#encoding?.encodePages(pages);
    const vectors = await this.#encoding?.topicVectors();
    const lexicons = this.#queries.map((query, topic) => ({
      ...query,
      ...usesWordNet ? this.#vocabularies![topic] : NO_VOCABULARY,
      cosines: this.#embeddings.cosines(query.queryTerms),
    }));
    const corpus = corpusOf(
      pages,
      lexicons.flatMap(({ queryTerms, related }) => [...queryTerms.keys(), ...related.keys()]),
    );
    const topicModels = this.#topics.map(({ limit }, topic) => {
      // Under a relevance limit, the agents' verdicts are exact, so they count as labels.
      const labels = pages.map(({ id, byTopic }) =>
        limit === undefined || id === undefined ? byTopic[topic].label : byTopic[topic].score >= ON_TOPIC
      );
      const kinds = this.#kinds[topic] ??= new PageKinds(this.#hyperparameters);
      return fitTopicModel(
        corpus,
        { lexicon: lexicons[topic], labels, kinds, vector: vectors?.[topic] },
        this.#weights,
      );
    });
    return { corpus, topicModels };
  }

  #trainEmbeddings(page: TrainingPage, { features: { lead, terms, language } }: CorpusPage): void {
    if (this.#embeddings.tokens >= INITIAL_TOKENS + TOKENS_PER_PAGE * ++this.#pageCount) return;
    const { termsOf } = this.#analyzerFor(language || "en");
    this.#embeddings.train([...lead].map((i) => terms[i]));
    for (const { context } of page.links.slice(0, CONTEXTS_PER_PAGE)) this.#embeddings.train(termsOf(context));
  }

  #hostsOldestFirst(): [key: number, HostStats][] {
    return [...this.#hosts].reverse();
  }

  #countForHost({ url, depth, topics }: TrainingPage): void {
    const host = keyOf(hostOf(url));
    const { pages = 0, found = 0, hasSeed } = this.#hosts.peek(host) ?? {};
    this.#hosts.set(host, { pages: pages + 1, found: found + Math.min(1, topics.length), hasSeed: hasSeed || !depth });
  }

  async #fitRanker({ corpus, topicModels }: Fit, idf: PackedTable): Promise<Uint8Array> {
    const texts = this.#linkTexts.update();
    await this.#encoding?.encodeTexts(texts);
    const scoreOf = (page: number, topic: number): number => topicModels[topic].probabilities[page];
    return encodeRanker({
      idf,
      hosts: this.#hostsOldestFirst(),
      pages: packTable(corpus.pages.map(({ url }) => keyOf(url)), topicModels.length, scoreOf),
      topics: topicModels.map((model, topic) => trainRanker(corpus, topic, model, texts, this.#weights.link)),
    });
  }

  /** Gives the training set its new scores, and returns the verdicts that changed. Topics with a limit keep theirs. */
  #rescore({ corpus: { pages }, topicModels }: Fit): Model["revised"] {
    return pages.flatMap(({ id, byTopic }, page) => {
      const scores = byTopic.map(({ score }, topic) =>
        this.#topics[topic].limit === undefined ? topicModels[topic].scores[page] : score
      );
      const isSame = byTopic.every(({ score }, t) =>
        Math.abs(score - scores[t]) < MIN_SCORE_CHANGE && score >= ON_TOPIC === scores[t] >= ON_TOPIC
      );
      if (isSame) return [];
      byTopic.forEach((topicScore, t) => topicScore.score = scores[t]);
      return id === undefined ? [] : { id, ...verdictOf(scores) };
    });
  }
}

/**
 * Creates a learner for the topics, which continues from `saved` if that is given. Saved topics are matched by name.
 * Throws an `InputError` if `saved` is damaged, or if a topic has only stop words.
 */
export function createLearner(topics: Topic[], saved?: Uint8Array, options: LearnerOptions = {}): TopicLearner {
  const state = saved && decodeLearner(saved, topics.map(({ name }) => name), options.resumes ?? false);
  return new TopicLearner(topics, options, state);
}
