import type { Topic } from "../../core/config/topic.ts";
import { idfOf } from "../text/idf.ts";
import { checkHasTerms, queryTermsOf, subjectOf } from "../text/query.ts";
import { termsOf } from "../text/terms.ts";

/** Below this lie the stop words of other languages, and a few English words such as "used". */
const MIN_IDF = 0.15;
/** The punctuation and conjunctions between the items of a list. */
const LIST_SEPARATOR =
  /[,;:&、，]|(?<=[\p{sc=Han}\p{sc=Kana}ー])と(?=[\p{sc=Han}\p{sc=Kana}])| (?:and|or|und|oder|et|ou|y|och|и|или) /u;

/** The words that the user gave a topic, as terms. */
export interface TopicQuery {
  /** Each term's weight, which is at most 1. */
  queryTerms: Map<number, number>;
  /**
   * The things that a page may be about, each as its terms. "Food and agriculture" has two facets, and "geography of
   * Africa" one.
   */
  facets: number[][];
}

/** A topic's query, without very common terms unless it has no others. Throws an `InputError` if it has no term. */
export function queryOf(topic: Topic): TopicQuery {
  checkHasTerms(topic);
  const { name, words, terms } = topic;
  const all = queryTermsOf(topic);
  const informative = new Map([...all].filter(([term]) => idfOf(term) >= MIN_IDF));
  const queryTerms = informative.size ? informative : all;
  const listed = subjectOf(words || (terms.length ? "" : name)).split(LIST_SEPARATOR);
  const facets = [...listed, ...terms.flatMap(({ term, synonyms }) => [term, ...synonyms])]
    .map((phrase) => termsOf(phrase).filter((term) => queryTerms.has(term))).filter(({ length }) => length);
  return { queryTerms, facets };
}
