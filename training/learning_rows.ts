// Crawls labelled topics offline, and notes what the judge and the ranker saw beside the truth.
import { decode } from "@msgpack/msgpack";
import {
  harvestTrial,
  type LabelledTopic,
  relevanceTrial,
  type Trial,
  type Web,
} from "../bench/support/labelled_web.ts";
import { createLearner } from "../ml/learner/learner.ts";
import { loadRanker, type Ranker, type RankerModel } from "../ml/links/ranker.ts";
import type { Row } from "../ml/math/logistic.ts";
import { seededRandom, shuffled } from "../ml/math/random.ts";
import { pageFeatures, sequenceOf } from "../ml/relevance/features.ts";
import { replay } from "../ml/replay/replay.ts";
import { learned } from "../ml/strategies/learned.ts";
import type { Weights } from "../ml/weights/shipped.ts";

export interface PageRow extends Row {
  url: string;
  topic: string;
  sequence: Float32Array;
  isTaught: boolean;
}

export interface LinkRow extends Row {
  /** The same for links that waited together. */
  queue: number;
}

export interface Rows {
  pages: PageRow[];
  links: LinkRow[];
}

/** Of the waiting links, the best few always give a row, and this many of the others do. */
const BEST_LINKS = 40;
const OTHER_LINKS = 60;
/** About this many pages give a row for each model and topic, and more of those on the topic. */
const PAGES_A_MODEL = 30;

/** Runs one crawl, and adds what its judge and its ranker saw to the rows. */
async function observe(trial: Trial, topics: LabelledTopic[], weights: Weights, rows: Rows): Promise<void> {
  const learner = createLearner(topics, undefined, { weights: { ...weights, bilstmShare: 0 } });
  const random = seededRandom(rows.pages.length);
  let ranker: Ranker;

  async function notePages(): Promise<void> {
    const { corpus: { pages }, studies } = await learner.study();
    const isTaught = Boolean(trial.examples?.length);
    studies.forEach(({ read, scale }, topic) =>
      pages.forEach(({ url, standings }, p) => {
        const { label, score } = standings[topic];
        const target = Number(topics[topic].relevant.has(url));
        const usual = Math.min(1, (trial.examples ? 10 : 1) * PAGES_A_MODEL / pages.length);
        const chance = trial.examples && !target && score < 0.02 ? usual / 10 : usual;
        if (label !== undefined || random() > chance) return;
        const reading = read(p);
        const features = pageFeatures(reading, scale);
        rows.pages.push({
          url,
          topic: topics[topic].name,
          isTaught,
          target,
          features,
          weight: usual / chance,
          sequence: sequenceOf(reading, scale),
        });
      })
    );
  }

  await replay({
    ...trial,
    strategy: learned(topics),
    learner: {
      learn: (lessons) => learner.learn(lessons),
      async publish() {
        const model = await learner.publish();
        ranker = loadRanker(decode(model.ranker) as RankerModel);
        await notePages();
        return model;
      },
    },
    onLease(waiting) {
      const queue = rows.links.length;
      [...waiting].sort((a, b) => b.priority - a.priority).forEach((link, place, { length }) => {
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
      await observe({ ...harvestTrial(web, [topic]), seeds }, [topic], weights, rows);
    }
  }
  for (let first = 0; first < topics.length; first += 8) {
    const group = topics.slice(first, first + 8);
    for (const [taught, budget] of [[0, 400], [5, 400], [20, 800]]) {
      await observe(relevanceTrial(web, group, taught, budget, first + taught), group, weights, rows);
    }
  }
  return rows;
}
