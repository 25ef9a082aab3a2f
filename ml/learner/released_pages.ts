// Release 0.1 stemmed every page as English, and cut scripts without spaces into pairs of characters. Its digests of
// pages in other languages share few terms with today's, so a model would score them too low.
import type { PageFeatures } from "../relevance/page_features.ts";
import { documentFrequency, FOREIGN_STOP_WORD_COUNT } from "../text/idf.ts";

/** In the leads of English pages about 0.8 of the terms are common English words, and in German ones at most 0.4. */
const MIN_ENGLISH_SHARE = 0.5;
/** What `documentFrequency` gives an unknown term. */
const UNKNOWN_COUNT = 2;

/** Whether release 0.1 made the digest from a page that is not English. It did not store the language. */
export function hasOutdatedTerms({ language, terms, lead }: PageFeatures): boolean {
  if (language) return false;
  const english = lead.filter((index) => {
    const count = documentFrequency(terms[index]);
    return count > UNKNOWN_COUNT && count !== FOREIGN_STOP_WORD_COUNT;
  });
  return english.length < MIN_ENGLISH_SHARE * lead.length;
}
