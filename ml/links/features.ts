// Like a page's, a link's features name no word, so their weights carry over between topics.
import type { Table } from "../table.ts";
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
  lane: number;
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
  "anchor typed",
  "anchor related",
  "anchor profile",
  "anchor contrast",
  "anchor embedding",
  "anchor outcomes",
  "anchor rarity",
  "anchor length",
  "URL typed",
  "URL related",
  "URL profile",
  "URL contrast",
  "URL outcomes",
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

const means = new Float64Array(TERM_COLUMNS);

/** The mean of each column over a list of terms, valid until the next call. */
function meansOf(table: Table, evidence: Uint32Array, start: number, size: number): Float64Array {
  let count = 0;
  for (let column = 0; column < TERM_COLUMNS; column++) means[column] = 0;
  for (; count < size && evidence[start + count]; count++) {
    const row = table.find(evidence[start + count]);
    if (row) { for (let column = 0; column < TERM_COLUMNS; column++) means[column] += table.values[row + column]; }
  }
  if (count > 1) { for (let column = 0; column < TERM_COLUMNS; column++) means[column] /= count; }
  return means;
}

/** Writes the features to `out`, in the order of `LINK_FEATURES`. It runs for every link, and allocates nothing. */
export function linkFeatures(evidence: Uint32Array, knowledge: Knowledge, out: Float64Array): void {
  const { terms, names, rarity } = knowledge;
  let n = 0;
  out[n++] = 1;

  const anchor = meansOf(terms, evidence, At.Anchor, ANCHOR_TERMS);
  out[n++] = Math.sqrt(anchor[TermColumn.Typed]);
  out[n++] = anchor[TermColumn.Related];
  out[n++] = Math.sqrt(10 * anchor[TermColumn.Profile]);
  out[n++] = anchor[TermColumn.Contrast];
  out[n++] = anchor[TermColumn.Cosine];
  out[n++] = anchor[TermColumn.Outcome];
  let length = 0, rarest = 0;
  while (length < ANCHOR_TERMS && evidence[At.Anchor + length]) {
    rarest = Math.max(rarest, rarity.get(evidence[At.Anchor + length++], 1));
  }
  out[n++] = rarest;
  out[n++] = Math.sqrt(length);

  const url = meansOf(terms, evidence, At.Url, URL_TERMS);
  out[n++] = Math.sqrt(url[TermColumn.Typed]);
  out[n++] = url[TermColumn.Related];
  out[n++] = Math.sqrt(10 * url[TermColumn.Profile]);
  out[n++] = url[TermColumn.Contrast];
  out[n++] = url[TermColumn.Outcome];

  const context = meansOf(terms, evidence, At.Context, CONTEXT_TERMS);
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

  const count = evidence[At.ParentCount], sampled = Math.min(count, PARENTS);
  let sum = 0, best = 0, attention = 0, links = 0, first = 1023;
  for (let at = At.Parents; at < At.Parents + 2 * sampled; at += 2) {
    const place = evidence[at + 1], outLinks = place >>> 10 & 1023;
    let score = knowledge.scoreOf(evidence[at] & 0xffffff);
    if (score < 0) score = place >>> 20 === knowledge.lane ? (evidence[at] >>> 24) / 255 : 0;
    sum += score;
    best = Math.max(best, score);
    attention += score / (outLinks + 5);
    links += outLinks;
    first = Math.min(first, place & 1023);
  }
  const mean = sampled && sum / sampled, onTopic = mean * count, offTopic = count - onTopic;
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
