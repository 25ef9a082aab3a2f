// The tokeniser. A term is a 24-bit hash of a stem, which is small on the wire and quick to look up. Terms are stored
// in models and crawl folders, so the hashing must not change.
import { DEFAULT_STEMMER } from "../../core/text/stems.ts";
import { UNSPACED, WordScanner } from "../../core/text/words.ts";
import { FNV_BASIS, fnvHash, fnvStep } from "../math/fnv.ts";

/** Folds a 32-bit hash into a term. Zero is kept for "no term". */
function fold(hash: number): number {
  return ((hash >>> 24) ^ hash) & 0xffffff || 1;
}

/** A term that stands for a whole string, such as a URL. */
export function keyOf(text: string): number {
  return fold(fnvHash(text));
}

/** A term that stands for a sequence of terms. A phrase of one term is that term. */
export function phraseOf(terms: ArrayLike<number>): number {
  if (terms.length < 2) return terms[0] ?? 0;
  let hash = FNV_BASIS;
  for (let i = 0; i < terms.length; i++) hash = fnvStep(hash, terms[i]) ^ (hash >>> 15);
  return fold(hash);
}

/** A word without its case, accents and English endings; empty for an English stop word. Its key is its term. */
export function stemOf(word: string): string {
  return DEFAULT_STEMMER.isIgnored(word) ? "" : DEFAULT_STEMMER.stem(word);
}

/** The term of one word, or no term for an English stop word. */
export function termsOfWord(word: string): number[] {
  const stem = stemOf(word);
  return stem ? [keyOf(stem)] : [];
}

// Stemming costs far more than hashing, so a direct-mapped cache holds pairs of a word's hash and its term. All
// tokenisers share it, each with a hash seed of its own, so its size doesn't grow with crawls and languages.
const CACHE_BITS = 17;
const cache = new Int32Array(2 << CACHE_BITS);
/** Stands in the cache for a word with several terms, which are in `severalTerms` under its slot. */
const SEVERAL = -1;
const severalTerms = new Map<number, number[]>();
let tokenizerCount = 0;

/** Gives the terms of a text in order, and at most `limit` of them. */
type Tokenizer = (text: string, limit?: number) => number[];

function tokenize(text: string, limit: number, seed: number, analyze: (word: string) => number[]): number[] {
  const terms: number[] = [];
  for (const scanner = new WordScanner(text, seed); terms.length < limit && scanner.next();) {
    const slot = (scanner.hash >>> (32 - CACHE_BITS)) << 1;
    if (cache[slot] !== scanner.hash) {
      const found = analyze(text.slice(scanner.start, scanner.end));
      cache[slot] = scanner.hash;
      cache[slot + 1] = found.length > 1 ? SEVERAL : found[0] ?? 0;
      if (found.length > 1) severalTerms.set(slot, found);
    }
    const term = cache[slot + 1];
    if (term === SEVERAL) terms.push(...severalTerms.get(slot)!);
    else if (term) terms.push(term);
  }
  if (terms.length > limit) terms.length = limit;
  return terms;
}

/** Makes a tokeniser that caches the terms that `analyze` gives each word. */
export function tokenizerOf(analyze: (word: string) => number[]): Tokenizer {
  const seed = FNV_BASIS ^ Math.imul(tokenizerCount++, 0x9e3779b1);
  return (text, limit = Infinity) => tokenize(text, limit, seed, analyze);
}

/** The terms of a text of unknown language in order, without English stop words, and at most `limit` of them. */
export const termsOf: Tokenizer = tokenizerOf(termsOfWord);

const CHARACTER_RUN = new RegExp(`((?:${UNSPACED.source}|[가-힣])+)`, "u");

/**
 * Terms for matching phrases. They are those of `termsOf`, but Korean and scripts without spaces give every character
 * and every pair of neighbours, so that a phrase is found however the words around it would be cut.
 */
export function phraseTermsOf(text: string): number[] {
  return text.split(CHARACTER_RUN).flatMap((piece, index) => {
    if (index % 2 === 0) return termsOf(piece);
    return [...piece.normalize("NFKC")].flatMap((character, i, run) =>
      i ? [keyOf(run[i - 1] + character), keyOf(character)] : keyOf(character)
    );
  });
}

/** The words of a URL's path and query, without a file extension. */
export function wordsOfUrl(url: string): string {
  const path = url.slice(url.indexOf("/", url.indexOf("//") + 2)).replace(/\.[a-z]{2,5}(?=$|\?)/, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
