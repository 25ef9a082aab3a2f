import { encode } from "@msgpack/msgpack";
import { ON_TOPIC, type Topic } from "../../core/config/topic.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { Learner, Model, TrainingPage } from "../contracts.ts";
import { Anchors } from "../links/anchors.ts";
import type { HostRecord } from "../links/exploration.ts";
import { loadRanker, type Ranker, type RankerModel } from "../links/ranker.ts";
import { trainRanker } from "../links/training.ts";
import { sigmoid } from "../math/logistic.ts";
import { fingerprintOfExamples, Memory } from "./training_set.ts";
import { RecentMap } from "../recent_map.ts";
import { type Corpus, corpusOf } from "../relevance/corpus.ts";
import { DEFAULT_HYPERPARAMETERS, type Hyperparameters } from "../relevance/hyperparameters.ts";
import { encodeRelevanceModel } from "../relevance/publishing.ts";
import { hasEnoughSamples, type Sample, samplesOf } from "../relevance/samples.ts";
import { logitOf, verdictOf } from "../relevance/scoring.ts";
import { type Study, studyTopic } from "../relevance/study.ts";
import { type TypedWords, typedWordsOf } from "../relevance/typed_words.ts";
import { decodeLearner, encodeLearner, type LearnerState } from "./saved_learner.ts";
import { packMap, packTable } from "../math/table.ts";
import { SkipGram } from "../text/skip_gram.ts";
import { keyOf, termsOf } from "../text/terms.ts";
import type { Vocabulary } from "../text/vocabulary.ts";
import { SHIPPED_WEIGHTS, type Weights } from "../weights/shipped.ts";

/** The skip-gram's budget, in tokens: this many at once, and then so many for each lesson. */
const FIRST_TOKENS = 12_000;
const TOKENS_A_LESSON = 4;
const CONTEXTS_A_LESSON = 12;
/** A smaller change of score is not reported as a revision. */
const SLIGHT = 0.05;
const MOST_HOSTS = 10_000;
const NO_VOCABULARY: Vocabulary = { related: new Map(), narrower: new Set() };

export interface LearnerOptions {
  /** Whether `saved` comes from this very crawl. Only then are its pages revised, since ids hold within one crawl. */
  resumes?: boolean;
  weights?: Weights;
}

export class TopicLearner implements Learner {
  readonly #topics: Topic[];
  readonly #weights: Weights;
  readonly #typedWords: TypedWords[];
  readonly #memory: Memory;
  readonly #anchors: Anchors;
  readonly #embeddings: SkipGram;
  readonly #hosts = new RecentMap<number, HostRecord>(MOST_HOSTS);
  #vocabularies?: Vocabulary[];
  #lessons: number;
  #hyperparameters: Hyperparameters;
  #fitted: LearnerState["fitted"];
  #ranker?: Ranker;

  constructor(topics: Topic[], weights: Weights, state?: LearnerState) {
    this.#topics = topics;
    this.#weights = weights;
    this.#typedWords = topics.map(typedWordsOf);
    this.#memory = new Memory(state?.pages ?? []);
    this.#anchors = new Anchors(state?.anchors);
    this.#embeddings = new SkipGram(state?.embeddings);
    for (const [host, record] of state?.hosts ?? []) this.#hosts.set(host, record);
    this.#lessons = state?.lessons ?? 0;
    this.#hyperparameters = state?.hyperparameters ?? DEFAULT_HYPERPARAMETERS;
    this.#fitted = state?.fitted;
  }

  learn(lessons: TrainingPage[]): void {
    for (const lesson of lessons) {
      const { digest, standings } = this.#memory.add(lesson, this.#anchors.signsOf(lesson));
      // Taken now, before any model has seen the page, these are what the ranker had to go by.
      if (lesson.evidence) {
        this.#ranker?.featuresOf(lesson).forEach((row, topic) => standings[topic].linkFeatures = [...row]);
      }
      this.#anchors.meet(lesson);
      if (!lesson.label) {
        const host = keyOf(hostOf(lesson.url));
        const { pages = 0, found = 0 } = this.#hosts.get(host) ?? {};
        this.#hosts.set(host, { pages: pages + 1, found: found + Math.min(1, lesson.topics.length) });
      }
      if (this.#embeddings.tokens < FIRST_TOKENS + TOKENS_A_LESSON * ++this.#lessons) {
        this.#embeddings.train([...digest.lead].map((i) => digest.terms[i]));
        for (const { context } of lesson.links.slice(0, CONTEXTS_A_LESSON)) this.#embeddings.train(termsOf(context));
      }
    }
  }

  async publish(): Promise<Model> {
    const { corpus, studies } = await this.study();
    await this.#fitBilstm(corpus, studies);
    const revised = this.#judgeAgain(corpus, studies);
    const { pages } = corpus;
    const rarity = packMap(corpus.rarity);
    const definitions = this.#anchors.definitions();
    const rankerModel: RankerModel = {
      rarity,
      hosts: [...this.#hosts],
      pages: packTable(
        pages.map(({ url }) => keyOf(url)),
        studies.length,
        (p, topic) => pages[p].standings[topic].score,
      ),
      topics: studies.map((study, topic) => trainRanker(corpus, topic, study, definitions, this.#weights.link)),
    };
    this.#ranker = loadRanker(rankerModel);
    this.#memory.trim();
    const relevanceModel = encodeRelevanceModel(
      this.#topics,
      corpus,
      studies,
      rarity,
      (this.#fitted ?? this.#weights).bilstm,
    );
    return { relevanceModel, ranker: encode(rankerModel), revised };
  }

  save(): Uint8Array {
    const state: LearnerState = {
      lessons: this.#lessons,
      pages: this.#memory.pages,
      hosts: [...this.#hosts],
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

  /** The examples so far, for `crossValidate`. */
  async samples(): Promise<Sample[]> {
    const { corpus, studies } = await this.study();
    return samplesOf(corpus, studies);
  }

  /** From the next model on, the BiLSTM is trained with these. They are saved with the learner. */
  useHyperparameters(hyperparameters: Hyperparameters): void {
    this.#hyperparameters = hyperparameters;
    this.#fitted = undefined;
  }

  /** The remembered pages, and what each topic makes of them. */
  async study(): Promise<{ corpus: Corpus; studies: Study[] }> {
    if (this.#lessons) await this.prepare();
    const lexicons = this.#typedWords.map((words, topic) => (
      { ...words, ...this.#vocabularies?.[topic] ?? NO_VOCABULARY, cosines: this.#embeddings.cosines(words.typed) }
    ));
    const { pages } = this.#memory;
    const corpus = corpusOf(pages, lexicons.flatMap(({ typed, related }) => [...typed.keys(), ...related.keys()]));
    const studies = this.#topics.map(({ limit }, topic) => {
      // Under a relevance limit, the agents' verdicts are as certain as examples.
      const labels = pages.map(({ id, standings }) =>
        limit === undefined || id === undefined ? standings[topic].label : standings[topic].score >= ON_TOPIC
      );
      return studyTopic(corpus, lexicons[topic], labels, this.#weights);
    });
    return { corpus, studies };
  }

  async #fitBilstm(corpus: Corpus, studies: Study[]): Promise<void> {
    const examples = fingerprintOfExamples(corpus.pages);
    if (!this.#weights.bilstmShare || examples === (this.#fitted?.examples ?? 0)) return;
    const samples = samplesOf(corpus, studies);
    if (!hasEnoughSamples(samples)) return;
    const { trainBilstm } = await import("../relevance/bilstm_training.ts");
    this.#fitted = { bilstm: await trainBilstm(samples, this.#hyperparameters, this.#weights.bilstm), examples };
  }

  /** Scores every remembered page again, and returns the verdicts that changed. A topic with a limit never changes. */
  #judgeAgain({ pages }: Corpus, studies: Study[]): Model["revised"] {
    const scorers = studies.map((study) => study.scorerWith("definitions"));
    const { bilstm } = this.#fitted ?? this.#weights;
    return pages.flatMap(({ id, standings }, p) => {
      const scores = standings.map(({ label, score }, t) =>
        this.#topics[t].limit === undefined
          ? Number(label ?? sigmoid(logitOf(studies[t].read(p), scorers[t], bilstm)))
          : score
      );
      const isSame = standings.every(({ score }, t) =>
        Math.abs(score - scores[t]) < SLIGHT && score >= ON_TOPIC === scores[t] >= ON_TOPIC
      );
      if (isSame) return [];
      standings.forEach((standing, t) => standing.score = scores[t]);
      return id === undefined ? [] : { id, ...verdictOf(scores) };
    });
  }
}

/** A learner for these topics, which goes on from `saved` if given. Saved topics are matched by name. */
export function createLearner(
  topics: Topic[],
  saved?: Uint8Array,
  options: LearnerOptions = {},
): TopicLearner {
  const { resumes = false, weights = SHIPPED_WEIGHTS } = options;
  const state = saved && decodeLearner(saved, topics.map(({ name }) => name), resumes);
  return new TopicLearner(topics, weights, state);
}
