// Names the parts of a page that an edit changes, so that they are known again at the next visit and on other pages.
import { fnvHash } from "../math/fnv.ts";
import { type Block, isContent, lengthOf } from "./blocks.ts";
import type { Difference } from "./difference.ts";
import { type Edit, kindsOfEdit, type Side, sidesOf } from "./edits.ts";
import { PLACES } from "./places.ts";

/** The hashes under which one edit is remembered. */
export interface EditParts {
  /** Of its old and its new text. */
  texts: string[];
  /** Of the parts that it changes as a whole. Empty if it changes what the page is about. */
  parts: string[];
  /** Whether it looks like a counter or a teaser, so that other pages can vouch for it the first time. */
  isTypical: boolean;
}

/** A longer block in which only some words change is prose that someone edits. */
const LINE_LENGTH = 200;
/** A part has changed as a whole if this share of its blocks has. A list that gains an entry has not. */
const WHOLE = 0.5;
/** What changes is the page's substance if it is more than this share of the content. */
const SUBSTANCE = 0.5;

/** The parts of each of these edits, which are the ones that seem significant. */
export function partsOf(edits: Edit[], difference: Difference): EditParts[] {
  const isSubstance = shareOfContent(edits, difference.after) > SUBSTANCE;
  const replacedPaths = pathsReplaced(difference);
  const siblings = Map.groupBy(difference.after, ({ path }) => path).values();
  const ordinals = new Map(siblings.flatMap((blocks) => blocks.map((block, n) => [block, n])));
  const withTeasers = new Set(edits.filter((edit) => sidesOf(edit).some(isTeaser)).map(({ gap }) => gap));
  return edits.map((edit) => {
    const { before, after, gap } = edit;
    const texts = sidesOf(edit).map(({ block }) => hash(block.text));
    const { block } = (after ?? before)!;
    if (isSubstance || block.places & PLACES.title) return { texts, parts: [], isTypical: false };
    if (before && after && wordingOf(before.block) === wordingOf(block)) {
      return { texts, parts: [hash(block.path, wordingOf(block))], isTypical: looksCounted(edit) };
    }
    const parts = isProseEdit(edit) ? [] : [
      ...replacedPaths.has(block.path) ? [hash(block.path)] : [],
      ...before && after ? [hash(block.path, "at", ordinals.get(block)!)] : [],
    ];
    return { texts, parts, isTypical: withTeasers.has(gap) };
  });
}

function hash(...values: (string | number)[]): string {
  return (fnvHash(values.join("\n")) >>> 0).toString(36);
}

/** A line without its numbers, and without the endings of the words that follow them, which tell one from many. */
function wordingOf({ text }: Block): string {
  return text.replace(
    /\p{Nd}+(?:[.,]\p{Nd}+)*((?: \p{L}+){0,2})/gu,
    (_, words) => `0${words.replace(/(?<=\p{L}{3})\p{L}+/gu, "")}`,
  );
}

/** Whether only whole numbers have changed, in a short line. A date or a measure is more likely a fact. */
function looksCounted(edit: Edit): boolean {
  return !kindsOfEdit(edit).some((kind) => kind === "date" || kind === "version" || kind === "money") &&
    sidesOf(edit).every(({ block, changed }) =>
      block.text.length <= LINE_LENGTH && !changed.some(({ text }) => /[.,]\p{Nd}{1,2}$/u.test(text))
    );
}

function isProseEdit(edit: Edit): boolean {
  return sidesOf(edit).some(({ block, changed, tokens }) =>
    block.text.length > LINE_LENGTH && changed.length < WHOLE * tokens.length
  );
}

function isTeaser({ block }: Side): boolean {
  return block.linkShare >= 0.5;
}

/** A product's page is about its offer, however little else it says. */
function shareOfContent(edits: Edit[], blocks: Block[]): number {
  const edited = edits.flatMap(({ after }) => after?.block ?? []);
  const price = blocks.find(({ offer }) => offer === "price");
  if (price && !edited.includes(price)) return 0;
  return lengthOf(edited.filter(isContent)) / (lengthOf(blocks.filter(isContent)) || 1);
}

/** The paths that have both lost and gained most of their blocks. */
function pathsReplaced({ before, after, edits }: Difference): Set<number> {
  const [lost, gained] = (["before", "after"] as const).map((version) => {
    const all = Map.groupBy(version === "before" ? before : after, ({ path }) => path);
    const edited = Map.groupBy(edits.flatMap((edit) => edit[version]?.block ?? []), ({ path }) => path);
    return new Set(edited.keys().filter((path) => edited.get(path)!.length >= WHOLE * all.get(path)!.length));
  });
  return lost.intersection(gained);
}
