// Fits one topic's model by pseudo-relevance feedback: score the pages, learn a profile and each page's neighbours'
// scores from that, and repeat. Every fit starts from the user's query and examples, never from the last fit, so the
// topic cannot drift.
import type { PageKinds } from "../layout/page_kinds.ts";
import { TERM_COLUMNS } from "../links/text_match.ts";
import { sigmoid } from "../math/logistic.ts";
import { levelsOf } from "../math/metrics.ts";
import { adapted, logitOf, type Network, shifted } from "../math/network.ts";
import { packTable, Table } from "../math/table.ts";
import type { Definition } from "../text/definitions.ts";
import type { Weights } from "../weights/shipped.ts";
import type { Corpus } from "./corpus.ts";
import {
  type DefinitionMatch,
  relatedShare,
  type ScoringInput,
  TERM_FEATURE_COUNT,
  textFeatures,
  type TopicStats,
} from "./features.ts";
import { inboundFeatures } from "./inbound.ts";
import { lexicalFeatures, type Lexicon, matchDefinition, weightedQuery } from "./lexicon.ts";
import { Meanings } from "./meaning.ts";
import { type PageContext, relevanceFeatures } from "./page_context.ts";
import { Profile } from "./profile.ts";
import { thresholdOf } from "./threshold.ts";

/** The rounds of feedback. */
const ROUNDS = 3;
/** The strength of the L2 penalty that keeps the weights near the shipped ones when they are fitted to examples. */
const L2 = 5;
/** With fewer positive examples, the weights are not fitted. */
const MIN_EXAMPLES = 3;
/** Among fewer pages, each is the neighbour of all and is listed by the best one, which says nothing of it. */
const MIN_PAGES = 4;

/** What one round of feedback has learned. */
export interface Round {
  stats: TopicStats;
  /** A row of `TermFeature` values for each term of the corpus's vocabulary. */
  termFeatures: Float32Array;
  /** Missing without an encoder. */
  meanings?: Meanings;
  /** A page of the corpus as an agent would see it. The next call overwrites its term features. */
  inputOf(page: number): ScoringInput;
  /** A page's values of `RELEVANCE_FEATURES`. */
  featuresOf(page: number): number[];
  matchDefinition(definition: Definition): DefinitionMatch;
}

/** One topic's model, fitted to a corpus. */
export interface TopicModel extends Round {
  /** The rounds before the last. */
  earlier: Round[];
  /** Gives a page's log-odds from its features. At 0 it is on the topic's threshold. */
  network: Network;
  /** Each page's chance of being on the topic, or its label. */
  probabilities: number[];
  /** The same, moved so that 0.5 is the topic's threshold. */
  scores: number[];
}

/** What a topic's model is fitted to, beside the corpus. */
export interface TopicInput {
  lexicon: Lexicon;
  /** One for each page, undefined unless the page is labelled. */
  labels: (boolean | undefined)[];
  /** The sentence encoder's vector of the topic's words. */
  vector?: Float32Array;
  /** Missing if layout is to be ignored. */
  kinds?: PageKinds;
}

/** Fits a topic's model, starting from the shipped weights. */
export function fitTopicModel(corpus: Corpus, topic: TopicInput, weights: Weights): TopicModel {
  const { labels } = topic;
  const prior = weights.page;
  const nextRound = roundsOf(corpus, topic);
  const scoresOf = (rows: number[][], network: Network): number[] =>
    rows.map((row, page) => Number(labels[page] ?? sigmoid(logitOf(network, row))));
  const rounds: Round[] = [];
  let rows: number[][] = [];
  let probabilities: number[] = [];
  while (rounds.length <= ROUNDS) {
    const round = nextRound(rounds.length ? probabilities : undefined, rounds.length >= ROUNDS - 1);
    rounds.push(round);
    rows = labels.map((_, page) => round.featuresOf(page));
    probabilities = scoresOf(rows, prior);
  }
  const examples = labels.flatMap((label, page) => label === undefined ? [] : { features: rows[page], target: +label });
  const fitted = labels.filter(Boolean).length < MIN_EXAMPLES ? prior : adapted(prior, examples, L2);
  if (fitted !== prior) probabilities = scoresOf(rows, fitted);
  const threshold = thresholdOf(probabilities.filter((_, page) => labels[page] === undefined), weights.threshold);
  const network = shifted(fitted, Math.log((1 - threshold) / threshold));
  return { ...rounds.pop()!, earlier: rounds, network, probabilities, scores: scoresOf(rows, network) };
}

/** Returns the function that makes each round from the probabilities that the one before gave. */
function roundsOf(
  corpus: Corpus,
  { labels, vector, kinds, ...topic }: TopicInput,
): (probabilities: number[] | undefined, readsLayout: boolean) => Round {
  const { pages, neighbourhood } = corpus;
  const lexicon = { ...topic.lexicon, queryTerms: weightedQuery(corpus, topic.lexicon) };
  const lexical = lexicalFeatures(corpus, lexicon);
  const query = {
    facets: lexicon.facets,
    queryWeight: lexicon.queryTerms.values().reduce((sum, weight) => sum + weight, 0) || 1,
  };
  const terms = lexicalTable(corpus, lexicon, lexical);
  const inbound = pages.map(({ url, evidence }) => inboundFeatures(url, evidence, { ...query, terms }));
  const positives = labels.filter(Boolean).length;
  const constants = {
    ...query,
    relatedLevel: lexicon.related.size && levelsOf(corpus.entries.map((entry) => relatedShare(entry, lexical))).top,
    examples: positives / (positives + 5),
  };
  const isAmongMany = pages.length >= MIN_PAGES;
  let firstScores: PageContext["firstScores"][] | undefined;
  let kind: PageContext["kind"][] | undefined;

  return (previous, readsLayout) => {
    const probabilities = previous ?? labels.map((label) => Number(label ?? 0));
    if (previous) firstScores ??= firstScoreFeatures(previous, neighbourhood.spread(previous));
    const neighbours = previous && neighbourhood.featuresOf(previous);
    if (readsLayout) kind ??= kinds?.featuresOf(pages, probabilities);
    const kindSoFar = kind;
    const profile = new Profile(corpus, lexical, probabilities, labels);
    const termFeatures = profile.termFeatures();
    const stats = { ...profile.stats, ...constants };
    const meanings = vector && new Meanings(vector, pages.map((page) => page.vector), probabilities);
    const meaning = meanings?.ofPages();
    const match = (definition: Definition): DefinitionMatch =>
      matchDefinition(definition, corpus, termFeatures, lexicon);
    return {
      stats,
      termFeatures,
      meanings,
      inputOf: (page) => profile.inputOf(page),
      matchDefinition: match,
      featuresOf: (page) =>
        relevanceFeatures(textFeatures(profile.inputOf(page), stats), {
          definition: lexicon.related.size ? match(corpus.definitions[page]) : undefined,
          ...isAmongMany && {
            inbound: inbound[page],
            firstScores: previous && firstScores![page],
            neighbours: neighbours?.[page],
          },
          meaning: meaning?.[page],
          kind: kindSoFar?.[page],
        }),
    };
  };
}

/** The lexicon's terms as a table, for matching the short texts of links. */
function lexicalTable({ indexes }: Corpus, { queryTerms, related }: Lexicon, lexical: Float32Array): Table {
  const terms = [...new Set([...queryTerms.keys(), ...related.keys()])];
  const valueOf = (row: number, column: number): number =>
    column < TERM_FEATURE_COUNT ? lexical[indexes.get(terms[row])! * TERM_FEATURE_COUNT + column] : 0;
  return new Table(packTable(terms, TERM_COLUMNS, valueOf));
}

/** Each page's values of `FIRST_SCORE_FEATURES`: its score before any feedback, and that spread over its neighbours. */
function firstScoreFeatures(scores: number[], spread: number[]): number[][] {
  const first = levelsOf(scores);
  const { top, mean, deviation } = levelsOf(spread);
  return scores.map((score, page) => [
    1,
    Math.log1p(scores.length) / 6,
    first.top,
    Math.sqrt(first.mean),
    Math.min(1.5, score / (first.top + 0.05)),
    Math.sqrt(spread[page]),
    Math.min(1.5, spread[page] / (top + 0.02)),
    Math.min(2, (spread[page] - mean) / deviation / 3),
  ]);
}
