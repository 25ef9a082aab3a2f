import { findDates } from "../../core/text/dates.ts";
import { isStamp } from "../../core/text/same_content.ts";
import { describe } from "./describe.ts";
import { type Difference, differenceOf } from "./difference.ts";
import type { Edit } from "./edits.ts";
import { learnedNoise } from "./learned_noise.ts";
import { ASPECTS } from "./markup.ts";
import type { Experience, Observation } from "./noise_memory.ts";
import { chosenEvidenceOf, evidenceOf, scoreOf } from "./scores.ts";
import { summarize } from "./summary.ts";
import network from "./weights.json" with { type: "json" };

const KINDS = ["content", "structure", "cosmetic", "behaviour"] as const;
const TIMESTAMP_LENGTH = 26;

/** How two versions of a page differ. */
export interface Comparison {
  kinds: typeof KINDS[number][];
  /** Whether a reader would care. */
  significant: boolean;
  /** How sure that verdict is, from 0.5 to 1. */
  confidence: number;
  diff: string;
  summary: string;
  /** What to remember of this visit. */
  observation?: Observation;
}

/** What is known of a page besides its two versions. */
export interface Context {
  experience?: Experience;
  /** Whether the body is the part that the user chose to watch. */
  isChosen?: boolean;
}

/**
 * Compares two versions of the page at `url`. Gives nothing if they differ only in white space, comments or the values
 * of hidden fields. Throws a `FetchError` only for a version that `parsePage` refuses too.
 */
export function compareVersions(
  url: string,
  beforeHtml: string,
  afterHtml: string,
  { experience = { movingInSection: [] }, isChosen }: Context = {},
): Comparison | undefined {
  if (beforeHtml === afterHtml) return undefined;
  const difference = differenceOf(url, beforeHtml, afterHtml, isChosen);
  const { edits, markup, offers } = difference;
  if (edits.length === 0 && markup.length === 0 && offers.length === 0) return undefined;
  const evidence = (isChosen ? chosenEvidenceOf : evidenceOf)(difference);
  const scores = evidence.map((entry) => scoreOf(network, entry));
  const judged = edits.filter((_, i) => scores[i] >= 0.5 && !evidence[i].byRule);
  const { noise, doubtful, ...seen } = learnedNoise(judged, difference, experience);
  for (const [i, edit] of edits.entries()) if (noise.has(edit)) scores[i] = 0;
  const isDoubtful = doubtful.size > 0 && offers.length === 0 &&
    edits.every((edit, i) => scores[i] < 0.5 || doubtful.has(edit));
  return { ...comparisonOf(difference, scores), observation: { ...seen, isDoubtful } };
}

/**
 * Compares two versions of a document, as HTML. A document has no adverts or menus, so every edit of its words counts,
 * but for a line that says when it was made. Words that only break into other paragraphs are no edit.
 */
export function compareDocuments(url: string, beforeHtml: string, afterHtml: string): Comparison | undefined {
  if (beforeHtml === afterHtml) return undefined;
  const difference = differenceOf(url, beforeHtml, afterHtml);
  const { before, after, edits, markup } = difference;
  if (edits.length === 0 && markup.length === 0) return undefined;
  const [old, now] = [before, after].map((blocks) => blocks.map(({ text }) => text).join("").replace(/[^\S\t]/g, ""));
  const scores = edits.length ? edits.map((edit) => Number(old !== now && !isNewStamp(edit))) : [0];
  return comparisonOf(difference, scores);
}

/** Whether only the date and time have changed in a line that says when a document was made. */
function isNewStamp({ before, after }: Edit): boolean {
  return [before, after].every((side) => {
    const [date] = side && isStamp(side.block.text) ? findDates(side.block.text, "") : [];
    return date && side!.changed.every(({ at }) => at >= date.start && at < date.start + TIMESTAMP_LENGTH);
  });
}

/** `scores` has the probability that each edit is significant, or one for the markup if there is no edit. */
function comparisonOf(difference: Difference, scores: number[]): Comparison {
  const probability = difference.offers.length ? 1 : Math.max(...scores);
  const significant = probability >= 0.5;
  return {
    kinds: kindsOf(difference, significant),
    significant,
    confidence: significant ? probability : 1 - probability,
    diff: describe(difference, scores),
    summary: summarize(difference, scores),
  };
}

/** Text that only moved is a change of structure, and of content too where its order matters. */
function kindsOf({ edits, markup }: Difference, significant: boolean): Comparison["kinds"] {
  const found = new Set(markup.map(({ aspect }) => ASPECTS[aspect]));
  for (const { moved } of edits) found.add(moved ? "structure" : "content");
  if (significant) found.add("content");
  return KINDS.filter((kind) => found.has(kind));
}
