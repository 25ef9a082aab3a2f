import type { Topic } from "../../core/topic.ts";
import { termsOf } from "./terms.ts";

/** The terms that the user gave a topic, with weights of at most 1. */
export function typedTerms(topic: Topic): Map<number, number> {
  const heaviest = topic.terms.reduce((most, { weight }) => Math.max(most, weight), 0);
  const weights = new Map(termsOf(topic.words || (heaviest ? "" : topic.name)).map((term) => [term, 1]));
  for (const { term: phrase, weight, synonyms } of topic.terms) {
    for (const term of termsOf([phrase, ...synonyms].join(", "))) {
      weights.set(term, Math.max(weights.get(term) ?? 0, weight / heaviest));
    }
  }
  return weights;
}

/**
 * The parts of a topic that a page may be about, each as its terms. "Food and agriculture" has two, and
 * "geography of Africa" one.
 */
export function facetsOf({ name, words, terms }: Topic): number[][] {
  const listed = (words || (terms.length ? "" : name)).split(/[,;:&、，]| (?:and|or) /i);
  return [...listed, ...terms.flatMap(({ term, synonyms }) => [term, ...synonyms])]
    .map((phrase) => termsOf(phrase)).filter(({ length }) => length);
}

/** The cosine between a short text, in which each term counts once, and weighted terms. */
export function cosineWith(weights: Map<number, number>, terms: number[]): number {
  let dot = 0, squares = 0;
  for (const [term, weight] of weights) {
    if (terms.includes(term)) dot += weight;
    squares += weight * weight;
  }
  return dot && dot / Math.sqrt(squares * terms.length);
}
