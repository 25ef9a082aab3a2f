import { readDocument } from "../../core/html/read_document.ts";
import { type Block, blocksOf } from "./blocks.ts";
import { type Edit, editsBetween } from "./edits.ts";
import { type MarkupChange, markupChanges, markupOf } from "./markup.ts";
import { offerChanges, type ValueChange } from "./offers.ts";
import { PLACES } from "./places.ts";

/** All that differs between two versions of a page, before it is classified. */
export interface Difference {
  before: Block[];
  after: Block[];
  edits: Edit[];
  markup: MarkupChange[];
  offers: ValueChange[];
}

/**
 * Parses two versions of the page at `url`, and diffs their text, their markup and the offers that they declare.
 * `isChosen` says that the body is the part that the user chose, and that nothing else counts.
 */
export function differenceOf(
  url: string,
  beforeHtml: string,
  afterHtml: string,
  isChosen: boolean = false,
): Difference {
  const old = readDocument(beforeHtml);
  const now = readDocument(afterHtml);
  const [before, after] = [old, now].map(blocksOf).map((blocks) => isChosen ? asContent(blocks) : blocks);
  const markup = markupChanges(markupOf(old, url), markupOf(now, url));
  return { before, after, edits: editsBetween(before, after), markup, offers: isChosen ? [] : offerChanges(old, now) };
}

function asContent(blocks: Block[]): Block[] {
  return blocks.filter(({ places }) => !(places & PLACES.title))
    .map((block) => ({ ...block, places: block.places | PLACES.content }));
}
