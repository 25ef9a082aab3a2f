// Fits the starting weights to what crawls of labelled topics have seen.
import { isLookedUp, LINK_FEATURES } from "../ml/links/features.ts";
import { dot, fitLogistic, type Row } from "../ml/math/logistic.ts";
import { seededRandom, shuffled } from "../ml/math/random.ts";
import { bilstmLogit } from "../ml/relevance/bilstm.ts";
import { trainBilstm } from "../ml/relevance/bilstm_training.ts";
import { RELEVANCE_FEATURES } from "../ml/relevance/features.ts";
import { DEFAULT_HYPERPARAMETERS } from "../ml/relevance/hyperparameters.ts";
import { mapValues, type Weights } from "../ml/weights/shipped.ts";
import type { LinkRow, PageRow, Rows } from "./learning_rows.ts";

const NOTHING = /^$/;
/** The features that each source lacks. */
const MISSING = { words: /related|definition/, vocabulary: /definition/, definitions: NOTHING };
/** More of these must never lower a score. Weights that cancel each other would fail on a different web. */
const MONOTONE_FEATURES = /typed|related|profile|contrast|embedding|outcomes|narrower|score|attention|topic's/;
/** A prior that is nearly zero. Zero itself would switch the feature off for every crawl. */
const EPSILON = 0.001;
/** The BiLSTM is used for close calls, so it learns from the pages whose log-odds are this close to 0. */
const MARGIN = 3;
/** The labelled web has few links that spell out their topic, but a user expects them to be followed. */
const MIN_FACET_WEIGHT = 3;
const L2 = 5;
const BILSTM_SAMPLES = 5000;

/** Fits, drops the monotone features that came out negative, and fits again until none does. */
function fit(rows: Row[], names: readonly string[], unused: RegExp[]): number[] {
  const usable = names.map((name) => unused.some((pattern) => pattern.test(name)) ? 0 : EPSILON);
  const prior = [...usable];
  for (;;) {
    const weights = fitLogistic(rows, prior, L2, 8);
    const wrong = [...names.keys()].filter((i) => MONOTONE_FEATURES.test(names[i]) && weights[i] < 0);
    if (!wrong.length) return weights.map((weight, i) => weight || usable[i]);
    for (const i of wrong) prior[i] = 0;
  }
}

/**
 * A ranker only ever compares links that are queued together. So each queue gets an intercept of its own, which takes up
 * how easy its topic is and how much of it is left, and the weights learn only what tells its links apart.
 */
function fitRanking(links: LinkRow[], unused: RegExp[]): number[] {
  const queues = [...Map.groupBy(links, ({ queue }) => queue).values()];
  let weights = fit(links, LINK_FEATURES, unused);
  for (let round = 0; round < 5; round++) {
    const rows = queues.flatMap((queue) => {
      const scored = queue.map(({ features, target }) => ({ features: [1], offset: dot(weights, features), target }));
      const [offset] = fitLogistic(scored, [EPSILON], 0.1);
      return queue.map((row) => ({ ...row, offset }));
    });
    weights = fit(rows, LINK_FEATURES, unused);
  }
  const facet = LINK_FEATURES.indexOf("words hold a typed facet");
  return weights.with(facet, weights[facet] && Math.max(weights[facet], MIN_FACET_WEIGHT));
}

/** Weights for everything but the BiLSTM. Features whose names match `without` are switched off. */
export function fitLinear({ pages, links }: Rows, without: RegExp = NOTHING): Pick<Weights, "page" | "link"> {
  const unsupervised = pages.filter(({ hasExamples }) => !hasExamples);
  const supervised = pages.filter(({ hasExamples }) => hasExamples);
  const stages = {
    start: { rows: unsupervised, unused: /matur|prevalen|profile|contrast|embedding/ },
    unsupervised: { rows: unsupervised, unused: NOTHING },
    supervised: { rows: supervised, unused: NOTHING },
  };
  const lookedUp = links.filter(({ features }) => isLookedUp(features));
  return {
    page: mapValues(
      stages,
      ({ rows, unused }) => mapValues(MISSING, (missing) => fit(rows, RELEVANCE_FEATURES, [without, unused, missing])),
    ),
    link: {
      vocabulary: fitRanking(links, [without, MISSING.vocabulary]),
      definitions: fitRanking(lookedUp, [without, /looked up/]),
    },
  };
}

/** Trains the network on the uncertain pages of most topics, and finds on the other topics how far to trust it. */
export async function fitBilstm({ pages }: Rows, { page }: Weights): Promise<Pick<Weights, "bilstm" | "bilstmShare">> {
  const linearOf = ({ hasExamples, features }: PageRow): number =>
    dot(page[hasExamples ? "supervised" : "unsupervised"].definitions, features);
  const uncertain = shuffled(pages.filter((row) => Math.abs(linearOf(row)) < MARGIN), seededRandom(1));
  const topics = [...new Set(pages.map(({ topic }) => topic))];
  const isHeldOut = ({ topic }: PageRow): boolean => topics.indexOf(topic) % 4 === 0;
  const samples = uncertain.filter((row) => !isHeldOut(row)).slice(0, BILSTM_SAMPLES).map((row) => ({
    ...row,
    isOnTopic: row.target === 1,
  }));
  const bilstm = await trainBilstm(samples, {
    ...DEFAULT_HYPERPARAMETERS,
    learningRate: 0.01,
    epochs: 6,
    batchSize: 128,
  });
  const rows = uncertain.filter(isHeldOut).map((row) => ({
    features: [linearOf(row), bilstmLogit(bilstm, row.sequence), 1],
    target: row.target,
  }));
  const [linear, network] = fitLogistic(rows, [1, EPSILON, EPSILON], L2);
  console.error(`On held-out topics, the features weigh ${linear.toFixed(2)} and the BiLSTM ${network.toFixed(2)}`);
  return { bilstm, bilstmShare: Math.min(0.5, Math.max(0.1, network / (linear + network))) };
}
