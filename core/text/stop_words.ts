// Stop words by ISO 639-1 code. A language's set is built when it is first asked for.
import * as lists from "stopword";
import { normalizeWord } from "./words.ts";

// deno-fmt-ignore
const LISTS: Record<string, string[]> = {
  en: [...lists.eng, "s", "t", "its", "not", "will", "she", "when"],
  de: lists.deu, es: lists.spa, fr: lists.fra, pt: lists.porBr, it: lists.ita, nl: lists.nld, ru: lists.rus,
  ja: lists.jpn, zh: lists.zho, pl: lists.pol, tr: lists.tur, ar: lists.ara, fa: lists.fas, vi: lists.vie,
  id: lists.ind, cs: lists.ces, ko: lists.kor, uk: lists.ukr, hu: lists.hun, sv: lists.swe, ro: lists.ron,
  el: lists.ell, da: lists.dan, fi: lists.fin, he: lists.heb, sk: lists.slk, th: lists.tha, bg: lists.bul,
  hr: lists.hrv, no: lists.nob, lt: lists.lit, sl: lists.slv, ca: lists.cat, et: lists.est, lv: lists.lav,
  hi: lists.hin, bn: lists.ben, mr: lists.mar, ur: lists.urd, gu: lists.guj, hy: lists.hye, eu: lists.eus,
  gl: lists.glg, ga: lists.gle, af: lists.afr, sw: lists.swa, ms: lists.msa, my: lists.mya, tl: lists.tgl,
};
/** Nouns that the library lists, though a topic may well be about them: law, time, AI, the moon. */
const NOUNS = new Set(
  ("beispiel gott jahr jahre mann mensch menschen mittel ordnung recht rechte suche tag tage uhr wissen zeit " +
    "ai été 年 月 日 时 秒 시간").split(" "),
);

const sets = new Map<string, Set<string>>();

/** The languages that have stop words, roughly by their share of the web. */
export const STOP_WORD_LANGUAGES: readonly string[] = Object.keys(LISTS);

/** A language's stop words, as `normalizeWord` spells them. Empty for a language without a list. */
export function stopWordsOf(language: string): ReadonlySet<string> {
  let words = sets.get(language);
  if (!words) {
    words = new Set(LISTS[language]?.map((word) => normalizeWord(word, language))).difference(NOUNS);
    sets.set(language, words);
  }
  return words;
}

/** Whether a word, as `normalizeWord` spells it, is a stop word in a language. */
export function isStopWord(word: string, language: string): boolean {
  // The segmenter cuts Japanese verb endings into pieces that no list has.
  return stopWordsOf(language).has(word) || (language === "ja" && /^\p{sc=Hiragana}{1,2}$/u.test(word));
}
