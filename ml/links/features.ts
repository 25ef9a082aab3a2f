// Like a page's, a link's features name no word, so their weights carry over between topics.
import type { Table } from "../math/table.ts";
import { ANCHOR_TERMS, At, CONTEXT_TERMS, NEIGHBOURS, PARENTS, URL_TERMS } from "./evidence.ts";

/** The columns of a topic's table of terms: the page judge's cues, and one more. */
export const enum TermColumn {
  Typed,
  Related,
  Profile,
  Contrast,
  Cosine,
  /** How links with the term have turned out, from -1 to 1. */
  Outcome,
}
export const TERM_COLUMNS = 6;

/** The columns of a topic's table of anchors, which tell what WordNet's definition of each is like. */
const enum NameColumn {
  Coverage,
  Profile,
  Related,
  Typed,
  Narrower,
  /** How links to things of the same kind have turned out. */
  Outcome,
}
export const NAME_COLUMNS = 6;

/** What the ranker knows of one topic. */
export interface Knowledge {
  queue: number;
  facets: number[][];
  terms: Table;
  names: Table;
  rarity: Table;
  /** The score of a fetched page by its key, or -1 if the page is unknown. */
  scoreOf(key: number): number;
  /** How many pages on the topic have been fetched, and how many others. */
  onTopic: number;
  offTopic: number;
}

export const LINK_FEATURES = [
  "bias",
  "words typed",
  "words hold a typed facet",
  "words related",
  "words profile",
  "words contrast",
  "words embedding",
  "words' outcomes",
  "anchor rarity",
  "anchor length",
  "context typed",
  "context related",
  "context profile",
  "context contrast",
  "context embedding",
  "definition looked up",
  "definition found",
  "definition known",
  "definition related",
  "definition profile",
  "definition typed",
  "definition narrower",
  "definition outcomes",
  "parents' mean score",
  "best parent's score",
  "parents on topic",
  "parents off topic",
  "share of topic's pages",
  "share of other pages",
  "parents' attention",
  "parents' links",
  "position",
  "neighbours' scores",
] as const;

const LOOKED_UP = LINK_FEATURES.indexOf("definition looked up");

/** Whether the learner had looked the anchor up in WordNet, with or without success. */
export function isLookedUp(features: ArrayLike<number>): boolean {
  return features[LOOKED_UP] > 0;
}

const [anchor, url, context] = [0, 1, 2].map(() => new Float64Array(TERM_COLUMNS));

/** Writes the mean of each column over a list of terms to `means`. */
function average(table: Table, evidence: Uint32Array, start: number, size: number, means: Float64Array): void {
  let count = 0;
  for (let column = 0; column < TERM_COLUMNS; column++) means[column] = 0;
  for (; count < size && evidence[start + count]; count++) {
    const row = table.find(evidence[start + count]);
    if (row) { for (let column = 0; column < TERM_COLUMNS; column++) means[column] += table.values[row + column]; }
  }
  if (count > 1) { for (let column = 0; column < TERM_COLUMNS; column++) means[column] /= count; }
}

/** Some sites have telling anchors and others telling URLs, so whichever says more speaks for the link. */
function strongerOf(column: TermColumn): number {
  return Math.abs(anchor[column]) > Math.abs(url[column]) ? anchor[column] : url[column];
}

/** Zero unless the anchor and URL hold all terms of a facet. One word of a longer topic counts for half. */
function facetShare(evidence: Uint32Array, { facets, terms }: Knowledge): number {
  const words = evidence.subarray(At.Anchor, At.Context);
  return facets.filter((facet) => facet.every((term) => words.includes(term)))
    .reduce(
      (best, facet) => Math.max(best, terms.get(facet[0], 0) / (facet.length > 1 || facets.length === 1 ? 1 : 2)),
      0,
    );
}

/** Writes the features to `out`, in the order of `LINK_FEATURES`. It runs for every link, so it is frugal. */
export function linkFeatures(evidence: Uint32Array, knowledge: Knowledge, out: Float64Array): void {
  const { terms, names, rarity } = knowledge;
  let n = 0;
  out[n++] = 1;

  average(terms, evidence, At.Anchor, ANCHOR_TERMS, anchor);
  average(terms, evidence, At.Url, URL_TERMS, url);
  out[n++] = Math.sqrt(strongerOf(TermColumn.Typed));
  out[n++] = strongerOf(TermColumn.Typed) && facetShare(evidence, knowledge);
  out[n++] = strongerOf(TermColumn.Related);
  out[n++] = Math.sqrt(10 * strongerOf(TermColumn.Profile));
  out[n++] = strongerOf(TermColumn.Contrast);
  out[n++] = strongerOf(TermColumn.Cosine);
  out[n++] = strongerOf(TermColumn.Outcome);
  let length = 0;
  let rarest = 0;
  while (length < ANCHOR_TERMS && evidence[At.Anchor + length]) {
    rarest = Math.max(rarest, rarity.get(evidence[At.Anchor + length++], 1));
  }
  out[n++] = rarest;
  out[n++] = Math.sqrt(length);

  average(terms, evidence, At.Context, CONTEXT_TERMS, context);
  out[n++] = Math.sqrt(context[TermColumn.Typed]);
  out[n++] = Math.sqrt(context[TermColumn.Related]);
  out[n++] = Math.sqrt(10 * context[TermColumn.Profile]);
  out[n++] = context[TermColumn.Contrast];
  out[n++] = context[TermColumn.Cosine];

  const name = names.find(evidence[At.Name]);
  out[n++] = name ? 1 : 0;
  out[n++] = names.values[name + NameColumn.Coverage] ? 1 : 0;
  out[n++] = names.values[name + NameColumn.Coverage];
  out[n++] = names.values[name + NameColumn.Related];
  out[n++] = names.values[name + NameColumn.Profile];
  out[n++] = names.values[name + NameColumn.Typed];
  out[n++] = names.values[name + NameColumn.Narrower];
  out[n++] = names.values[name + NameColumn.Outcome];

  const count = evidence[At.ParentCount];
  const sampled = Math.min(count, PARENTS);
  let sum = 0;
  let best = 0;
  let attention = 0;
  let links = 0;
  let first = 1023;
  for (let at = At.Parents; at < At.Parents + 2 * sampled; at += 2) {
    const place = evidence[at + 1];
    const outLinks = place >>> 10 & 1023;
    let score = knowledge.scoreOf(evidence[at] & 0xffffff);
    if (score < 0) score = place >>> 20 === knowledge.queue ? (evidence[at] >>> 24) / 255 : 0;
    sum += score;
    best = Math.max(best, score);
    attention += score / (outLinks + 5);
    links += outLinks;
    first = Math.min(first, place & 1023);
  }
  const mean = sampled && sum / sampled;
  const onTopic = mean * count;
  const offTopic = count - onTopic;
  out[n++] = mean;
  out[n++] = best;
  out[n++] = Math.log1p(onTopic);
  out[n++] = Math.log1p(offTopic);
  out[n++] = Math.sqrt(Math.min(1, onTopic / (knowledge.onTopic + 3)));
  out[n++] = Math.sqrt(Math.min(1, offTopic / (knowledge.offTopic + 3)));
  out[n++] = Math.sqrt(10 * attention);
  out[n++] = sampled && Math.log(links / sampled / 40);
  out[n++] = sampled && Math.log((first + 2) / 20);

  let neighbours = 0;
  for (let i = 0; i < NEIGHBOURS; i++) {
    const score = evidence[At.Neighbours + i] ? knowledge.scoreOf(evidence[At.Neighbours + i]) : -1;
    if (score >= 0) neighbours += score - 0.5;
  }
  out[n++] = neighbours;
}
