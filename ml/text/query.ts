import type { Topic } from "../../core/config/topic.ts";
import { InputError } from "../../core/errors.ts";
import { STOP_WORD_LANGUAGES, stopWordsOf } from "../../core/text/stop_words.ts";
import { normalizeWord, wordsOf } from "../../core/text/words.ts";
import { documentFrequency, isEnglishWord, isForeignStopWord } from "./idf.ts";
import { stemOf, termsOf } from "./terms.ts";

/** A word in this many of WordNet's entries, such as "die" or "war", is no sign of another language. */
const COMMON_IN_ENGLISH = 20;
/** WordNet has "de" and "la" in many names, so a word of two letters must be as common as "go". */
const COMMON_WITH_TWO_LETTERS = 300;
/** Less is asked of these, as they are typed most: "Import und Export". */
const LARGEST_LANGUAGES = ["de", "es", "fr"];
/** After this come words that only describe the subject: a page on floods alone is not on "rivers and their floods". */
const DESCRIPTION = /(?<=\S) (?:and (?:their|its)|und (?:ihre|deren)|et leurs?|y sus?) [^,;]*/g;
const DESCRIPTION_WEIGHT = 0.15;

/** The stop words among typed words, if they seem to be in that language. */
function stopWordsAmong(words: string[], language: string): string[] {
  // Acronyms and capitalised nouns are meant: "MIT", "Ende".
  const stopWords = words.filter((word) =>
    stopWordsOf(language).has(normalizeWord(word, language)) && !/^\p{Lu}(?:\p{Lu}|...|$)/u.test(word)
  );
  const others = words.filter((word) => !stopWords.includes(word));
  const isAscii = (word: string): boolean => /^[ -~]*$/.test(word);
  const looksForeign = !others.every(isAscii) || others.filter(isEnglishWord).length < others.length / 2;
  const isSign = (word: string): boolean => {
    if (!isAscii(word)) return true;
    // At either end, a short word is more often a name: "ai chatbots", "elf binaries".
    const isInner = words.slice(1, -1).includes(word);
    if (isForeignStopWord(word)) return isInner || !others.every(isAscii);
    if (!isInner) return false;
    if (LARGEST_LANGUAGES.includes(language) && word.length > 2 && !isEnglishWord(word)) return true;
    const common = word.length > 2 ? COMMON_IN_ENGLISH : COMMON_WITH_TWO_LETTERS;
    return looksForeign && termsOf(word).some((term) => documentFrequency(term) < common);
  };
  return others.length && stopWords.some(isSign) ? stopWords : [];
}

/** The words of a typed phrase, without the stop words of English and of the language that it seems to be in. */
function keywordsOf(phrase: string): string[] {
  const words = wordsOf(phrase);
  const stopWords = STOP_WORD_LANGUAGES.map((language) => stopWordsAmong(words, language))
    .reduce((most, found) => found.length > most.length ? found : most);
  return words.filter((word) => stemOf(word) && !stopWords.includes(word));
}

/** Typed words, without those that only describe their subject. */
export function subjectOf(typed: string): string {
  return typed.replace(DESCRIPTION, "");
}

/** The words that the user gave a topic, with weights of at most 1. A topic without words or terms uses its name. */
function weightedWordsOf({ name, words, terms }: Topic): { word: string; weight: number }[] {
  const maxWeight = terms.reduce((most, { weight }) => Math.max(most, weight), 0);
  const typed = words || (maxWeight ? "" : name);
  const subject = subjectOf(typed);
  return [
    ...keywordsOf(typed).map((word) => ({ word, weight: subject.includes(word) ? 1 : DESCRIPTION_WEIGHT })),
    ...terms.flatMap(({ term, weight, synonyms }) =>
      [term, ...synonyms].flatMap(keywordsOf).map((word) => ({ word, weight: weight / maxWeight }))
    ),
  ];
}

/** The distinct words that the user gave the topics, as typed and without stop words. */
export function queryWordsOf(topics: Topic[]): string[] {
  return [...new Set(topics.flatMap(weightedWordsOf).map(({ word }) => word))];
}

/** The terms that the user gave a topic, with weights of at most 1. */
export function queryTermsOf(topic: Topic): Map<number, number> {
  const weights = new Map<number, number>();
  for (const { word, weight } of weightedWordsOf(topic)) {
    for (const term of termsOf(word)) weights.set(term, Math.max(weights.get(term) ?? 0, weight));
  }
  return weights;
}

/** Throws an `InputError` if the topic has only stop words or punctuation. */
export function checkHasTerms(topic: Topic): void {
  if (queryTermsOf(topic).size) return;
  throw new InputError(`The topic "${topic.name}" has only stop words or punctuation. Add a word that its pages use.`, {
    field: "topic",
  });
}

/** The cosine between a short text, in which each term counts once, and weighted terms. */
export function cosineWith(weights: Map<number, number>, terms: number[]): number {
  let dot = 0;
  let squares = 0;
  for (const [term, weight] of weights) {
    if (terms.includes(term)) dot += weight;
    squares += weight * weight;
  }
  return dot && dot / Math.sqrt(squares * terms.length);
}
