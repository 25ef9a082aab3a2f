import { readDocument } from "../../core/html/read_document.ts";
import { type Block, blocksOf } from "./blocks.ts";
import { type Edit, editsBetween } from "./edits.ts";
import { type MarkupChange, markupChanges, markupOf } from "./markup.ts";

/** All that differs between two versions of a page, before it is classified. */
export interface Difference {
  before: Block[];
  after: Block[];
  edits: Edit[];
  markup: MarkupChange[];
}

/** Parses two versions of the page at `url`, and diffs their text and their markup. */
export function differenceOf(url: string, beforeHtml: string, afterHtml: string): Difference {
  const old = readDocument(beforeHtml);
  const now = readDocument(afterHtml);
  const before = blocksOf(old);
  const after = blocksOf(now);
  const markup = markupChanges(markupOf(old, url), markupOf(now, url));
  return { before, after, edits: editsBetween(before, after), markup };
}
