// Inverse document frequency in general English, where the documents are WordNet's entries. It is scaled to at most 1.
import stemsByCount from "../weights/word_counts.json" with { type: "json" };
import { keyOf, stemOf } from "./terms.ts";

/** A term in at most this many entries has the IDF 1. */
const RARE_COUNT = 23;
/** A term in this many entries has the lowest IDF. */
const UBIQUITOUS_COUNT = 16_000;
/** What a stop word of another language counts as, unless English has a use for it. No English word has this count. */
export const FOREIGN_STOP_WORD_COUNT = 8192;

const counts = new Map<number, number>();
const idfs = new Map<number, number>();
for (const [key, stems] of Object.entries(stemsByCount)) {
  const count = Number(key);
  const idf = Math.log(UBIQUITOUS_COUNT / count) / Math.log(UBIQUITOUS_COUNT / RARE_COUNT);
  for (const term of stems.split(" ").map(keyOf)) {
    counts.set(term, count);
    if (count > RARE_COUNT) idfs.set(term, Math.max(0.05, idf));
  }
}

/** The IDF of the few thousand terms for which it is below 1. */
export const COMMON_TERM_IDF: ReadonlyMap<number, number> = idfs;

/** A term's IDF, from 0.05 to 1. An unknown term has 1. */
export function idfOf(term: number): number {
  return idfs.get(term) ?? 1;
}

/** About how many of WordNet's entries use a term. */
export function documentFrequency(term: number): number {
  return counts.get(term) ?? 2;
}

/** Whether a word is a stop word of a large European language, and has no use in English. */
export function isForeignStopWord(word: string): boolean {
  return counts.get(keyOf(stemOf(word))) === FOREIGN_STOP_WORD_COUNT;
}

/** Whether a few of WordNet's entries use a word. */
export function isEnglishWord(word: string): boolean {
  return counts.has(keyOf(stemOf(word))) && !isForeignStopWord(word);
}
