// A broad question is answered by pages that use other words. Those of its best matches help to rank the rest.
import type { PageText } from "../store/search.ts";
import { languageOf } from "../text/language.ts";
import { wordsOf } from "../text/words.ts";
import { exactly, type IndexReader } from "./reader.ts";
import { bestOf, type Scores } from "./scores.ts";
import { stemmerOf, termsOfWord } from "./terms.ts";

const PAGES = 5;
const WORDS = 20;
/** How much of each page is read, in characters. */
const OPENING = 3000;
/** A question has one answer if the second match scores less than this share of the first. */
const STANDS_OUT = 0.75;
/** What the added words count for together, in typed words. */
const WEIGHT = 0.3;

/** Adds to the scores the telling words of the best matches, unless one of those stands out. */
export function addFeedback(
  reader: IndexReader,
  scores: Scores,
  matches: Int32Array,
  typedWords: number,
  textOf: (id: number) => PageText,
): void {
  const best = bestOf(matches, scores.values, PAGES);
  const shares = best.map((id) => scores.values[id] / scores.values[best[0]]);
  if (best.length < PAGES || shares[1] < STANDS_OUT) return;
  const weights = new Map<string, number>();
  for (const [rank, id] of best.entries()) {
    const { title, text, lang } = textOf(id);
    const language = languageOf(lang, text);
    const words = wordsOf(`${title} ${text.slice(0, OPENING)}`).filter((word) => !stemmerOf(language).isIgnored(word));
    for (const word of words) {
      const [term] = termsOfWord(word, language);
      weights.set(term, (weights.get(term) ?? 0) + shares[rank] ** 2 / words.length);
    }
  }
  const rarity = (term: string): number => -Math.log(Math.max(reader.shareOf(term), 5 / reader.pageCount));
  const chosen = Array.from(weights, ([term, weight]) => ({ term, weight, worth: weight * rarity(term) }))
    .sort((a, b) => b.worth - a.worth).slice(0, WORDS);
  const total = chosen.reduce((sum, { weight }) => sum + weight, 0);
  for (const { term, weight } of chosen) {
    scores.add(reader.counts([exactly(term)]), WEIGHT * typedWords * weight / total);
  }
}
