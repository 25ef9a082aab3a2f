// The training set as TF-IDF vectors over one numbered vocabulary, which all topics share.
import { bestScore, type CorpusPage, isEnglish, isExample } from "../learner/training_set.ts";
import { groupsOf, type PageGroups } from "../links/groups.ts";
import { define, type Definition, type Sense } from "../text/definitions.ts";
import { COMMON_TERM_IDF, idfOf } from "../text/idf.ts";
import { keyOf } from "../text/terms.ts";
import { Neighbourhood } from "./neighbours.ts";
import { vectorOf } from "./page_features.ts";

/** Smoothing: as if this many off-topic pages without the term had been seen as well. */
const PSEUDO_PAGES = 10;
/** A term's IDF is lowered once it is in this share of the off-topic pages. */
const COMMON_SHARE = 0.02;
const MIN_IDF = 0.05;

/** In a larger corpus, titles of pages below `MIN_LOOKUP_SCORE` are not looked up, and count as unrelated. */
const SMALL_CORPUS = 200;
const MIN_LOOKUP_SCORE = 0.03;
const UNRELATED: Definition = { senses: [], coverage: 1 };

/** The pages that a model is fitted to, vectorised. */
export interface Corpus {
  pages: CorpusPage[];
  /** The vocabulary, and each term's index in it. */
  terms: number[];
  indexes: Map<number, number>;
  /** Each page's sparse vector: the vocabulary index and the weight of each of its terms. */
  entries: { indexes: Int32Array; vector: Float32Array }[];
  /** The IDF from WordNet, lowered for terms that are common in this crawl's off-topic pages. Other terms have 1. */
  idf: Map<number, number>;
  /** WordNet's definition of each page's title. */
  definitions: Definition[];
  groups: PageGroups[];
  neighbourhood: Neighbourhood;
  /** The vocabulary index of each of a sense's terms, or -1. */
  indexesOf(sense: Sense): number[];
}

/** Vectorises the pages. `knownTerms` join the vocabulary even if no page has them. */
export function corpusOf(pages: CorpusPage[], knownTerms: Iterable<number>): Corpus {
  const terms: number[] = [];
  const indexes = new Map<number, number>();
  const offTopicFrequency: number[] = [];
  function indexOf(term: number): number {
    let index = indexes.get(term);
    if (index === undefined) {
      indexes.set(term, index = terms.push(term) - 1);
      offTopicFrequency.push(0);
    }
    return index;
  }
  for (const term of knownTerms) indexOf(term);
  let offTopicPages = PSEUDO_PAGES;
  const pageIndexes = pages.map((page) => {
    const { terms } = page.features;
    const termIndexes = new Int32Array(terms.length);
    const offTopic = 1 - bestScore(page);
    offTopicPages += offTopic;
    for (let i = 0; i < terms.length; i++) offTopicFrequency[termIndexes[i] = indexOf(terms[i])] += offTopic;
    return termIndexes;
  });
  const idf = new Map(COMMON_TERM_IDF);
  const idfs = terms.map((term, i) => {
    // The first page with a term says nothing about how common it is.
    const share = (offTopicFrequency[i] - 1) / offTopicPages;
    if (share <= COMMON_SHARE) return idfOf(term);
    idf.set(term, Math.max(MIN_IDF, Math.min(idfOf(term), Math.log(share) / Math.log(COMMON_SHARE))));
    return idf.get(term)!;
  });
  const entries = pageIndexes.map((termIndexes, p) => (
    { indexes: termIndexes, vector: vectorOf(pages[p].features, (_, i) => idfs[termIndexes[i]]) }
  ));
  const senses = new Map<Sense, number[]>();
  function indexesOf(sense: Sense): number[] {
    if (!senses.has(sense)) senses.set(sense, sense.terms.map((term) => indexes.get(term) ?? -1));
    return senses.get(sense)!;
  }
  function definitionOf(page: CorpusPage): Definition {
    const isUnlikely = pages.length > SMALL_CORPUS && bestScore(page) < MIN_LOOKUP_SCORE && !isExample(page);
    return isUnlikely || !isEnglish(page) ? UNRELATED : define(page.title);
  }
  const groups = pages.map(({ url, evidence }) => groupsOf(url, evidence));
  const links = pages.map(({ url, features }) => [keyOf(url), ...features.links]);
  const neighbourhood = new Neighbourhood(entries, links, groups);
  return {
    pages,
    terms,
    indexes,
    entries,
    idf,
    definitions: pages.map(definitionOf),
    groups,
    neighbourhood,
    indexesOf,
  };
}
