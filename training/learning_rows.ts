// Crawls labelled topics offline, and collects training rows: the features of pages and links, with their true labels.
import { harvestTrial, type LabelledTopic, relevanceTrial, type Trial, type Web } from "../datasets/labelled_web.ts";
import { createLearner } from "../ml/learner/learner.ts";
import { loadRanker, type Ranker } from "../ml/links/ranker.ts";
import type { Row } from "../ml/math/logistic.ts";
import { seededRandom, shuffled } from "../ml/math/random.ts";
import { relevanceFeatures, sequenceOf } from "../ml/relevance/features.ts";
import { replay } from "../ml/replay/replay.ts";
import { learned } from "../ml/strategies/learned.ts";
import type { Weights } from "../ml/weights/shipped.ts";

/** A training row for the relevance model. */
export interface PageRow extends Row {
  url: string;
  topic: string;
  sequence: Float32Array;
  hasExamples: boolean;
}

/** A training row for the link ranker. */
export interface LinkRow extends Row {
  /** The same for links that were queued together. */
  queue: number;
}

/** The rows of all crawls. */
export interface Rows {
  pages: PageRow[];
  links: LinkRow[];
}

/** Of the queued links, the best few always give a row, and this many of the others do. */
const BEST_LINKS = 40;
const OTHER_LINKS = 60;
/** About this many pages give a row for each model and topic, and more of those on the topic. */
const PAGES_PER_MODEL = 30;

/** Runs one crawl, and adds a sample of its pages and of its queued links to `rows`. */
async function collectFromCrawl(trial: Trial, topics: LabelledTopic[], weights: Weights, rows: Rows): Promise<void> {
  const learner = createLearner(topics, undefined, { weights: { ...weights, bilstmShare: 0 } });
  const random = seededRandom(rows.pages.length);
  let ranker: Ranker;

  async function collectPages(): Promise<void> {
    const { corpus: { pages }, topicModels } = await learner.fitTopics();
    const hasExamples = Boolean(trial.examples?.length);
    topicModels.forEach(({ inputOf, stats }, topic) =>
      pages.forEach(({ url, byTopic }, p) => {
        const { label, score } = byTopic[topic];
        const target = Number(topics[topic].relevant.has(url));
        const baseRate = Math.min(1, (trial.examples ? 10 : 1) * PAGES_PER_MODEL / pages.length);
        const samplingRate = trial.examples && !target && score < 0.02 ? baseRate / 10 : baseRate;
        if (label !== undefined || random() > samplingRate) return;
        const input = inputOf(p);
        const features = relevanceFeatures(input, stats);
        rows.pages.push({
          url,
          topic: topics[topic].name,
          hasExamples,
          target,
          features,
          weight: baseRate / samplingRate,
          sequence: sequenceOf(input, stats),
        });
      })
    );
  }

  await replay({
    ...trial,
    strategy: learned(topics),
    learner: {
      learn: (pages) => learner.learn(pages),
      async publish() {
        const model = await learner.publish();
        ranker = loadRanker(model.ranker);
        await collectPages();
        return model;
      },
    },
    onLease(queued) {
      const queue = rows.links.length;
      [...queued].sort((a, b) => b.priority - a.priority).forEach((link, place, { length }) => {
        if (place >= BEST_LINKS && random() > OTHER_LINKS / length) return;
        const target = Number(topics[link.queue].relevant.has(link.url));
        rows.links.push({ features: [...ranker.featuresOf(link)[link.queue]], target, queue });
      });
    },
  });
}

/** Rows from focused crawls, and from crawls of random pages with and without examples. */
export async function collectRows(web: Web, topics: LabelledTopic[], weights: Weights): Promise<Rows> {
  const rows: Rows = { pages: [], links: [] };
  for (const topic of topics) {
    for (const seeds of [topic.seeds, shuffled(topic.relevant, seededRandom(1)).slice(0, 2)]) {
      await collectFromCrawl({ ...harvestTrial(web, [topic]), seeds }, [topic], weights, rows);
    }
  }
  for (let first = 0; first < topics.length; first += 8) {
    const group = topics.slice(first, first + 8);
    for (const [examplesPerTopic, budget] of [[0, 400], [5, 400], [20, 800]]) {
      await collectFromCrawl(
        relevanceTrial(web, group, examplesPerTopic, budget, first + examplesPerTopic),
        group,
        weights,
        rows,
      );
    }
  }
  return rows;
}
