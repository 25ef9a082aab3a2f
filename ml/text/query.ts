import type { Topic } from "../../core/config/topic.ts";
import { InputError } from "../../core/errors.ts";
import { termsOf } from "./terms.ts";

/** The terms that the user gave a topic, with weights of at most 1. A topic without words or terms uses its name. */
export function queryTermsOf(topic: Topic): Map<number, number> {
  const maxWeight = topic.terms.reduce((most, { weight }) => Math.max(most, weight), 0);
  const weights = new Map(termsOf(topic.words || (maxWeight ? "" : topic.name)).map((term) => [term, 1]));
  for (const { term: phrase, weight, synonyms } of topic.terms) {
    for (const term of termsOf([phrase, ...synonyms].join(", "))) {
      weights.set(term, Math.max(weights.get(term) ?? 0, weight / maxWeight));
    }
  }
  return weights;
}

/** Throws an `InputError` if the topic has only stop words or punctuation. */
export function checkHasTerms(topic: Topic): void {
  if (queryTermsOf(topic).size) return;
  throw new InputError(`The topic "${topic.name}" has only stop words or punctuation. Add a word that its pages use.`, {
    field: "topic",
  });
}

/** The cosine between a short text, in which each term counts once, and weighted terms. */
export function cosineWith(weights: Map<number, number>, terms: number[]): number {
  let dot = 0;
  let squares = 0;
  for (const [term, weight] of weights) {
    if (terms.includes(term)) dot += weight;
    squares += weight * weight;
  }
  return dot && dot / Math.sqrt(squares * terms.length);
}
