// Names the parts of a page that an edit changes, so that they are known again at the next visit and on other pages.
import { fnvHash } from "../math/fnv.ts";
import { type Block, isContent, isIndex, lengthOf } from "./blocks.ts";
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
/** A page on which this many linked headlines stay is a front page. */
const HEADLINES = 3;

/** The parts of each of these edits, which are the ones that seem significant. */
export function partsOf(edits: Edit[], difference: Difference): EditParts[] {
  const { isSubstance, linksMatter } = roleOf(edits.filter((edit) => !keepsItsLink(edit)), difference.after);
  const replacedPaths = pathsReplaced(difference);
  const siblings = Map.groupBy(difference.after, ({ path }) => path).values();
  const ordinals = new Map(siblings.flatMap((blocks) => blocks.map((block, n) => [block, n])));
  const withTeasers = new Set(
    edits.filter((edit) => !keepsItsLink(edit) && sidesOf(edit).some(isTeaser)).map(({ gap }) => gap),
  );

  function partsOfEdit(edit: Edit): Omit<EditParts, "texts"> | undefined {
    const { before, after, gap } = edit;
    const { block } = (after ?? before)!;
    if (isSubstance && !keepsItsLink(edit) || block.places & PLACES.title) return undefined;
    if (before && after && wordingOf(before.block) === wordingOf(block)) {
      // A line's countdown must not cover for its discount.
      const wording = hash(block.path, wordingOf(block), Number(kindsOfEdit(edit).includes("money")));
      const columns = block.places & PLACES.table ? [hash(block.path, "columns", columnsOf(after))] : [];
      return { parts: [wording, ...columns], isTypical: looksCounted(edit) };
    }
    if (isProseEdit(edit) || linksMatter && withTeasers.has(gap)) return undefined;
    const parts = [
      ...replacedPaths.has(block.path) && !keepsItsLink(edit) ? [hash(block.path)] : [],
      ...before && after ? [hash(block.path, "at", ordinals.get(block)!, Number(keepsItsLink(edit)))] : [],
    ];
    return { parts, isTypical: withTeasers.has(gap) };
  }
  return edits.map((edit) => (
    { texts: sidesOf(edit).map(({ block }) => hash(block.text)), parts: [], isTypical: false, ...partsOfEdit(edit) }
  ));
}

function hash(...values: (string | number)[]): string {
  return (fnvHash(values.join("\n")) >>> 0).toString(36);
}

/** A line without its numbers and short units, and without the endings of the words that follow them, which tell one from many. */
function wordingOf({ text }: Block): string {
  return text.replace(
    /\p{Nd}+(?:[.,]\p{Nd}+)*\p{L}{0,3}((?: \p{L}+){0,2})/gu,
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

/** Whether it is an entry of a list in which only numbers and their units have changed, such as a thread's age. */
function keepsItsLink({ before, after }: Edit): boolean {
  return before !== undefined && after !== undefined && after.block.linkShare > 0 &&
    wordingOf(before.block) === wordingOf(after.block) &&
    before.block.text.split("\t")[0] === after.block.text.split("\t")[0];
}

function columnsOf({ block, changed }: Side): string {
  return [...new Set(changed.map(({ at }) => block.text.slice(0, at).split("\t").length))].join();
}

/**
 * Whether the edits are most of the content, and whether the page is there for its links. A product's page is about its
 * offer, however little else it says.
 */
function roleOf(edits: Edit[], blocks: Block[]): { isSubstance: boolean; linksMatter: boolean } {
  const edited = new Set(edits.flatMap(({ after }) => after?.block ?? []));
  const price = blocks.find(({ offer }) => offer === "price");
  if (price && !edited.has(price)) return { isSubstance: false, linksMatter: false };
  const content = blocks.filter(isContent);
  const isSubstance = lengthOf(content.filter((block) => edited.has(block))) > SUBSTANCE * lengthOf(content);
  const headlines = content.filter((block) =>
    !edited.has(block) && block.linkShare >= 0.5 && block.places & PLACES.heading
  );
  return { isSubstance, linksMatter: isIndex(blocks) || headlines.length >= HEADLINES };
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
