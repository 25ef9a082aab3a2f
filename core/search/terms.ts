// What the search index holds of a word. A change here needs a new format in `core/store/search_index.ts`.
import { type Stemmer, stemmerFor } from "../text/stems.ts";
import { foldWord, normalizeWord, UNSPACED } from "../text/words.ts";

/** Finds the runs of characters without spaces. */
export const RUN = new RegExp(`${UNSPACED.source}{1,10000}`, "gu");

/** Starts the term of a piece of a word. No word has it, and it sorts before them all. */
const PIECE = "!";
/** The languages that write compounds as one word. */
const COMPOUNDING = new Set("af da de et fi hu is nl no sv".split(" "));
const PIECE_LENGTH = 4;
/** The scripts whose characters are syllables or words, so that two of them say as much as four letters. */
const SYLLABIC = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]/u;
const HAN = /\p{sc=Han}/gu;
const HUMP = /(?<=\p{Ll})(?=\p{Lu})/u;
/** A longer word is known by its start. */
const MAX_WORD_LENGTH = 64;

const stemmers = new Map<string, Stemmer>();

/** The stemmer of a language, made once. */
export function stemmerOf(language: string): Stemmer {
  if (!stemmers.has(language)) stemmers.set(language, stemmerFor(language));
  return stemmers.get(language)!;
}

/** A word without its case, width and optional marks. */
export function fold(word: string): string {
  return foldWord(word.slice(0, MAX_WORD_LENGTH)).replaceAll("ß", "ss").replaceAll("ς", "σ").replaceAll("ı", "i");
}

function stem(word: string, language: string): string {
  return fold(stemmerOf(language).stem(word.slice(0, MAX_WORD_LENGTH))) || fold(word);
}

/** The terms that stand where a page has a word: its stem, its plain spelling if it has marks, and its camel-case parts. */
export function termsOfWord(word: string, language: string): string[] {
  const terms = [stem(word, language)];
  if (/\W/.test(word) && fold(word) !== normalizeWord(word)) terms.push(fold(word));
  const parts = word.length <= MAX_WORD_LENGTH ? word.split(HUMP) : [];
  if (parts.length > 1) terms.push(...parts.map((part) => stem(part, language)));
  return [...new Set(terms)];
}

/** The terms that a typed word may have on a page in one of these languages. */
export function spellingsOf(word: string, languages: string[]): string[] {
  const plain = fold(word);
  return [...new Set([plain, ...languages.flatMap((language) => [stem(word, language), stem(plain, language)])])];
}

/** The pieces by which a word of a script with spaces is found inside others. Most languages have none. */
export function piecesOfWord(word: string, language: string): string[] {
  if (UNSPACED.test(word)) return [];
  if (SYLLABIC.test(word)) return piecesOf(fold(word), 2);
  return COMPOUNDING.has(language) && !/\d/.test(word) ? piecesOf(fold(word), PIECE_LENGTH) : [];
}

/** The pieces that a page must have to hold a typed word inside a longer one. */
export function piecesOfQueryWord(word: string, languages: string[]): string[] {
  if (UNSPACED.test(word)) return piecesOfRun(word);
  const language = languages.find((language) => COMPOUNDING.has(language)) ?? "en";
  const stemmed = stem(word, language);
  return piecesOfWord(stemmed.length >= PIECE_LENGTH || SYLLABIC.test(word) ? stemmed : word, language);
}

/** The pieces of a run of characters without spaces. They span its words, since two texts may be cut differently. */
export function piecesOfRun(run: string): string[] {
  const text = run.normalize("NFKC");
  return [...piecesOf(text, SYLLABIC.test(text) ? 2 : 3), ...(text.match(HAN) ?? []).map((han) => PIECE + han)];
}

function piecesOf(text: string, length: number): string[] {
  const pieces = [];
  for (let start = 0; start + length <= text.length; start++) pieces.push(PIECE + text.slice(start, start + length));
  return pieces;
}

/** The names with underscores in a text, such as `snake_case`, as terms. Their parts are words too. */
export function identifiersIn(text: string): string[] {
  const isPart = (at: number): boolean => /\w/.test(text[at] ?? "");
  const found = [];
  for (let start = text.indexOf("_"), end; start >= 0; start = text.indexOf("_", end)) {
    for (end = start; isPart(end);) end++;
    while (isPart(start - 1)) start--;
    found.push(fold(text.slice(start, end)));
  }
  return found.filter((name) => /[^_]/.test(name));
}
