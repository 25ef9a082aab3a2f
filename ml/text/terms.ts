// The tokeniser. A term is a 24-bit hash of a stem, which is small on the wire and quick to look up. Terms are stored
// in models and crawl folders, so the hashing must not change.
import { stem as porterStem } from "porter2";
import { eng } from "stopword";
import { FNV_BASIS, fnvHash, fnvStep } from "../math/fnv.ts";

const STOP_WORDS = new Set([...eng, "s", "t", "its", "not", "will", "she", "when"]);
const MAX_WORD_LENGTH = 40;

const enum CharClass {
  Unknown,
  Separator,
  Letter,
  /** Of a script that puts no spaces between words. */
  Unspaced,
}

const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const charClasses = new Uint8Array(0x10000);

function classify(code: number): CharClass {
  const character = String.fromCharCode(code);
  if (!/[\p{L}\p{M}\p{N}]/u.test(character)) return charClasses[code] = CharClass.Separator;
  return charClasses[code] = UNSPACED.test(character) ? CharClass.Unspaced : CharClass.Letter;
}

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

/** A word without its case, accents and endings; empty for a stop word. Its key is its term. */
export function stemOf(word: string): string {
  const plain = (/^\w*$/.test(word) ? word : word.normalize("NFKD").replace(/[\u0300-\u036f]/g, "")).toLowerCase();
  return STOP_WORDS.has(plain) || word.length > MAX_WORD_LENGTH ? "" : porterStem(plain);
}

// Stemming costs far more than hashing, so a direct-mapped cache holds pairs of a word's hash and its term.
const CACHE_BITS = 17;
const cache = new Int32Array(2 << CACHE_BITS);

/**
 * The terms of a text in order, without stop words, and at most `limit` of them. Scripts without spaces
 * give every pair of neighbouring characters, and every ideograph, which may be a word by itself.
 */
export function termsOf(text: string, limit: number = Infinity): number[] {
  const terms: number[] = [];
  let start = -1;
  let hash = FNV_BASIS;
  let unspaced = 0;
  for (let i = 0; i <= text.length && terms.length < limit; i++) {
    const code = i < text.length ? text.charCodeAt(i) : 32;
    const charClass = charClasses[code] || classify(code);
    // A plus or sharp sign after one letter belongs to a name such as C++ or F#.
    if (charClass === CharClass.Letter || ((code === 43 || code === 35) && start >= 0 && start === i - 1)) {
      if (start < 0) start = i;
      hash = fnvStep(hash, code);
    } else if (start >= 0) {
      const slot = (hash >>> (32 - CACHE_BITS)) << 1;
      if (cache[slot] !== hash) {
        const stem = stemOf(text.slice(start, i));
        cache[slot] = hash;
        cache[slot + 1] = stem ? keyOf(stem) : 0;
      }
      if (cache[slot + 1]) terms.push(cache[slot + 1]);
      start = -1;
      hash = FNV_BASIS;
    }
    if (charClass === CharClass.Unspaced) {
      if (unspaced) terms.push(phraseOf([unspaced, code]));
      if (code >= 0x3400 && code <= 0xd7a3) terms.push(phraseOf([0, code]));
    }
    unspaced = charClass === CharClass.Unspaced ? code : 0;
  }
  if (terms.length > limit) terms.length = limit;
  return terms;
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
