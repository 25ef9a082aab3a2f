// The verdicts that are not left to the net. It reads words, and these edits have few or none.
import { DISABLED } from "./actions.ts";
import { type Block, isContent } from "./blocks.ts";
import { STOCK } from "./cue_words.ts";
import { type Edit, kindsOfEdit, sidesOf } from "./edits.ts";
import { isLasting, type TokenKind, VOLATILE_KINDS } from "./kinds.ts";
import { PLACES } from "./places.ts";

/** The longest line that states a stock level. */
const STOCK_LENGTH = 80;
const LONG_PAGE_BLOCKS = 20;

/** Whether an edit changes only ages, counters, countdowns, clocks and ids. */
export function isPassing(edit: Edit): boolean {
  const kinds = kindsOfEdit(edit);
  return sidesOf(edit).length === 2 && !kinds.some(isLasting) && kinds.some((kind) => VOLATILE_KINDS.has(kind));
}

/** Whether an edit is outside the content, in hidden text or in a menu. */
export function isOutOfSight(edit: Edit): boolean {
  return sidesOf(edit).every(({ block }) => {
    const { places, controlShare, linkShare, text } = block;
    const isInMenu = (places & PLACES.boilerplate) !== 0;
    // Extraction takes every control for hidden, but a button amid the content is read.
    const isButton = controlShare === 1 && text.length <= STOCK_LENGTH && places & PLACES.contentRoot &&
      !(places & PLACES.choice) && !isInMenu;
    return !isContent(block) && (places & PLACES.hidden && !isButton || isInMenu && linkShare === 1);
  });
}

/** Whether an edit only renumbers a version at the very end of a long page, which is that of the site's software. */
export function isBuildNumber(edit: Edit, after: Block[]): boolean {
  return edit.before !== undefined && edit.after?.block === after.at(-1) && after.length >= LONG_PAGE_BLOCKS &&
    kindsOfEdit(edit).every((kind) => kind === "version");
}

/** The edits that are significant whatever the net says, and however often they happen. */
export function certainEdits(edits: Edit[]): Set<Edit> {
  const runs = Map.groupBy(edits.filter(({ moved }) => !moved), ({ gap }) => gap).values();
  return new Set(runs.flatMap((run) => {
    const offers = new Set(run.filter(changesOffer));
    // Where a product has given way to another, its price has not changed.
    const isReplaced = run.some((edit) => !offers.has(edit) && changesName(edit));
    return run.filter((edit) => !isReplaced && offers.has(edit) || switchesAction(edit) || changesLayout(edit));
  }));
}

/** Whether a price or a stock level has changed. */
function changesOffer(edit: Edit): boolean {
  const blocks = sidesOf(edit).map(({ block }) => block);
  const lasting = kindsOfEdit(edit).filter(isLasting);
  const isShown = (block: Block): boolean =>
    (isContent(block) || block.offer !== undefined) && !(block.places & PLACES.promotion) &&
    (!(block.places & PLACES.hidden) || block.controlShare > 0);
  if (lasting.length === 0 || !blocks.every(isShown)) return false;
  const isPrice = (kind: TokenKind): boolean => kind === "money" || kind === "number" && blocks[0].offer === "price";
  const isShare = sidesOf(edit).some(({ block, changed }) =>
    changed.some(({ at, text }) => /^ ?%/.test(block.text.slice(at + text.length)))
  );
  if (blocks.length === 2 && lasting.every(isPrice) && !isShare) return true;
  return blocks.some(({ text, isInShop, linkShare, controlShare }) =>
    isInShop && linkShare === 0 && (text.length <= STOCK_LENGTH || controlShare > 0) && STOCK.test(text)
  );
}

function changesName(edit: Edit): boolean {
  return kindsOfEdit(edit).includes("word") &&
    sidesOf(edit).some(({ block }) => block.linkShare > 0 || block.places & PLACES.heading);
}

/** Whether a link with other words stands where an index has its entries. The net has seen too many menus to be sure. */
export function isNewEntry({ after, moved }: Edit): boolean {
  if (!after || moved || after.block.linkShare < 0.5 || !after.kinds.includes("word")) return false;
  const { places } = after.block;
  const elsewhere = PLACES.uncertain | PLACES.boilerplate | PLACES.hidden | PLACES.aside | PLACES.promotion;
  return (places & (PLACES.content | PLACES.declaredContent)) !== 0 && !(places & elsewhere);
}

/** Whether a button for ordering has other words. A number on a button is a counter. */
export function rewordsAction(edit: Edit): boolean {
  const words = (side: Edit["before"]): string | undefined => side?.block.text.replace(/\P{L}/gu, "").toLowerCase();
  return !edit.moved && sidesOf(edit).some(({ block }) => block.isAction) && words(edit.before) !== words(edit.after);
}

/** Whether such a button has come or gone, or been switched on or off. */
function switchesAction(edit: Edit): boolean {
  const texts = sidesOf(edit).map(({ block }) => block.text);
  return rewordsAction(edit) &&
    (texts.length === 1 || texts.some((text) => text.endsWith(DISABLED) || STOCK.test(text)));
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
