// The learner. `learn` only collects pages. Each `publish` fits everything again from them: a corpus, a model for each
// topic, the BiLSTM if the examples have changed, and then the link ranker.
import { LRUCache } from "lru-cache";
import { ON_TOPIC, type Topic } from "../../core/config/topic.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { Learner, Model, TrainingPage } from "../contracts.ts";
import type { Encoder } from "../encoder/encoder.ts";
import { AnchorDefinitions } from "../links/anchors.ts";
import type { HostStats } from "../links/exploration.ts";
import { encodeRanker, loadRanker, type Ranker } from "../links/ranker.ts";
import { trainRanker } from "../links/training.ts";
import { sigmoid } from "../math/logistic.ts";
import { type PackedTable, packMap, packTable } from "../math/table.ts";
import { type Corpus, corpusOf } from "../relevance/corpus.ts";
import { encodeRelevanceModel } from "../relevance/encoded_model.ts";
import { DEFAULT_HYPERPARAMETERS, type Hyperparameters } from "../relevance/hyperparameters.ts";
import { pruneTopicModels } from "../relevance/pruning.ts";
import { hasEnoughSamples, type Sample, samplesOf } from "../relevance/samples.ts";
import { logitOf, verdictOf } from "../relevance/scoring.ts";
import { fitTopicModel, type TopicModel } from "../relevance/topic_model.ts";
import { queryOf, type TopicQuery } from "../relevance/topic_query.ts";
import { SkipGram } from "../text/skip_gram.ts";
import { keyOf, termsOf } from "../text/terms.ts";
import type { Vocabulary } from "../text/vocabulary.ts";
import { SHIPPED_WEIGHTS, type Weights } from "../weights/shipped.ts";
import { decodeLearner, encodeLearner, type LearnerState } from "./saved_learner.ts";
import { fingerprintOfExamples, TrainingSet } from "./training_set.ts";

/** The skip-gram may train on this many tokens at the start, and on a few more for each page. */
const INITIAL_TOKENS = 12_000;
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
  encoder?: Encoder;
}

/** The `Learner`, with what tuning and training scripts also need. Make one with `createLearner`. */
export class TopicLearner implements Learner {
  readonly #topics: Topic[];
  readonly #weights: Weights;
  readonly #queries: TopicQuery[];
  readonly #trainingSet: TrainingSet;
  readonly #anchors: AnchorDefinitions;
  readonly #embeddings: SkipGram;
  readonly #hosts = new LRUCache<number, HostStats>({ max: MAX_HOSTS });
  #vocabularies?: Vocabulary[];
  #pageCount: number;
  #hyperparameters: Hyperparameters;
  #fitted: LearnerState["fitted"];
  #ranker?: Ranker;

  constructor(topics: Topic[], weights: Weights, state?: LearnerState) {
    this.#topics = topics;
    this.#weights = weights;
    this.#queries = topics.map(queryOf);
    this.#trainingSet = new TrainingSet(state?.pages ?? []);
    this.#anchors = new AnchorDefinitions(state?.anchors);
    this.#embeddings = new SkipGram(state?.embeddings);
    for (const [host, stats] of state?.hosts ?? []) this.#hosts.set(host, stats);
    this.#pageCount = state?.pageCount ?? 0;
    this.#hyperparameters = state?.hyperparameters ?? DEFAULT_HYPERPARAMETERS;
    this.#fitted = state?.fitted;
  }

  learn(pages: TrainingPage[]): void {
    for (const page of pages) {
      const { features, byTopic } = this.#trainingSet.add(page, this.#anchors.linkTermsOf(page));
      // Computed now, before any model has seen the page, so that they hold only what was known before the fetch.
      if (page.evidence) this.#ranker?.featuresOf(page).forEach((row, topic) => byTopic[topic].linkFeatures = [...row]);
      this.#anchors.addPage(page);
      if (!page.label) this.#countForHost(page);
      if (this.#embeddings.tokens < INITIAL_TOKENS + TOKENS_PER_PAGE * ++this.#pageCount) {
        this.#embeddings.train([...features.lead].map((i) => features.terms[i]));
        for (const { context } of page.links.slice(0, CONTEXTS_PER_PAGE)) this.#embeddings.train(termsOf(context));
      }
    }
  }

  async publish(): Promise<Model> {
    const { corpus, topicModels } = await this.fitTopics();
    await this.#fitBilstm(corpus, topicModels);
    const revised = this.#rescore(corpus, topicModels);
    const idf = packMap(corpus.idf);
    const ranker = this.#fitRanker(corpus, topicModels, idf);
    this.#ranker = loadRanker(ranker);
    this.#trainingSet.trim();
    const relevanceModel = encodeRelevanceModel({
      idf,
      bilstm: (this.#fitted ?? this.#weights).bilstm,
      queryTerms: topicModels.flatMap(({ stats }) => stats.facets.flat()),
      topics: pruneTopicModels(this.#topics, topicModels, corpus),
    });
    return { relevanceModel, ranker, revised };
  }

  save(): Uint8Array {
    const state: LearnerState = {
      pageCount: this.#pageCount,
      pages: this.#trainingSet.pages,
      hosts: this.#hostsOldestFirst(),
      anchors: this.#anchors.save(),
      embeddings: this.#embeddings.save(),
      hyperparameters: this.#hyperparameters,
      fitted: this.#fitted,
    };
    return encodeLearner(state, this.#topics.map(({ name }) => name));
  }

  async prepare(): Promise<void> {
    this.#vocabularies ??= this.#topics.map((await import("../text/vocabulary.ts")).vocabularyOf);
  }

  /** The user's examples as inputs for the BiLSTM. */
  async samples(): Promise<Sample[]> {
    const { corpus, topicModels } = await this.fitTopics();
    return samplesOf(corpus, topicModels);
  }

  /** From the next model on, the BiLSTM is trained with these. They are saved with the learner. */
  useHyperparameters(hyperparameters: Hyperparameters): void {
    this.#hyperparameters = hyperparameters;
    this.#fitted = undefined;
  }

  /** Vectorises the training set, and fits a model for each topic to it. */
  async fitTopics(): Promise<{ corpus: Corpus; topicModels: TopicModel[] }> {
    if (this.#pageCount) await this.prepare();
    const lexicons = this.#queries.map((query, topic) => (
      { ...query, ...this.#vocabularies?.[topic] ?? NO_VOCABULARY, cosines: this.#embeddings.cosines(query.queryTerms) }
    ));
    const { pages } = this.#trainingSet;
    const corpus = corpusOf(
      pages,
      lexicons.flatMap(({ queryTerms, related }) => [...queryTerms.keys(), ...related.keys()]),
    );
    const topicModels = this.#topics.map(({ limit }, topic) => {
      // Under a relevance limit, the agents' verdicts are exact, so they count as labels.
      const labels = pages.map(({ id, byTopic }) =>
        limit === undefined || id === undefined ? byTopic[topic].label : byTopic[topic].score >= ON_TOPIC
      );
      return fitTopicModel(corpus, lexicons[topic], labels, this.#weights);
    });
    return { corpus, topicModels };
  }

  #hostsOldestFirst(): [key: number, HostStats][] {
    return [...this.#hosts].reverse();
  }

  #countForHost({ url, topics }: TrainingPage): void {
    const host = keyOf(hostOf(url));
    const { pages = 0, found = 0 } = this.#hosts.peek(host) ?? {};
    this.#hosts.set(host, { pages: pages + 1, found: found + Math.min(1, topics.length) });
  }

  #fitRanker(corpus: Corpus, topicModels: TopicModel[], idf: PackedTable): Uint8Array {
    const { pages } = corpus;
    const definitions = this.#anchors.definitions();
    const scoreOf = (page: number, topic: number): number => pages[page].byTopic[topic].score;
    return encodeRanker({
      idf,
      hosts: this.#hostsOldestFirst(),
      pages: packTable(pages.map(({ url }) => keyOf(url)), topicModels.length, scoreOf),
      topics: topicModels.map((model, topic) => trainRanker(corpus, topic, model, definitions, this.#weights.link)),
    });
  }

  /** Trains the BiLSTM if there are enough examples, and they have changed since it was last trained. */
  async #fitBilstm(corpus: Corpus, topicModels: TopicModel[]): Promise<void> {
    const examples = fingerprintOfExamples(corpus.pages);
    if (!this.#weights.bilstmShare || examples === (this.#fitted?.examples ?? 0)) return;
    const samples = samplesOf(corpus, topicModels);
    if (!hasEnoughSamples(samples)) return;
    const { trainBilstm } = await import("../relevance/bilstm_training.ts");
    this.#fitted = { bilstm: await trainBilstm(samples, this.#hyperparameters, this.#weights.bilstm), examples };
  }

  /** Scores the training set again, and returns the verdicts that changed. Topics with a limit keep theirs. */
  #rescore({ pages }: Corpus, topicModels: TopicModel[]): Model["revised"] {
    const scorers = topicModels.map((model) => model.scorerFor("definitions"));
    const { bilstm } = this.#fitted ?? this.#weights;
    return pages.flatMap(({ id, byTopic }, p) => {
      const scores = byTopic.map(({ label, score }, t) =>
        this.#topics[t].limit === undefined
          ? Number(label ?? sigmoid(logitOf(topicModels[t].inputOf(p), scorers[t], bilstm)))
          : score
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
export function createLearner(
  topics: Topic[],
  saved?: Uint8Array,
  options: LearnerOptions = {},
): TopicLearner {
  const { resumes = false, weights = SHIPPED_WEIGHTS } = options;
  const state = saved && decodeLearner(saved, topics.map(({ name }) => name), resumes);
  return new TopicLearner(topics, weights, state);
}
