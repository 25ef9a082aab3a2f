// Stemming by language. Stored terms depend on the English stems.
import { createStemmer, type IsoCode } from "multilingual-stemmer";
import { stem as porterStem } from "porter2";
import { scriptOf } from "./language.ts";
import { isStopWord } from "./stop_words.ts";
import { foldWord, normalizeWord, wordsOf } from "./words.ts";

/** The languages besides English that have a Snowball stemmer. */
const SNOWBALL = new Set(
  "ar ca cs da de el es et eu fa fi fr ga hi hu hy id it lt ne nl no pl pt ro ru sr sv ta tr yi".split(" "),
);
const MAX_WORD_LENGTH = 40;
/** Particles after a Korean noun of two syllables or more. Snowball has no Korean. */
const KOREAN_PARTICLES = /(?<=[가-힣]{2})(?:[은는이가을를의에와과도만로들]|에서|에게|으로|부터|까지)+$/;
/** The Arabic article with the particles before it, some of which Snowball leaves on. */
const ARABIC_ARTICLE = /^[وف]?(?:[بك]?ال|لل)(?=...)/;

/** Reduces words of one language to their stems. */
export interface Stemmer {
  /** A word without its case, optional marks and endings. */
  stem(word: string): string;
  /** Whether a word says nothing of a subject: it is a stop word, or too long to be a word. */
  isIgnored(word: string): boolean;
}

/** The stemmer for English, and for text whose language is unknown. It leaves other scripts' endings on, but Korean's. */
export const DEFAULT_STEMMER: Stemmer = {
  stem: (word) => porterStem(foldWord(word).replace(KOREAN_PARTICLES, "")),
  isIgnored: (word) => word.length > MAX_WORD_LENGTH || isStopWord(foldWord(word), "en"),
};

/** The stemmer for an ISO 639-1 code. Where the language has another script, ASCII words are read as English. */
export function stemmerFor(language: string): Stemmer {
  if (language === "en") return DEFAULT_STEMMER;
  const snowball = SNOWBALL.has(language) ? createStemmer(language as IsoCode) : undefined;
  const isLatin = scriptOf(language) === "Latn";
  const isEnglish = (word: string): boolean => !isLatin && /^\w+$/.test(word);
  return {
    stem(word: string): string {
      if (!snowball || isEnglish(word)) return DEFAULT_STEMMER.stem(word);
      return foldWord(snowball(normalizeWord(word, language).replace(ARABIC_ARTICLE, "")) || word);
    },
    isIgnored: (word) =>
      word.length > MAX_WORD_LENGTH || isStopWord(normalizeWord(word, language), isEnglish(word) ? "en" : language),
  };
}

/** The stems of a text's words in order, without stop words. */
export function stemsOf(text: string, language: string): string[] {
  const { stem, isIgnored } = stemmerFor(language);
  return wordsOf(text).filter((word) => !isIgnored(word)).map(stem);
}
