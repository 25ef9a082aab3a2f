// The features of a queued URL. Like a page's, none belongs to a particular word, so weights carry over between topics.
import type { Candidate } from "../contracts.ts";
import type { Table } from "../math/table.ts";
import { TermFeature } from "../relevance/features.ts";
import {
  ANCHOR_TERMS,
  CONTEXT_TERMS,
  Field,
  Flag,
  FLAG_BITS,
  KEYS,
  LABEL_TERMS,
  NEIGHBOURS,
  PARENTS,
  URL_TERMS,
} from "./evidence.ts";
import { GroupColumn } from "./groups.ts";
import { OUTCOME_COLUMN, TextMatch, type TopicTerms } from "./text_match.ts";

/** The columns of a topic's table of definitions: the `DefinitionMatch` of each anchor, and its hypernyms' outcomes. */
export const DEFINITION_COLUMNS = 6;

/** The columns of a topic's table of meanings: a `MeaningMatch` for each anchor, label and title. */
export const enum MeaningColumn {
  Cosine,
  Standardised,
  Profile,
}

/** What the ranker knows of one topic. */
export interface TopicTables extends TopicTerms {
  /** The topic's index. */
  topic: number;
  definitions: Table;
  meanings: Table;
  /** A row of `GroupColumn`s for each list, label, folder, parent and host with a fetched page. */
  groups: Table;
  idf: Table;
  /** The score of a fetched page by its key, or -1 if the page is unknown. */
  scoreOf(key: number): number;
  /** The expected numbers of pages in the training set that are on the topic, and off it. */
  onTopic: number;
  offTopic: number;
  /** As in `TopicStats`. */
  relatedLevel: number;
}

/** The names of a link's features, in groups that `linkFeatures` writes in this order. */
export const LINK_FEATURES = [
  "bias",
  ...["anchor typed", "anchor holds a typed facet", "URL typed", "words typed", "words related", "words most related"],
  ...["words profile", "words contrast", "words embedding", "words' outcomes", "anchor rarity", "anchor length"],
  ...["context typed", "context related", "context profile", "context contrast"],
  ...["labels typed", "labels hold a typed facet", "labels related", "labels profile", "labels contrast"],
  ...["list name typed", "list name holds a typed facet", "list name related", "list name all related"],
  ...["list name profile", "list length"],
  ...["definition looked up", "definition found", "definition known", "definition profile", "definition related"],
  ...["definition typed", "definition narrower", "definition outcomes"],
  ...["anchor encoded", "anchor meaning", "anchor meaning, relative", "anchor meaning profile"],
  ...["labels meaning", "labels meaning, relative", "labels meaning profile"],
  ...["list name meaning", "list name meaning, relative", "list name meaning profile"],
  ...["parents' mean score", "best parent's score", "parents on topic", "parents off topic", "share of topic's pages"],
  ...["share of other pages", "parents' attention", "parents' links", "position", "share in navigation"],
  ...["neighbours' scores", "list's hits", "list's misses", "label's hits", "label's misses", "siblings' hits"],
  ...["siblings' misses", "folder's hits", "folder's misses", "prefix's hits", "prefix's misses"],
  ...["in text", "in a list", "below its parent", "depth", "index page", "contents page", "utility page"],
  ...["on another host", "nothing found yet", "pages fetched", "prevalence", "WordNet's fit"],
];

/** Past this depth, one level is as good as another. */
const MAX_DEPTH = 5;

const anchor = new TextMatch();
const other = new TextMatch();

/** Writes a URL's `LINK_FEATURES` for one topic to `out`. It runs for every link, so it avoids allocating. */
export function linkFeatures(
  { depth }: Candidate,
  host: number,
  isOnSeedHost: boolean,
  evidence: Uint32Array,
  tables: TopicTables,
  out: Float64Array,
): void {
  out[0] = 1;
  let n = writeWords(evidence, tables, out, 1);
  n = writeSurroundings(evidence, tables, out, n);
  n = writeDefinition(evidence, tables, out, n);
  n = writeMeanings(evidence, tables, out, n);
  n = writeParents(evidence, tables, out, n);
  n = writeSiblings(evidence, tables, out, n);
  const { groups, onTopic, offTopic } = tables;
  const flags = evidence[Field.Flags];
  out[n++] = flags & Flag.InText ? 1 : 0;
  out[n++] = flags & Flag.InList ? 1 : 0;
  out[n++] = flags & Flag.Below ? 1 : 0;
  out[n++] = Math.min(depth - 1, MAX_DEPTH) / 3;
  const nothingFound = 1 - groups.values[groups.find(host) + GroupColumn.Found];
  out[n++] = flags & Flag.IndexPage ? 1 : 0;
  out[n++] = nothingFound * (flags & Flag.ContentsPage ? 1 : flags & Flag.IndexPage ? 0.5 : 0);
  out[n++] = flags & Flag.UtilityPage ? 1 : 0;
  out[n++] = isOnSeedHost ? 0 : nothingFound;
  out[n++] = nothingFound;
  out[n++] = Math.log1p(Math.min(onTopic + offTopic, 200)) / 4;
  out[n++] = onTopic / (onTopic + offTopic + 3);
  out[n++] = tables.relatedLevel;
}

/** The anchor's value or the URL's, whichever is larger: some sites have informative anchors, and others URLs. */
function strongerOf(column: number): number {
  return Math.abs(anchor.means[column]) > Math.abs(other.means[column]) ? anchor.means[column] : other.means[column];
}

function writeWords(evidence: Uint32Array, tables: TopicTables, out: Float64Array, n: number): number {
  anchor.read(evidence, Field.Anchor, ANCHOR_TERMS, tables);
  other.read(evidence, Field.Url, URL_TERMS, tables);
  out[n++] = anchor.coverage;
  out[n++] = Math.max(anchor.facet, other.facet);
  out[n++] = other.coverage;
  out[n++] = Math.sqrt(strongerOf(TermFeature.Query));
  out[n++] = strongerOf(TermFeature.Related);
  out[n++] = Math.max(anchor.mostRelated, other.mostRelated);
  out[n++] = Math.sqrt(10 * strongerOf(TermFeature.Profile));
  out[n++] = strongerOf(TermFeature.Contrast);
  out[n++] = strongerOf(TermFeature.Cosine);
  out[n++] = strongerOf(OUTCOME_COLUMN);
  let length = 0;
  let maxIdf = 0;
  while (length < ANCHOR_TERMS && evidence[Field.Anchor + length]) {
    maxIdf = Math.max(maxIdf, tables.idf.get(evidence[Field.Anchor + length++], 1));
  }
  out[n++] = maxIdf;
  out[n++] = Math.sqrt(length) / 2;
  return n;
}

function writeSurroundings(evidence: Uint32Array, tables: TopicTables, out: Float64Array, n: number): number {
  const { means } = other.read(evidence, Field.Context, CONTEXT_TERMS, tables);
  out[n++] = other.coverage;
  out[n++] = Math.sqrt(means[TermFeature.Related]);
  out[n++] = Math.sqrt(10 * means[TermFeature.Profile]);
  out[n++] = means[TermFeature.Contrast];
  other.read(evidence, Field.Labels, LABEL_TERMS, tables);
  out[n++] = other.coverage;
  out[n++] = other.facet;
  out[n++] = other.mostRelated;
  out[n++] = Math.sqrt(10 * means[TermFeature.Profile]);
  out[n++] = means[TermFeature.Contrast];
  other.read(evidence, Field.Name, LABEL_TERMS, tables);
  const items = evidence[Field.Flags] >>> FLAG_BITS;
  // A page's name says what its lists hold, but little of a link in its text.
  const listed = items / (items + 2);
  out[n++] = listed * other.coverage;
  out[n++] = listed * other.facet;
  out[n++] = listed * other.mostRelated;
  out[n++] = listed * means[TermFeature.Related];
  out[n++] = listed * Math.sqrt(10 * means[TermFeature.Profile]);
  out[n++] = Math.log1p(items) / 4;
  return n;
}

function writeDefinition(evidence: Uint32Array, { definitions }: TopicTables, out: Float64Array, n: number): number {
  const row = definitions.find(evidence[Field.AnchorKey]);
  out[n++] = row ? 1 : 0;
  out[n++] = definitions.values[row] ? 1 : 0;
  for (let column = 0; column < DEFINITION_COLUMNS; column++) out[n++] = definitions.values[row + column];
  return n;
}

function writeMeanings(evidence: Uint32Array, { meanings }: TopicTables, out: Float64Array, n: number): number {
  const items = evidence[Field.Flags] >>> FLAG_BITS;
  out[n++] = meanings.find(evidence[Field.AnchorKey]) ? 1 : 0;
  n = writeBestMeaning(evidence, Field.AnchorKey, 1, 1, meanings, out, n);
  n = writeBestMeaning(evidence, Field.LabelKeys, KEYS, 1, meanings, out, n);
  return writeBestMeaning(evidence, Field.NameKeys, KEYS, items / (items + 2), meanings, out, n);
}

function writeBestMeaning(
  evidence: Uint32Array,
  start: number,
  keys: number,
  scale: number,
  meanings: Table,
  out: Float64Array,
  n: number,
): number {
  let best = 0;
  for (let i = start; i < start + keys; i++) {
    const row = meanings.find(evidence[i]);
    if (meanings.values[row + MeaningColumn.Cosine] > meanings.values[best + MeaningColumn.Cosine]) best = row;
  }
  out[n++] = scale * meanings.values[best + MeaningColumn.Cosine];
  out[n++] = scale * meanings.values[best + MeaningColumn.Standardised];
  out[n++] = scale * meanings.values[best + MeaningColumn.Profile];
  return n;
}

function writeParents(evidence: Uint32Array, tables: TopicTables, out: Float64Array, n: number): number {
  const count = evidence[Field.ParentCount];
  const sampled = Math.min(count, PARENTS);
  let inNavigation = 0;
  let sum = 0;
  let best = 0;
  let attention = 0;
  let links = 0;
  let first = 1023;
  for (let at = Field.Parents; at < Field.Parents + 2 * sampled; at += 2) {
    const packed = evidence[at + 1];
    const outLinks = packed >>> 10 & 1023;
    links += outLinks;
    first = Math.min(first, packed & 1023);
    if (!evidence[at]) {
      inNavigation++;
      continue;
    }
    let score = tables.scoreOf(evidence[at] & 0xffffff);
    if (score < 0) score = packed >>> 20 === tables.topic ? (evidence[at] >>> 24) / 255 : 0;
    sum += score;
    best = Math.max(best, score);
    attention += score / (outLinks + 5);
  }
  const onTopic = sum && sum * count / sampled;
  const offTopic = sampled && (sampled - inNavigation) * count / sampled - onTopic;
  out[n++] = sum && sum / (sampled - inNavigation);
  out[n++] = best;
  out[n++] = Math.log1p(onTopic) / 2;
  out[n++] = Math.log1p(Math.max(0, offTopic)) / 2;
  out[n++] = Math.sqrt(Math.min(1, onTopic / (tables.onTopic + 3)));
  out[n++] = Math.sqrt(Math.min(1, Math.max(0, offTopic) / (tables.offTopic + 3)));
  out[n++] = Math.sqrt(10 * attention);
  out[n++] = sampled && Math.log(links / sampled / 40) / 2;
  out[n++] = sampled && Math.log((first + 2) / 20) / 2;
  out[n++] = sampled && inNavigation / sampled;
  return n;
}

function writeSiblings(evidence: Uint32Array, tables: TopicTables, out: Float64Array, n: number): number {
  let neighbours = 0;
  for (let i = Field.Neighbours; i < Field.Neighbours + NEIGHBOURS; i++) {
    const score = evidence[i] ? tables.scoreOf(evidence[i]) : -1;
    if (score >= 0) neighbours += score - 0.5;
  }
  out[n++] = neighbours;
  n = writeBestGroup(evidence, Field.Lists, KEYS, 1, tables.groups, out, n);
  n = writeBestGroup(evidence, Field.LabelKeys, KEYS, 1, tables.groups, out, n);
  n = writeBestGroup(evidence, Field.Parents, Math.min(evidence[Field.ParentCount], PARENTS), 2, tables.groups, out, n);
  n = writeBestGroup(evidence, Field.Folder, 1, 1, tables.groups, out, n);
  return writeBestGroup(evidence, Field.Stem, 1, 1, tables.groups, out, n);
}

/** Writes the hits and misses of the group that has done best, among those with a fetched page. */
function writeBestGroup(
  evidence: Uint32Array,
  start: number,
  keys: number,
  step: number,
  groups: Table,
  out: Float64Array,
  n: number,
): number {
  const { values } = groups;
  let best = 0;
  for (let i = 0; i < keys; i++) {
    const row = groups.find(evidence[start + i * step] & 0xffffff);
    if (row && (!best || values[row + GroupColumn.Hits] > values[best + GroupColumn.Hits])) best = row;
  }
  out[n++] = values[best + GroupColumn.Hits];
  out[n++] = values[best + GroupColumn.Misses];
  return n;
}
