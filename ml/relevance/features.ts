// No feature names a word: each says how a page's terms stand to the topic. So weights carry over between topics.
import { LEAD_LENGTH, type PageFeatures } from "./page_features.ts";

/** What a topic's model knows of one term. */
export const enum Cue {
  /** Its weight among the user's own words. */
  Typed,
  /** How closely WordNet ties it to them. */
  Related,
  /** Its mean weight in the pages on the topic. */
  Profile,
  /** From -1 if only other pages use it, to 1 if only pages on the topic do. */
  Contrast,
  /** The cosine of its embedding with the topic's. */
  Cosine,
}
export const CUES = 5;

/** A page as one topic sees it. */
export interface Reading {
  digest: PageFeatures;
  vector: Float32Array;
  /** `CUES` numbers for each of the digest's terms. */
  cues: Float32Array;
  /** How well WordNet's definition of the title fits the topic. Only the learner can look it up. */
  definition?: Fit;
}

/** How well a name's definition fits a topic. */
export interface Fit {
  coverage: number;
  profile: number;
  related: number;
  typed: number;
  /** Above 0 if the thing is a kind, part or member of one of the topic's keywords. */
  narrower: number;
}

/** What puts one topic's cues on the same scale as another's. */
export interface Scale {
  /** The sum of the typed terms' weights. */
  typed: number;
  facets: number[][];
  /** How like the profile a page on the topic usually is. */
  likeness: number;
  /** From 0 to 1: how many pages stand behind the profile. */
  maturity: number;
  /** The share of the remembered pages that are on the topic. */
  prevalence: number;
}

export const PAGE_FEATURES = [
  "bias",
  "typed density",
  "typed coverage",
  "typed facet",
  "typed in title",
  "title is typed",
  "typed in lead",
  "length",
  "related in text",
  "related in lead",
  "related in title",
  "definition known",
  "definition related",
  "definition profile",
  "definition typed",
  "definition narrower",
  "maturity",
  "prevalence",
  "profile",
  "profile, relative",
  "profile, relative root",
  "profile in lead",
  "contrast",
  "contrast, mature",
  "contrast, prevalent",
  "contrast in lead",
  "contrast in title",
  "embedding in text",
  "embedding in lead",
] as const;

/** The page's cosine with the terms that set the topic apart. */
export function likenessOf({ vector, cues }: Reading): number {
  let sum = 0;
  for (let i = 0, at = 0; i < vector.length; i++, at += CUES) {
    sum += vector[i] * cues[at + Cue.Profile] * Math.max(0, cues[at + Cue.Contrast]);
  }
  return sum;
}

/** How often the page could spell out one whole facet of the topic. */
function bestFacetCount({ digest: { terms, counts }, cues }: Reading, { facets }: Scale): number {
  const countOf = (i: number): number => i < 0 ? 0 : counts[i] * cues[i * CUES + Cue.Typed];
  return facets.reduce(
    (best, facet) => Math.max(best, Math.min(...facet.map((term) => countOf(terms.indexOf(term))))),
    0,
  );
}

/** In the order of `PAGE_FEATURES`. */
export function pageFeatures(reading: Reading, scale: Scale): number[] {
  const { digest: { counts, lead, length, titleLength }, vector, cues, definition } = reading;
  let typedCount = 0;
  let coverage = 0;
  let related = 0;
  let contrast = 0;
  let cosine = 0;
  for (let i = 0, at = 0; i < vector.length; i++, at += CUES) {
    const typed = cues[at + Cue.Typed];
    const weight = vector[i] * vector[i];
    if (typed) {
      typedCount += typed * counts[i];
      coverage += typed * counts[i] / (counts[i] + 3);
    }
    related += weight * cues[at + Cue.Related];
    contrast += weight * cues[at + Cue.Contrast];
    cosine += weight * cues[at + Cue.Cosine];
  }
  /** The mean of a cue over the first places of the lead, which a short page leaves empty. */
  function meanOf(cue: Cue, count: number): number {
    let sum = 0;
    for (let i = 0; i < count && i < lead.length; i++) sum += cues[lead[i] * CUES + cue];
    return count && sum / count;
  }
  const likeness = likenessOf(reading);
  const relative = Math.min(2, likeness / scale.likeness);
  const titleTyped = meanOf(Cue.Typed, titleLength);
  return [
    1,
    Math.log1p(200 * typedCount / (length + 50)),
    coverage / scale.typed,
    typedCount && Math.log1p(200 * bestFacetCount(reading, scale) / (length + 50)),
    Math.min(1, titleTyped * titleLength / scale.typed),
    titleTyped,
    Math.sqrt(meanOf(Cue.Typed, LEAD_LENGTH)),
    Math.log((length + 50) / 1000),
    Math.sqrt(related),
    Math.sqrt(meanOf(Cue.Related, LEAD_LENGTH)),
    meanOf(Cue.Related, titleLength),
    definition?.coverage ?? 0,
    definition?.related ?? 0,
    definition?.profile ?? 0,
    definition?.typed ?? 0,
    definition?.narrower ?? 0,
    scale.maturity,
    Math.sqrt(scale.prevalence),
    Math.sqrt(10 * likeness),
    relative * scale.maturity,
    Math.sqrt(relative) * scale.maturity,
    Math.sqrt(10 * meanOf(Cue.Profile, LEAD_LENGTH)),
    contrast,
    contrast * scale.maturity,
    contrast * Math.sqrt(scale.prevalence),
    meanOf(Cue.Contrast, LEAD_LENGTH),
    meanOf(Cue.Contrast, titleLength),
    cosine,
    meanOf(Cue.Cosine, LEAD_LENGTH),
  ];
}

/** A step holds a term's cues, its weight in the page, whether it is in the title, and the page's likeness. */
export const STEP_SIZE = CUES + 3;

/** What the BiLSTM reads: `LEAD_LENGTH` steps, of which those past the end of a short page are zero. */
export function sequenceOf(reading: Reading, scale: Scale): Float32Array {
  const { digest: { lead, titleLength }, vector, cues } = reading;
  const sequence = new Float32Array(LEAD_LENGTH * STEP_SIZE);
  const relative = Math.min(2, likenessOf(reading) / scale.likeness) * scale.maturity;
  for (let step = 0, at = 0; step < lead.length; step++, at += STEP_SIZE) {
    for (let cue = 0; cue < CUES; cue++) sequence[at + cue] = cues[lead[step] * CUES + cue];
    sequence[at + Cue.Profile] = Math.sqrt(10 * sequence[at + Cue.Profile]);
    sequence[at + CUES] = 4 * vector[lead[step]];
    sequence[at + CUES + 1] = step < titleLength ? 1 : 0;
    sequence[at + CUES + 2] = relative;
  }
  return sequence;
}
