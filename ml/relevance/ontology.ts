// A topic with a relevance limit is scored by a rule, not by the model: the sum of weight × occurrences of its terms.
import type { Topic } from "../../core/config/topic.ts";
import { phraseTermsOf } from "../text/terms.ts";

/** A topic's weighted terms, and the relevance at which a page belongs. */
export interface Ontology {
  /** Each term with all its spellings, as sequences of stems. */
  entries: { term: string; weight: number; phrases: number[][] }[];
  /** The limit less the tolerance. */
  threshold: number;
}

/** The topic's ontology, or undefined if it has no limit. Plain words count as terms of weight 1. */
export function ontologyOf({ words, terms, limit, tolerance }: Topic): Ontology | undefined {
  if (limit === undefined) return;
  const plain = words.split(/[\s,;]+/).map((term) => ({ term, weight: 1, synonyms: [] }));
  const entries = [...terms, ...plain].map(({ term, weight, synonyms }) => (
    { term, weight, phrases: [term, ...synonyms].map((phrase) => phraseTermsOf(phrase)).filter(({ length }) => length) }
  ));
  return { entries, threshold: limit - tolerance };
}

/** Counts each entry in a text. Where phrases overlap, the longest that starts first counts, and only once. */
export function occurrenceCounter({ entries }: Ontology): (text: number[]) => number[] {
  const phrases = entries.flatMap(({ phrases }, entry) => phrases.map((terms) => ({ terms, entry })));
  const byFirstTerm = Map.groupBy(phrases.sort((a, b) => b.terms.length - a.terms.length), ({ terms }) => terms[0]);
  return (text) => {
    const counts = entries.map(() => 0);
    for (let at = 0; at < text.length;) {
      const found = byFirstTerm.get(text[at])?.find(({ terms }) => terms.every((term, i) => text[at + i] === term));
      if (found) counts[found.entry]++;
      at += found?.terms.length ?? 1;
    }
    return counts;
  };
}

/** From 0 to 1, and at least a half exactly when the relevance reaches the threshold. */
export function scoreOfCounts({ entries, threshold }: Ontology, counts: number[]): number {
  // Rounded, so that three times 0.3 reaches 0.9.
  const round = (value: number): number => Math.round(value * 1e9);
  const relevance = round(entries.reduce((sum, { weight }, i) => sum + weight * counts[i], 0));
  return threshold <= 0 ? 1 : relevance / (relevance + Math.max(1, round(threshold)));
}
