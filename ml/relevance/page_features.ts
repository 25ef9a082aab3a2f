// A digest is all that is judged of a page, so the learner can judge it again without its text.
import type { PageText } from "../contracts.ts";
import { topIndexes } from "../math/table.ts";
import { termsOf } from "../text/terms.ts";

/** How much of a page is read, in terms. */
const MOST_READ = 2000;
const MOST_TITLE_TERMS = 10;
/** The length of the sequence that the BiLSTM reads. */
export const LEAD_LENGTH = 24;
const BAG_SIZE = 142;
/** A term in the title or the lead counts as this many in the rest. */
const TITLE_COUNT = 4;
const LEAD_COUNT = 2;
/** Counts towards every vector's length, so that in a page of a few words one chance match is not most of the page. */
const IMAGINED_SQUARES = 10;
const HEADER_BYTES = 4;

export interface PageFeatures {
  /** How many terms were read. */
  length: number;
  /** The page's most telling terms, and how often each occurs. */
  terms: Uint32Array;
  counts: Uint8Array;
  /** The title and the first words, as indexes into `terms`. */
  lead: Uint8Array;
  titleLength: number;
}

const DAMPED = Float32Array.from({ length: 256 }, (_, count) => count && 1 + Math.log(count));

/** The weight of a term in a page, before the page's vector is scaled to length 1. */
function weightOf(count: number, rarity: number): number {
  return DAMPED[Math.min(count, 255)] * rarity;
}

// Counting goes through one open-addressed table, which is quicker than a Map for each page.
const SLOTS = 4096;
const MOST_TERMS = MOST_TITLE_TERMS + LEAD_LENGTH + MOST_READ;
const slots = new Uint16Array(SLOTS);
const seen = new Int32Array(MOST_TERMS);
const tallies = new Uint16Array(MOST_TERMS);
const worths = new Float32Array(MOST_TERMS);

/** `rarityOf` decides which terms are kept: `Infinity` keeps a term for certain. */
export function featuresOfPage(
  { title, description, text }: PageText,
  rarityOf: (term: number) => number,
): PageFeatures {
  const heading = termsOf(title, MOST_TITLE_TERMS);
  const sequence = heading.concat(termsOf(description, LEAD_LENGTH), termsOf(text, MOST_READ));
  const lead = new Uint8Array(Math.min(LEAD_LENGTH, sequence.length));
  let distinct = 0;
  slots.fill(0);
  for (let i = 0; i < sequence.length; i++) {
    const term = sequence[i];
    let slot = term & SLOTS - 1;
    while (slots[slot] && seen[slots[slot] - 1] !== term) slot = slot + 1 & SLOTS - 1;
    if (!slots[slot]) {
      seen[distinct] = term;
      tallies[distinct] = 0;
      slots[slot] = ++distinct;
    }
    tallies[slots[slot] - 1] += i < heading.length ? TITLE_COUNT : i < LEAD_LENGTH ? LEAD_COUNT : 1;
    if (i < LEAD_LENGTH) lead[i] = slots[slot] - 1;
  }
  // The lead's terms come first and all stay, so its indexes hold. Among equals, earlier terms stay.
  for (let i = 0; i < distinct; i++) worths[i] = weightOf(tallies[i], rarityOf(seen[i]));
  for (let i = 0; i < lead.length; i++) worths[lead[i]] = Infinity;
  const kept = topIndexes(worths.subarray(0, distinct), BAG_SIZE);
  const terms = new Uint32Array(kept.length);
  const counts = new Uint8Array(kept.length);
  for (let i = 0; i < kept.length; i++) {
    terms[i] = seen[kept[i]];
    counts[i] = Math.min(tallies[kept[i]], 255);
  }
  return { length: sequence.length, terms, counts, lead, titleLength: heading.length };
}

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

/** No bytes at all stand for a page without words. */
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

/** A digest's terms as a vector of length 1, or less if they are few. */
export function vectorOf(
  { terms, counts }: PageFeatures,
  rarityOf: (term: number, index: number) => number,
): Float32Array {
  const vector = new Float32Array(terms.length);
  let squares = IMAGINED_SQUARES;
  for (let i = 0; i < terms.length; i++) squares += (vector[i] = weightOf(counts[i], rarityOf(terms[i], i))) ** 2;
  for (let i = 0, length = Math.sqrt(squares); i < terms.length; i++) vector[i] /= length;
  return vector;
}
