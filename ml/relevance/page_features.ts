// A page reduced to its main terms. Scoring uses nothing else, so the learner can score a page again without its text.
import { excerpt } from "../../core/html/excerpts.ts";
import type { Link } from "../../core/html/page.ts";
import type { PageInput, PageText } from "../contracts.ts";
import { layoutOf } from "../layout/blocks.ts";
import { topIndexes } from "../math/table.ts";
import type { Analyzer } from "../text/analyzer.ts";
import { keyOf } from "../text/terms.ts";

/** How much of a page is read, in terms. */
const MAX_TERMS_READ = 2000;
const MAX_TITLE_TERMS = 10;
/** How many terms, from the title on, are a page's lead. */
export const LEAD_LENGTH = 24;
/** How many distinct terms are kept. */
const BAG_SIZE = 142;
/** A term in the title or the lead counts as this many in the rest. */
const TITLE_COUNT = 4;
const LEAD_COUNT = 2;
/** Added to every vector's squared length, so that one chance match does not dominate a very short page. */
const NORM_SMOOTHING = 10;
const MAX_LINKS = 32;
const LEAD_CHARACTERS = 320;

/** A page's bag of words and its lead. It is independent of any topic. */
export interface PageFeatures {
  /** How many terms were read. */
  length: number;
  /** The terms with the highest TF-IDF, and how often each occurs. */
  terms: Uint32Array;
  counts: Uint8Array;
  /** The title and the first terms of the text, in order, as indexes into `terms`. */
  lead: Uint8Array;
  /** How many of the lead's terms are the title's. */
  titleLength: number;
  /** An ISO 639-1 code. It is empty for a page that release 0.1 stored. */
  language: string;
  /** The keys of some of the URLs that it links to, without those in navigation. */
  links: Uint32Array;
  /** How many of its links are items of lists. */
  listedLinks: number;
  /** As `layoutOf` gives it. */
  layout: Uint8Array;
  /** Empty unless the crawl has a sentence encoder. */
  leadText: string;
}

const LOG_TF = Float32Array.from({ length: 256 }, (_, count) => count && 1 + Math.log(count));

/** The weight of a term in a page, before the page's vector is scaled to length 1. */
function tfIdf(count: number, idf: number): number {
  return LOG_TF[Math.min(count, 255)] * idf;
}

// Counting goes through one open-addressed table, which is quicker than a Map for each page.
const SLOTS = 4096;
const MAX_TERMS = MAX_TITLE_TERMS + LEAD_LENGTH + MAX_TERMS_READ;
const slots = new Uint16Array(SLOTS);
const seen = new Int32Array(MAX_TERMS);
const termCounts = new Uint16Array(MAX_TERMS);
const termWeights = new Float32Array(MAX_TERMS);

/** Extracts a page's features. `idfOf` decides which terms are kept: `Infinity` always keeps a term. */
export function featuresOfPage(
  { title, description, text, links = [] }: PageInput,
  language: string,
  { termsOf }: Analyzer,
  idfOf: (term: number) => number,
): PageFeatures {
  const titleTerms = termsOf(title, MAX_TITLE_TERMS);
  const sequence = titleTerms.concat(termsOf(description, LEAD_LENGTH), termsOf(text, MAX_TERMS_READ));
  const lead = new Uint8Array(Math.min(LEAD_LENGTH, sequence.length));
  let distinct = 0;
  slots.fill(0);
  for (let i = 0; i < sequence.length; i++) {
    const term = sequence[i];
    let slot = term & SLOTS - 1;
    while (slots[slot] && seen[slots[slot] - 1] !== term) slot = slot + 1 & SLOTS - 1;
    if (!slots[slot]) {
      seen[distinct] = term;
      termCounts[distinct] = 0;
      slots[slot] = ++distinct;
    }
    termCounts[slots[slot] - 1] += i < titleTerms.length ? TITLE_COUNT : i < LEAD_LENGTH ? LEAD_COUNT : 1;
    if (i < LEAD_LENGTH) lead[i] = slots[slot] - 1;
  }
  // The lead's terms come first and all stay, so its indexes hold. Among equals, earlier terms stay.
  for (let i = 0; i < distinct; i++) termWeights[i] = tfIdf(termCounts[i], idfOf(seen[i]));
  for (let i = 0; i < lead.length; i++) termWeights[lead[i]] = Infinity;
  const kept = topIndexes(termWeights.subarray(0, distinct), BAG_SIZE);
  const terms = new Uint32Array(kept.length);
  const counts = new Uint8Array(kept.length);
  for (let i = 0; i < kept.length; i++) {
    terms[i] = seen[kept[i]];
    counts[i] = Math.min(termCounts[kept[i]], 255);
  }
  return {
    ...{ length: sequence.length, terms, counts, lead, titleLength: titleTerms.length, language, leadText: "" },
    links: linkKeysOf(links),
    layout: layoutOf(text, links),
    listedLinks: links.reduce((count, { place }) => count + Number(place === "item"), 0),
  };
}

/** A sample of the keys of a page's links. Every page keeps the lowest, so that pages with the same links agree. */
function linkKeysOf(links: Link[]): Uint32Array {
  const keys = links.filter(({ place }) => place !== "navigation").map(({ url }) => keyOf(url));
  return Uint32Array.from(keys).sort().slice(0, MAX_LINKS);
}

/** A page's title and first words, for a sentence encoder. */
export function leadTextOf({ title, text }: PageText): string {
  const lead = text.startsWith(title) ? text : `${title}\n${text}`;
  return excerpt(lead.slice(0, 2 * LEAD_CHARACTERS), LEAD_CHARACTERS);
}

/** The TF-IDF weight of each of the page's terms, as a vector of length 1, or less if the terms are few. */
export function vectorOf(
  { terms, counts }: PageFeatures,
  idfOf: (term: number, index: number) => number,
): Float32Array {
  const vector = new Float32Array(terms.length);
  let squares = NORM_SMOOTHING;
  for (let i = 0; i < terms.length; i++) squares += (vector[i] = tfIdf(counts[i], idfOf(terms[i], i))) ** 2;
  for (let i = 0, length = Math.sqrt(squares); i < terms.length; i++) vector[i] /= length;
  return vector;
}
