import { stemmerFor } from "../../core/text/stems.ts";
import { normalizeWord, UNSPACED, wordsOf } from "../../core/text/words.ts";

/** A record that a form has given, as the choice of words and the ranking see it. */
export interface KnownRecord {
  /** The distinct words of its row in the list. */
  rowWords: string[];
  /** The same, and those at the start of its own page once that is fetched. */
  words: string[];
  /** How many queries have given it. */
  seen: number;
  /** The relevance model's score for its row. */
  rowScore: number;
  /** The score of its own page, once that is fetched. */
  pageScore?: number;
  /** The probability that it is relevant. 1 without a topic. */
  relevance: number;
}

/** The distinct words of a text that are worth typing into a form, in lower case. */
export function queryWordsOf(text: string, language: string): string[] {
  const { isIgnored } = stemmerFor(language);
  const isLongEnough = (word: string): boolean => word.length > (UNSPACED.test(word) ? 1 : 2);
  const words = wordsOf(text).filter((word) => isLongEnough(word) && /^[\p{L}\p{M}]+$/u.test(word) && !isIgnored(word));
  return [...new Set(words.map((word) => normalizeWord(word, language)))];
}
