import type { Gap } from "./align.ts";
import { type Block, isContent, lengthOf } from "./blocks.ts";
import type { Difference } from "./difference.ts";
import { type Edit, kindsOfEdit, type Side, sidesOf } from "./edits.ts";
import { isLasting, TOKEN_KINDS, VOLATILE_KINDS } from "./kinds.ts";
import type { Aspect } from "./markup.ts";
import { PLACES } from "./places.ts";

/** Values from 0 to 1, by the names that weights.json has for them. One that is absent is 0. */
export type Features = Record<string, number>;

const ASPECTS: Aspect[] = ["link", "element", "image", "style", "class", "script", "form"];
const TECHNICAL_FOOTER =
  /©|\(c\) \d|copyright|rights reserved|generated|rendered|served by|powered by|server time|current time|local time|today is|page load|\b(?:build|revision|session|request|trace|ray|token|nonce|cached?)\b/i;
const VERSION_STAMP = /^(?:\w{1,12} )?(?:version:? |v)\d{1,4}(?:\.\d{1,6}){1,4}$/i;
const SENTENCE_END = /[.!?。]["”')]?$/;
/** How many blocks on either side are an edit's surroundings. */
const NEARBY = 3;

/** One row for each edit, with what is known of the whole page. Where no text changed there is one row, of the page. */
export function featuresOf(difference: Difference): Features[] {
  const page = pageFeatures(difference);
  if (difference.edits.length === 0) return [page];
  const texts = new Set(difference.before.map(({ text }) => text)).intersection(
    new Set(difference.after.map(({ text }) => text)),
  );
  const runs = new Map(
    Array.from(
      Map.groupBy(difference.edits, ({ gap }) => gap),
      ([gap, edits]) => [gap, runFeatures(gap, edits, difference)],
    ),
  );
  return difference.edits.map((edit) => ({
    ...page,
    ...placeFeatures(edit),
    ...runs.get(edit.gap),
    ...tokenFeatures(edit),
    isRepeated: Number(sidesOf(edit).every(({ block }) => texts.has(block.text))),
  }));
}

/** Stops at 1, for `large`, so that a huge page does not take the net beyond what it has seen. */
function scaled(count: number, large: number): number {
  return Math.min(1, Math.log1p(count) / Math.log1p(large));
}

function pageFeatures({ before, after, edits, markup }: Difference): Features {
  const blocks = [...before, ...after];
  const content = blocks.filter(isContent);
  const contentLength = lengthOf(content);
  const linked = content.reduce((sum, { text, linkShare }) => sum + text.length * linkShare, 0);
  return {
    contentEdits: scaled(edits.filter((edit) => sidesOf(edit).some(({ block }) => isContent(block))).length, 200),
    contentLength: scaled(contentLength / 2, 50_000),
    contentShare: contentLength / (lengthOf(blocks) || 1),
    contentLinkShare: linked / (contentLength || 1),
    declaresContent: Number(after.some(({ places }) => places & PLACES.declaredContent)),
    ...Object.fromEntries(
      markup.filter(({ aspect }) => ASPECTS.includes(aspect)).map(({ aspect, share }) => [`${aspect}Change`, share]),
    ),
  };
}

function placeFeatures(edit: Edit): Features {
  const blocks = sidesOf(edit).map(({ block }) => block);
  const { text, position } = blocks.at(-1)!;
  const share = (holds: (block: Block) => unknown): number => blocks.filter(holds).length / blocks.length;
  return {
    ...Object.fromEntries(
      Object.entries(PLACES).map((
        [name, bit],
      ) => [`in_${name}`, share(({ places }) => places & bit)]),
    ),
    isRemoved: Number(!edit.after),
    isAdded: Number(!edit.before),
    isMoved: Number(edit.moved),
    position,
    length: scaled(text.length, 500),
    linkShare: Math.min(...blocks.map(({ linkShare }) => linkShare)),
    controlShare: Math.min(...blocks.map(({ controlShare }) => controlShare)),
    isSentence: share(({ text }) => SENTENCE_END.test(text.slice(-2))),
    isVersionStamp: share(({ text }) => VERSION_STAMP.test(text)),
    isHousekeeping: share(({ text }) => TECHNICAL_FOOTER.test(text)),
  };
}

/** Of a run of edits, and the unchanged blocks around it. */
function runFeatures({ from, to, newFrom, newTo }: Gap, edits: Edit[], { before, after }: Difference): Features {
  const above = after.slice(Math.max(0, newFrom - NEARBY), newFrom);
  const below = after.slice(newTo, newTo + NEARBY);
  const nearby = [...above, ...below];
  const letters = (blocks: Block[]): string => blocks.map(({ text }) => text).join("").replace(/\s/g, "");
  return {
    runLength: scaled(edits.length, 50),
    endsPage: 1 - below.length / NEARBY,
    isReflowed: Number(letters(before.slice(from, to)) === letters(after.slice(newFrom, newTo))),
    contentAbove: above.filter(isContent).length / NEARBY,
    contentBelow: below.filter(isContent).length / NEARBY,
    linksNearby: nearby.reduce((sum, { linkShare }) => sum + linkShare, 0) / (nearby.length || 1),
  };
}

function tokenFeatures(edit: Edit): Features {
  const sides = sidesOf(edit);
  const changed = sides.flatMap((side) => side.changed);
  const stable = kindsOfEdit(edit).filter(isLasting).length;
  // A countdown that gives way to words has ended, which is news.
  const kinds = kindsOfEdit(edit).filter((kind) => kind !== "countdown" || stable === 0 || sides.length === 1);
  const spelling = (side?: Side): string => side?.block.text.replace(/\s/g, "").toLowerCase() ?? "";
  return {
    ...Object.fromEntries(TOKEN_KINDS.map((kind) => [`has_${kind}`, Number(kinds.includes(kind))])),
    changedShare: changed.length / sides.reduce((sum, { tokens }) => sum + tokens.length, 0),
    lastingTokens: scaled(stable, 50),
    onlyPassing: Number(stable === 0 && kinds.some((kind) => VOLATILE_KINDS.has(kind))),
    sameSpelling: Number(spelling(edit.before) === spelling(edit.after)),
  };
}
