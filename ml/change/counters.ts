// Finds the numbers that a page's markup shows to be counters, where their own line does not say so.
import { childrenOf, type Document, type Element, previousSibling } from "../../core/html/document.ts";
import { CELL } from "../../core/html/tags.ts";
import { COUNTED, STOCK } from "./cue_words.ts";

/** Classes and ids are mostly English, whatever the language of the page. */
const COUNTER_NAME =
  /(?<![a-z])(?:views|viewers?|visitors?|counter|hits|likes|votes|ratings?|replies|applicants|followers|watchers|online|countdown|timer|clock|age|relative-date|time[-_]?(?:ago|left)|(?:view|review|comment|reply|like|vote|share|sold|read)s?[-_]?count)(?![a-z])/i;
const OTHER_NAME = /stock|price|avail|qty|quantity|inventory/i;
const LABEL = new RegExp(String.raw`^\s*${COUNTED}:?\s*$`, "iv");
const BARE_NUMBER = /^\s*\p{Nd}[\p{Nd}., ]*[kKmM]?\s*$/u;
/** The most text that a counter holds, with its label. */
const COUNTER_LENGTH = 90;
const LABEL_LENGTH = 30;

/** The elements whose numbers are counters: by their name, by a label beside them, or by the head of their column. */
export function countersOf(document: Document): Element[] {
  const textOf = (element: Element | undefined): string =>
    element && element.end - element.start <= COUNTER_LENGTH ? document.text.slice(element.start, element.end) : "";
  const isLabel = (element: Element | undefined): boolean =>
    element !== undefined && element.end - element.start <= LABEL_LENGTH && LABEL.test(textOf(element));
  const named = document.elements.filter((element) => {
    const text = textOf(element);
    if (!/\p{Nd}/u.test(text)) return false;
    const names = `${element.attribute("class") ?? ""} ${element.attribute("id") ?? ""}`;
    if (COUNTER_NAME.test(names)) return !OTHER_NAME.test(names) && !STOCK.test(text);
    return element.traits & CELL ? false : BARE_NUMBER.test(text) && isLabel(labelOf(document, element));
  });
  return [...named, ...cellsUnder(document, isLabel).filter((cell) => BARE_NUMBER.test(textOf(cell)))];
}

/** A term before its definition, or the other one of two elements. */
function labelOf(document: Document, element: Element): Element | undefined {
  const { parent } = element;
  if (!parent) return undefined;
  const [before, after] = [previousSibling(document, element), document.elements[element.after]];
  if (before) return element.name === "dd" || element.after === parent.after ? before : undefined;
  return after?.parent === parent && after.after === parent.after ? after : undefined;
}

/** The cells of the columns whose first cell passes the test. */
function cellsUnder(document: Document, isHead: (cell: Element) => boolean): Element[] {
  const rows = document.elements.filter(({ name }) => name === "tr");
  const tableOf = ({ parent }: Element): Element => parent!.name === "table" ? parent! : parent!.parent ?? parent!;
  return [...Map.groupBy(rows, tableOf).values()].flatMap(([head, ...body]) => {
    const areCounted = columnsOf(document, head).map(isHead);
    if (!areCounted.includes(true)) return [];
    return body.flatMap((row) => columnsOf(document, row).filter((_, column) => areCounted[column]));
  });
}

function columnsOf(document: Document, row: Element): Element[] {
  return childrenOf(document, row).flatMap((cell) =>
    Array(Math.min(Math.max(parseInt(cell.keyword("colspan")) || 1, 1), 20)).fill(cell)
  );
}
