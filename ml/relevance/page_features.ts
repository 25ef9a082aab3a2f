// A page reduced to its main terms. Scoring uses nothing else, so the learner can score a page again without its text.
import type { PageText } from "../contracts.ts";
import { topIndexes } from "../math/table.ts";
import { termsOf } from "../text/terms.ts";

/** How much of a page is read, in terms. */
const MAX_TERMS_READ = 2000;
const MAX_TITLE_TERMS = 10;
/** The length of the sequence that the BiLSTM reads. */
export const LEAD_LENGTH = 24;
/** How many distinct terms are kept. */
const BAG_SIZE = 142;
/** A term in the title or the lead counts as this many in the rest. */
const TITLE_COUNT = 4;
const LEAD_COUNT = 2;
/** Added to every vector's squared length, so that one chance match does not dominate a very short page. */
const NORM_SMOOTHING = 10;
const HEADER_BYTES = 4;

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
  { title, description, text }: PageText,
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
  return { length: sequence.length, terms, counts, lead, titleLength: titleTerms.length };
}

/** Encodes the features in at most 600 bytes. This is the stored and wire format of a page's `digest`. */
export function encodePageFeatures({ length, terms, counts, lead, titleLength }: PageFeatures): Uint8Array {
  const bytes = new Uint8Array(HEADER_BYTES + lead.length + 4 * terms.length);
  bytes.set([length, length >>> 8, titleLength, lead.length]);
  bytes.set(lead, HEADER_BYTES);
  // Counts stand together because they compress, which hashes don't.
  bytes.set(counts, HEADER_BYTES + lead.length);
  for (let i = 0, at = HEADER_BYTES + lead.length + counts.length; i < terms.length; i++) {
    for (let byte = 0; byte < 3; byte++) bytes[at++] = terms[i] >>> (8 * byte);
  }
  return bytes;
}

/** Decodes a page's `digest`. An empty one gives a page without terms. */
export function decodePageFeatures(bytes: Uint8Array): PageFeatures {
  const [low = 0, high = 0, titleLength = 0, leadLength = 0] = bytes;
  const countsAt = HEADER_BYTES + leadLength;
  const terms = new Uint32Array(Math.max(0, bytes.length - countsAt) >>> 2);
  for (let i = 0, at = countsAt + terms.length; i < terms.length; i++, at += 3) {
    terms[i] = bytes[at] | bytes[at + 1] << 8 | bytes[at + 2] << 16;
  }
  const copy = (start: number, size: number): Uint8Array => new Uint8Array(bytes.subarray(start, start + size));
  return {
    length: low | high << 8,
    terms,
    counts: copy(countsAt, terms.length),
    lead: copy(HEADER_BYTES, leadLength),
    titleLength,
  };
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
