// The features of a queued URL. Like a page's, none belongs to a particular word, so weights carry over between topics.
import type { Table } from "../math/table.ts";
import { ANCHOR_TERMS, CONTEXT_TERMS, Field, NEIGHBOURS, PARENTS, URL_TERMS } from "./evidence.ts";

/** The columns of a topic's table of terms: those of `TermFeature`, in the same order, and one more. */
export const enum TermColumn {
  Query,
  Related,
  Profile,
  Contrast,
  Cosine,
  /** How much better or worse than usual the pages behind links with the term have scored, from -1 to 1. */
  Outcome,
}
/** The number of `TermColumn`s. */
export const TERM_COLUMNS = 6;

/** The columns of a topic's table of anchors: the `DefinitionMatch` of each anchor, and one more. */
const enum AnchorColumn {
  Coverage,
  Profile,
  Related,
  Query,
  Narrower,
  /** The mean outcome of the anchor's hypernyms. */
  Outcome,
}
/** The number of columns in a table of anchors. */
export const ANCHOR_COLUMNS = 6;

/** What the ranker knows of one topic. */
export interface TopicTables {
  /** The topic's index. */
  topic: number;
  /** As in `TopicQuery`. */
  facets: number[][];
  /** A row of `TermColumn`s for each term. */
  terms: Table;
  /** A row of `AnchorColumn`s for each anchor that was looked up in WordNet. */
  anchors: Table;
  idf: Table;
  /** The score of a fetched page by its key, or -1 if the page is unknown. */
  scoreOf(key: number): number;
  /** The expected numbers of pages in the training set that are on the topic, and off it. */
  onTopic: number;
  offTopic: number;
}

/**
 * The names of a link's features. They are keys in weights/learning.json, and `inspect` shows them. "Typed" means the
 * query terms, "words" the anchor or the URL, and "rarity" the IDF.
 */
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

/** The anchor's value or the URL's, whichever is larger: some sites have informative anchors, and others URLs. */
function strongerOf(column: TermColumn): number {
  return Math.abs(anchor[column]) > Math.abs(url[column]) ? anchor[column] : url[column];
}

/** Zero unless the anchor and URL hold all terms of a facet. One word of a longer topic counts for half. */
function facetShare(evidence: Uint32Array, { facets, terms }: TopicTables): number {
  const words = evidence.subarray(Field.Anchor, Field.Context);
  return facets.filter((facet) => facet.every((term) => words.includes(term)))
    .reduce(
      (best, facet) => Math.max(best, terms.get(facet[0], 0) / (facet.length > 1 || facets.length === 1 ? 1 : 2)),
      0,
    );
}

/** Writes a URL's `LINK_FEATURES` for one topic to `out`. It runs for every link, so it avoids allocating. */
export function linkFeatures(evidence: Uint32Array, tables: TopicTables, out: Float64Array): void {
  const { terms, anchors, idf } = tables;
  let n = 0;
  out[n++] = 1;

  average(terms, evidence, Field.Anchor, ANCHOR_TERMS, anchor);
  average(terms, evidence, Field.Url, URL_TERMS, url);
  out[n++] = Math.sqrt(strongerOf(TermColumn.Query));
  out[n++] = strongerOf(TermColumn.Query) && facetShare(evidence, tables);
  out[n++] = strongerOf(TermColumn.Related);
  out[n++] = Math.sqrt(10 * strongerOf(TermColumn.Profile));
  out[n++] = strongerOf(TermColumn.Contrast);
  out[n++] = strongerOf(TermColumn.Cosine);
  out[n++] = strongerOf(TermColumn.Outcome);
  let length = 0;
  let maxIdf = 0;
  while (length < ANCHOR_TERMS && evidence[Field.Anchor + length]) {
    maxIdf = Math.max(maxIdf, idf.get(evidence[Field.Anchor + length++], 1));
  }
  out[n++] = maxIdf;
  out[n++] = Math.sqrt(length);

  average(terms, evidence, Field.Context, CONTEXT_TERMS, context);
  out[n++] = Math.sqrt(context[TermColumn.Query]);
  out[n++] = Math.sqrt(context[TermColumn.Related]);
  out[n++] = Math.sqrt(10 * context[TermColumn.Profile]);
  out[n++] = context[TermColumn.Contrast];
  out[n++] = context[TermColumn.Cosine];

  const anchorRow = anchors.find(evidence[Field.AnchorKey]);
  out[n++] = anchorRow ? 1 : 0;
  out[n++] = anchors.values[anchorRow + AnchorColumn.Coverage] ? 1 : 0;
  out[n++] = anchors.values[anchorRow + AnchorColumn.Coverage];
  out[n++] = anchors.values[anchorRow + AnchorColumn.Related];
  out[n++] = anchors.values[anchorRow + AnchorColumn.Profile];
  out[n++] = anchors.values[anchorRow + AnchorColumn.Query];
  out[n++] = anchors.values[anchorRow + AnchorColumn.Narrower];
  out[n++] = anchors.values[anchorRow + AnchorColumn.Outcome];

  const count = evidence[Field.ParentCount];
  const sampled = Math.min(count, PARENTS);
  let sum = 0;
  let best = 0;
  let attention = 0;
  let links = 0;
  let first = 1023;
  for (let at = Field.Parents; at < Field.Parents + 2 * sampled; at += 2) {
    const packed = evidence[at + 1];
    const outLinks = packed >>> 10 & 1023;
    let score = tables.scoreOf(evidence[at] & 0xffffff);
    if (score < 0) score = packed >>> 20 === tables.topic ? (evidence[at] >>> 24) / 255 : 0;
    sum += score;
    best = Math.max(best, score);
    attention += score / (outLinks + 5);
    links += outLinks;
    first = Math.min(first, packed & 1023);
  }
  const mean = sampled && sum / sampled;
  const onTopic = mean * count;
  const offTopic = count - onTopic;
  out[n++] = mean;
  out[n++] = best;
  out[n++] = Math.log1p(onTopic);
  out[n++] = Math.log1p(offTopic);
  out[n++] = Math.sqrt(Math.min(1, onTopic / (tables.onTopic + 3)));
  out[n++] = Math.sqrt(Math.min(1, offTopic / (tables.offTopic + 3)));
  out[n++] = Math.sqrt(10 * attention);
  out[n++] = sampled && Math.log(links / sampled / 40);
  out[n++] = sampled && Math.log((first + 2) / 20);

  let neighbours = 0;
  for (let i = 0; i < NEIGHBOURS; i++) {
    const score = evidence[Field.Neighbours + i] ? tables.scoreOf(evidence[Field.Neighbours + i]) : -1;
    if (score >= 0) neighbours += score - 0.5;
  }
  out[n++] = neighbours;
}
