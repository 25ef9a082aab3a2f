// Crawls labelled topics offline, and collects training rows: the features of pages and links, with their true labels.
import {
  harvestTrial,
  type LabelledTopic,
  relevanceTrial,
  sitesOf,
  type Trial,
  type Web,
} from "../datasets/labelled_web.ts";
import type { Candidate, Rank } from "../ml/contracts.ts";
import { createLearner, type Fit, type LearnerOptions } from "../ml/learner/learner.ts";
import { isExample } from "../ml/learner/training_set.ts";
import { loadRanker, type Ranker } from "../ml/links/ranker.ts";
import type { Row } from "../ml/math/logistic.ts";
import { seededRandom, shuffled } from "../ml/math/random.ts";
import { textFeatures } from "../ml/relevance/features.ts";
import { relevanceFeatures } from "../ml/relevance/page_context.ts";
import { replay } from "../ml/replay/replay.ts";
import { learned } from "../ml/strategies/learned.ts";

/** A row for a network. */
export interface TrainingRow extends Row {
  features: Float32Array;
  weight: number;
  /** The same for links that were queued together, which are compared only with each other. */
  group?: number;
}

/** A labelled web to train on. */
export interface Source {
  web: Web;
  topics: LabelledTopic[];
  /** How many focused crawls each topic gets. */
  crawls: number;
  /** What its rows weigh. */
  weight: number;
}

/** One topic's probability and true label for each page of a sample. */
export interface ScoredSample {
  probabilities: number[];
  labels: boolean[];
}

/** The rows of some crawls. */
export interface Rows {
  pages: TrainingRow[];
  links: TrainingRow[];
}

/** This many of the queued links always give a row. The others do by chance, and the lower they rank the less often. */
const BEST_LINKS = 20;
/** About this many links to the topic give a row as well, wherever they rank. */
const RELEVANT_LINKS = 5;
/** For each model and topic, about this many pages give rows, and as many of those that are or seem on the topic. */
const PAGES_IN_A_CRAWL = 4;
const PAGES_IN_A_SAMPLE = 100;
/** What a page that only leads to the topic is worth, at most, beside one that is on it. */
const HUB_VALUE = 0.9;
const TOPICS_PER_SAMPLE = 8;

const random = seededRandom(1);
let groups = 0;

/** Adds rows for a sample of a fit's pages: of the last round, of an earlier one, and as an agent sees them. */
function addPageRows({ corpus, topicModels }: Fit, topics: LabelledTopic[], count: number, rows: TrainingRow[]): void {
  topicModels.forEach((model, topic) => {
    const pages = [...corpus.pages.keys()].filter((page) => corpus.pages[page].byTopic[topic].label === undefined);
    const targetOf = (page: number): number => Number(topics[topic].relevant.has(corpus.pages[page].url));
    const strata = Map.groupBy(pages, (page) => targetOf(page) > 0 || model.scores[page] > 0.1);
    const likely = Math.max(count / 4, strata.get(true)?.length ?? 0);
    for (const stratum of strata.values()) {
      const chosen = shuffled(stratum, random).slice(0, count);
      // Every topic weighs much the same, however many pages it has.
      const weight = stratum.length / chosen.length * Math.min(1, count / 4 / likely) * 2;
      for (const page of chosen) {
        const add = (features: number[], share: number): void =>
          void rows.push({ features: Float32Array.from(features), target: targetOf(page), weight: share * weight });
        const earlier = Math.floor(random() * (model.earlier.length + 1));
        add(model.featuresOf(page), 1);
        add(
          model.earlier[earlier]?.featuresOf(page) ?? relevanceFeatures(textFeatures(model.inputOf(page), model.stats)),
          1,
        );
      }
    }
  });
}

/**
 * What fetching each URL is worth. While few pages of the topic are queued, a page that links to others is nearly as
 * good as one of them, and a page that links to such a page half as good.
 */
function valuesOf(web: Web, { relevant }: LabelledTopic, seen: Set<string>, queued: number): (url: string) => number {
  const unseenLinks = (url: string): string[] =>
    web.get(url)?.links.flatMap(({ url }) => seen.has(url) ? [] : url) ?? [];
  const gains = new Map<string, number>();
  function gainOf(url: string): number {
    if (!gains.has(url)) gains.set(url, 1 - Math.exp(-unseenLinks(url).filter((to) => relevant.has(to)).length / 5));
    return gains.get(url)!;
  }
  const scarcity = HUB_VALUE * Math.max(0, 1 - queued / 8);
  return (url) => {
    if (relevant.has(url)) return 1;
    return scarcity && scarcity * Math.max(gainOf(url), ...queued ? [] : unseenLinks(url).map((to) => gainOf(to) / 2));
  };
}

async function collectFromCrawl(
  trial: Trial,
  topic: LabelledTopic,
  options: LearnerOptions,
  rows: Rows,
): Promise<void> {
  const learner = createLearner([topic], undefined, options);
  const seen = new Set(trial.seeds);
  const links: TrainingRow[] = [];
  let ranker: Ranker;
  learner.onFit = (fit) => addPageRows(fit, [topic], PAGES_IN_A_CRAWL, rows.pages);

  function addLinkRows(frontier: Iterable<Candidate & Rank>): void {
    const queued = [...frontier].sort((a, b) => b.priority - a.priority);
    for (const { url } of queued) seen.add(url);
    const relevant = queued.filter(({ url }) => topic.relevant.has(url)).length;
    const valueOf = valuesOf(trial.pages as Web, topic, seen, relevant);
    const group = groups++;
    queued.forEach((link, place) => {
      const isDrawn = random() < BEST_LINKS / (place + 1);
      if (!isDrawn && !(topic.relevant.has(link.url) && random() < RELEVANT_LINKS / relevant)) return;
      const features = Float32Array.from(ranker.featuresOf(link).rows[0]);
      links.push({ features, target: valueOf(link.url), weight: 1, group });
    });
  }

  await replay({
    ...trial,
    strategy: learned([topic]),
    learner: {
      learn: (pages) => learner.learn(pages),
      async publish() {
        const model = await learner.publish();
        ranker = loadRanker(model.ranker);
        return model;
      },
    },
    onLease: addLinkRows,
  });
  // A long crawl weighs only a little more than a short one.
  const weight = Math.sqrt(600 / links.length);
  for (const row of links) rows.links.push({ ...row, weight });
}

/** Crawls a site's random pages. Returns the last fit. */
async function fitToSample(trial: Trial, topics: LabelledTopic[], options: LearnerOptions): Promise<Fit> {
  const learner = createLearner(topics, undefined, options);
  let last: Fit;
  learner.onFit = (fit) => last = fit;
  await replay({ ...trial, strategy: learned(topics), learner });
  return last!;
}

/** Fits to samples of each site's pages, for a few topics at a time: once without examples, and once with some. */
async function* sampleFits(source: Source, options: LearnerOptions): AsyncGenerator<[Fit, LabelledTopic[]]> {
  for (const { pages, topics } of sitesOf(source.web, source.topics)) {
    for (let first = 0; first < topics.length; first += TOPICS_PER_SAMPLE) {
      const group = topics.slice(first, first + TOPICS_PER_SAMPLE);
      // A topic of another site teaches that a site may have no page on it.
      const withAbsent = [...group, ...shuffled(source.topics.filter((t) => !topics.includes(t)), random).slice(0, 1)];
      const examples = pages.size < 2000 ? 3 + Math.floor(5 * random()) : first ? 20 : 8;
      const seed = Math.floor(1e6 * random());
      const size = Math.min(1200, pages.size * (0.6 + 0.4 * random()));
      yield [await fitToSample(relevanceTrial(pages, group, 0, size, seed), withAbsent, options), withAbsent];
      yield [await fitToSample(relevanceTrial(pages, group, examples, 0.7 * size, seed), group, options), group];
    }
  }
}

/** Rows from focused crawls for each topic, and from crawls of each site's random pages. */
export async function collectRows(source: Source, options: LearnerOptions): Promise<Rows> {
  const rows: Rows = { pages: [], links: [] };
  for (const topic of source.topics) {
    for (let crawl = 0; crawl < source.crawls; crawl++) {
      // Some crawls start on the topic, as a user's often does.
      const seeds = crawl || random() < 0.2 ? shuffled(topic.relevant, random).slice(0, 2) : topic.seeds;
      await collectFromCrawl({ ...harvestTrial(source.web, [topic]), seeds }, topic, options, rows);
    }
  }
  for await (const [fit, topics] of sampleFits(source, options)) {
    addPageRows(fit, topics, PAGES_IN_A_SAMPLE, rows.pages);
  }
  for (const row of [...rows.pages, ...rows.links]) row.weight *= source.weight;
  return rows;
}

/** How each topic's model scores a sample of its site. */
export async function scoreSamples(source: Source, options: LearnerOptions): Promise<ScoredSample[]> {
  const samples: ScoredSample[] = [];
  for await (const [{ corpus: { pages }, topicModels }, topics] of sampleFits(source, options)) {
    const unlabelled = [...pages.keys()].filter((page) => !isExample(pages[page]));
    samples.push(...topics.map(({ relevant }, topic) => ({
      probabilities: unlabelled.map((page) => topicModels[topic].probabilities[page]),
      labels: unlabelled.map((page) => relevant.has(pages[page].url)),
    })));
  }
  return samples;
}
