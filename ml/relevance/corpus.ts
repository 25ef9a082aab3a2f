// The remembered pages as vectors over one numbered vocabulary, which all topics share.
import { bestScore, isExample, type Page } from "../learner/training_set.ts";
import { define, type Definition, type Sense } from "../text/definitions.ts";
import { COMMON_TERMS, rarityOf } from "../text/rarity.ts";
import { vectorOf } from "./page_features.ts";

/** As if this many pages without the term had been seen as well. */
const IMAGINED_PAGES = 10;
/** A term loses rarity once it is in this share of the off-topic pages. */
const COMMON_SHARE = 0.1;

/** In a larger corpus, the titles of hopeless pages are not worth looking up, and count as known and unrelated. */
const SMALL_CORPUS = 200;
const HOPELESS = 0.03;
const UNRELATED: Definition = { senses: [], coverage: 1 };

export interface Corpus {
  pages: Page[];
  /** The vocabulary, and each term's index in it. */
  terms: number[];
  indexes: Map<number, number>;
  /** For each page, the vocabulary index and the weight of each term of its digest. */
  entries: { indexes: Int32Array; vector: Float32Array }[];
  /** WordNet's rarity, lowered for terms that fill this crawl's off-topic pages. Other terms have rarity 1. */
  rarity: Map<number, number>;
  /** Of each page's title. */
  definitions: Definition[];
  /** The vocabulary index of each of a sense's terms, or -1. */
  indexesOf(sense: Sense): number[];
}

/** `knownTerms` join the vocabulary even if no page has them. */
export function corpusOf(pages: Page[], knownTerms: Iterable<number>): Corpus {
  const terms: number[] = [];
  const indexes = new Map<number, number>();
  const offTopicUses: number[] = [];
  function indexOf(term: number): number {
    let index = indexes.get(term);
    if (index === undefined) {
      indexes.set(term, index = terms.push(term) - 1);
      offTopicUses.push(0);
    }
    return index;
  }
  for (const term of knownTerms) indexOf(term);
  let offTopicPages = IMAGINED_PAGES;
  const numbered = pages.map((page) => {
    const { terms } = page.digest;
    const numbers = new Int32Array(terms.length);
    const doubt = 1 - bestScore(page);
    offTopicPages += doubt;
    for (let i = 0; i < terms.length; i++) offTopicUses[numbers[i] = indexOf(terms[i])] += doubt;
    return numbers;
  });
  const rarity = new Map(COMMON_TERMS);
  const rarities = terms.map((term, i) => {
    const excess = offTopicUses[i] / offTopicPages - COMMON_SHARE;
    if (excess < 0) return rarityOf(term);
    rarity.set(term, rarityOf(term) * (1 - excess));
    return rarity.get(term)!;
  });
  const entries = numbered.map((numbers, p) => (
    { indexes: numbers, vector: vectorOf(pages[p].digest, (_, i) => rarities[numbers[i]]) }
  ));
  const senses = new Map<Sense, number[]>();
  function indexesOf(sense: Sense): number[] {
    if (!senses.has(sense)) senses.set(sense, sense.terms.map((term) => indexes.get(term) ?? -1));
    return senses.get(sense)!;
  }
  function definitionOf(page: Page): Definition {
    return pages.length > SMALL_CORPUS && bestScore(page) < HOPELESS && !isExample(page)
      ? UNRELATED
      : define(page.title);
  }
  return { pages, terms, indexes, entries, rarity, definitions: pages.map(definitionOf), indexesOf };
}
