import type { Topic } from "../../core/config/topic.ts";
import { rarityOf } from "../text/rarity.ts";
import { termsOf } from "../text/terms.ts";
import { checkHasTerms, typedTerms } from "../text/query.ts";

/** Below this lie the stop words of other languages, and a few English words such as "used". */
const LEAST_RARITY = 0.15;
/** Signs and conjunctions that part the items of a list. */
const LIST_SEPARATOR = /[,;:&、，]| (?:and|or|und|oder|et|ou|y|och|и|или) /;

export interface TypedWords {
  /** The user's own terms, with weights of at most 1. */
  typed: Map<number, number>;
  /** The things that a page may be about, each as its terms. "Food and agriculture" has two, "geography of Africa" one. */
  facets: number[][];
}

export function typedWordsOf(topic: Topic): TypedWords {
  checkHasTerms(topic);
  const { name, words, terms } = topic;
  const all = typedTerms(topic);
  const telling = new Map([...all].filter(([term]) => rarityOf(term) >= LEAST_RARITY));
  const typed = telling.size ? telling : all;
  const listed = (words || (terms.length ? "" : name)).split(LIST_SEPARATOR);
  const facets = [...listed, ...terms.flatMap(({ term, synonyms }) => [term, ...synonyms])]
    .map((phrase) => termsOf(phrase).filter((term) => typed.has(term))).filter(({ length }) => length);
  return { typed, facets };
}
