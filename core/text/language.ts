// Tells a page's language from its script and its stop words, since pages often declare none or a template's.
import { STOP_WORD_LANGUAGES, stopWordsOf } from "./stop_words.ts";

const SAMPLE_LENGTH = 400;
/** A language needs this many different stop words in the sample to overrule the declared one. */
const MIN_STOP_WORDS = 3;
/** Scripts by ISO 15924 code. Japanese comes before Chinese, whose characters it uses too. */
const SCRIPTS = Object.entries({
  Jpan: /[\p{sc=Hiragana}\p{sc=Katakana}]/gu,
  Kore: /\p{sc=Hangul}/gu,
  Hans: /\p{sc=Han}/gu,
  ...Object.fromEntries(
    "Cyrl Arab Deva Thai Grek Hebr Beng Taml Telu Gujr Knda Mlym Armn Geor Khmr Laoo Mymr".split(" ")
      .map((script) => [script, new RegExp(`\\p{sc=${script}}`, "gu")]),
  ),
});

const scripts = new Map<string, string>();
/** For each script that was met, its stop words, with the indexes of their languages. */
const languagesByScript = new Map<string, Map<string, number[]>>();

/** The ISO 15924 code of the script that a language is usually written in. */
export function scriptOf(language: string): string {
  if (!/^[a-z]{2}$/.test(language)) return "Latn";
  if (!scripts.has(language)) scripts.set(language, new Intl.Locale(language).maximize().script ?? "Latn");
  return scripts.get(language)!;
}

/** Latin, unless another script has a good part of the letters: names and code are in Latin on any page. */
function mainScriptOf(sample: string): string {
  const others = sample.match(/[^\P{L}\p{sc=Latin}]/gu)?.join("");
  if (!others) return "Latn";
  // An ideograph or a syllable says as much as a few letters.
  const weight = /[\u3040-\ud7a3]/.test(others) ? 6 : 2;
  if (others.length * weight < sample.replace(/[^a-z]+/gi, "").length) return "Latn";
  const shareOf = (letters: RegExp): number => (others.match(letters)?.length ?? 0) / others.length;
  return SCRIPTS.find(([script, letters]) => shareOf(letters) > (script === "Jpan" ? 0.1 : 0.4))?.[0] ?? "Latn";
}

/** The ISO 639-1 code in a tag such as `de-AT`, or nothing. Both written forms of Norwegian are `no`. */
function codeOf(tag: string): string | undefined {
  return /^\s*([a-z]{2})(?![a-z])/.exec(tag.toLowerCase())?.[1].replace(/n[bn]/, "no");
}

/** A page's ISO 639-1 code: the declared one unless the start of the text is clearly in another, and else English. */
export function languageOf(declared: string, text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH).toLowerCase();
  const script = /[\u0370-\u1dff\u3040-\ud7a3]/.test(sample) ? mainScriptOf(sample) : "Latn";
  let expected = codeOf(declared) ?? "en";
  // A Japanese list of names may have no kana.
  if (script === "Hans" && expected === "ja") return expected;
  if (script !== "Latn" && scriptOf(expected) !== script) {
    expected = new Intl.Locale(`und-${script}`).maximize().language;
  }

  // Single Latin letters are left out, as some lists have the whole alphabet.
  const words = [...new Set(sample.match(script === "Latn" ? /[a-zß-ɏḀ-ỿ]{2,}/g : /[\p{L}\p{M}]+/gu))];
  const expectedStopWords = stopWordsOf(expected);
  const expectedCount = words.filter((word) => expectedStopWords.has(word)).length;
  if (expected === "en" && expectedCount * 6 >= words.length) return expected;
  let best = expected;
  // Related languages share many stop words, so a declared language gives way only to twice as many.
  let most = Math.max(MIN_STOP_WORDS - 1, expectedCount * (expected === codeOf(declared) ? 2 : 1));
  stopWordCounts(words, script).forEach((count, index) => {
    if (count > most) [best, most] = [STOP_WORD_LANGUAGES[index], count];
  });
  return best;
}

/** For each of `STOP_WORD_LANGUAGES`, how many of the words are its stop words. Those of other scripts have none. */
function stopWordCounts(words: string[], script: string): Uint16Array {
  if (!languagesByScript.has(script)) languagesByScript.set(script, languagesOfStopWords(script));
  const languagesByWord = languagesByScript.get(script)!;
  const counts = new Uint16Array(STOP_WORD_LANGUAGES.length);
  for (const word of words) for (const index of languagesByWord.get(word) ?? []) counts[index]++;
  return counts;
}

function languagesOfStopWords(script: string): Map<string, number[]> {
  const languagesByWord = new Map<string, number[]>();
  STOP_WORD_LANGUAGES.forEach((language, index) => {
    if (scriptOf(language) !== script) return;
    for (const word of stopWordsOf(language)) languagesByWord.set(word, [...languagesByWord.get(word) ?? [], index]);
  });
  return languagesByWord;
}
