// The verdicts that are not left to the net. It reads words, and these edits have few or none.
import { type Block, isContent } from "./blocks.ts";
import { STOCK } from "./cue_words.ts";
import { type Edit, kindsOfEdit, sidesOf } from "./edits.ts";
import { isLasting, type TokenKind, VOLATILE_KINDS } from "./kinds.ts";
import { PLACES } from "./places.ts";

/** The longest line that states a stock level. */
const STOCK_LENGTH = 80;

/** Whether an edit changes only ages, counters, countdowns, clocks and ids. */
export function isPassing(edit: Edit): boolean {
  const kinds = kindsOfEdit(edit);
  return sidesOf(edit).length === 2 && !kinds.some(isLasting) && kinds.some((kind) => VOLATILE_KINDS.has(kind));
}

/** Whether an edit is outside the content, in hidden text or in a menu's link. Extraction takes buttons for hidden. */
export function isOutOfSight(edit: Edit): boolean {
  return sidesOf(edit).every(({ block }) => {
    const { places, controlShare, linkShare } = block;
    const isHidden = places & PLACES.hidden && controlShare === 0;
    return !isContent(block) && (isHidden || places & PLACES.boilerplate && linkShare === 1);
  });
}

/** The edits that are significant whatever the net says, and however often they happen. */
export function certainEdits(edits: Edit[]): Set<Edit> {
  const runs = Map.groupBy(edits.filter(({ moved }) => !moved), ({ gap }) => gap).values();
  return new Set(runs.flatMap((run) => {
    const offers = new Set(run.filter(changesOffer));
    // Where a product has given way to another, its price has not changed.
    const isReplaced = run.some((edit) => !offers.has(edit) && changesName(edit));
    return run.filter((edit) => !isReplaced && offers.has(edit) || changesAction(edit) || changesLayout(edit));
  }));
}

/** Whether a price or a stock level has changed. */
function changesOffer(edit: Edit): boolean {
  const blocks = sidesOf(edit).map(({ block }) => block);
  const lasting = kindsOfEdit(edit).filter(isLasting);
  const isShown = (block: Block): boolean =>
    (isContent(block) || block.offer !== undefined) && !(block.places & (PLACES.promotion | PLACES.hidden));
  if (lasting.length === 0 || !blocks.every(isShown)) return false;
  const isPrice = (kind: TokenKind): boolean => kind === "money" || kind === "number" && blocks[0].offer === "price";
  const isShare = sidesOf(edit).some(({ block, changed }) =>
    changed.some(({ at, text }) => /^ ?%/.test(block.text.slice(at + text.length)))
  );
  if (blocks.length === 2 && lasting.every(isPrice) && !isShare) return true;
  return blocks.some(({ text, isInShop, linkShare }) =>
    isInShop && linkShare === 0 && text.length <= STOCK_LENGTH && STOCK.test(text)
  );
}

function changesName(edit: Edit): boolean {
  return kindsOfEdit(edit).includes("word") &&
    sidesOf(edit).some(({ block }) => block.linkShare > 0 || block.places & PLACES.heading);
}

function changesAction(edit: Edit): boolean {
  // A number on a button is a counter.
  const words = (side: Edit["before"]): string | undefined => side?.block.text.replace(/\P{L}/gu, "").toLowerCase();
  return sidesOf(edit).some(({ block }) => block.isAction) && words(edit.before) !== words(edit.after);
}

/** Whether a line of code has moved to another level, or a row's values to other columns. */
function changesLayout(edit: Edit): boolean {
  const [before, after] = [edit.before?.block, edit.after?.block];
  if (!before || !after || !isContent(before) || !isContent(after)) return false;
  const shared = before.places & after.places;
  if (shared & PLACES.code) return indentOf(before) !== indentOf(after) && before.text.trim() === after.text.trim();
  return (shared & PLACES.table) !== 0 && movesCells(before, after);
}

function indentOf({ text }: Block): number {
  return text.search(/\S/);
}

/** Whether a row has the same values in other columns. A lone value may only have lost a spacer before it. */
function movesCells(before: Block, after: Block): boolean {
  const [old, now] = [before, after].map(({ text }) => text.split("\t").filter(Boolean).sort());
  return old.length > 1 && old.join("\t") === now.join("\t");
}
