// Estimates which of a form's records are relevant from their rows alone, before their pages are fetched.
import { dot, fitLogistic, sigmoid } from "../math/logistic.ts";
import type { KnownRecord } from "./known_records.ts";

type Vector = Map<string, number>;

/** The weights before any page is fetched: of a constant, the row's own score, and its likeness to relevant records. */
const START_WEIGHTS = [-2.5, 2, 1];
const L2 = 1;
/** The topic's own words count as this many relevant records. */
const TOPIC_WEIGHT = 3;
/** A record that is less relevant than this pushes the profile away. */
const NEUTRAL = 0.25;
/** The relevance model is cautious on pages without links, so a page with this score is as likely relevant as not. */
const EVEN_SCORE = 0.25;

/** Sets each record's `relevance`: from its page's score, or else an estimate. `stem` gives the stem of a word. */
export function estimateRelevance(records: KnownRecord[], topicWords: string[], stem: (word: string) => string): void {
  const known = records.map(({ pageScore }) => pageScore === undefined ? undefined : relevanceOf(pageScore));
  const likeness = likenessToRelevant(records, known, topicWords, stem);
  const scale = Math.hypot(...likeness) / Math.sqrt(likeness.length) || 1;
  const features = records.map(({ rowScore }, i) => [1, rowScore, likeness[i] / scale]);
  const rows = known.flatMap((target, i) =>
    target === undefined ? [] : { features: features[i], target, offset: dot(START_WEIGHTS, features[i]) }
  );
  const weights = fitLogistic(rows, START_WEIGHTS.length, L2).map((change, i) => START_WEIGHTS[i] + change);
  records.forEach((record, i) => record.relevance = known[i] ?? sigmoid(dot(weights, features[i])));
}

/** Squares the odds, so that the many pages with a low score do not add up to a relevant one. */
function relevanceOf(score: number): number {
  const [yes, no] = [score / EVEN_SCORE, (1 - score) / (1 - EVEN_SCORE)];
  return yes ** 2 / (yes ** 2 + no ** 2);
}

/** Each row's product with Rocchio's profile: the relevant records, less those that proved not to be. */
function likenessToRelevant(
  records: KnownRecord[],
  known: (number | undefined)[],
  topicWords: string[],
  stem: (word: string) => string,
): number[] {
  const counts: Vector = new Map();
  for (const { words } of records) {
    for (const term of new Set(words.map(stem))) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  function vectorOf(words: string[]): Vector {
    const terms = [...new Set(words.map(stem))];
    const idfs = terms.map((term) => Math.log((records.length + 2) / ((counts.get(term) ?? 0) + 1)));
    const length = Math.hypot(...idfs);
    return new Map(terms.map((term, i) => [term, idfs[i] / length]));
  }

  const profile: Vector = new Map();
  function add(words: string[], weight: number): Vector {
    const part = vectorOf(words);
    for (const [term, value] of part) {
      part.set(term, weight * value);
      profile.set(term, (profile.get(term) ?? 0) + weight * value);
    }
    return part;
  }
  add(topicWords, TOPIC_WEIGHT);
  const parts = known.map((relevance, i) =>
    relevance === undefined ? undefined : add(records[i].words, relevance - NEUTRAL)
  );
  // A fetched record is scored without its own part in the profile, as the others are.
  return records.map(({ rowWords }, i) =>
    vectorOf(rowWords).entries()
      .reduce((sum, [term, value]) => sum + value * ((profile.get(term) ?? 0) - (parts[i]?.get(term) ?? 0)), 0)
  );
}
