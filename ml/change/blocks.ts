import type { Document, Element } from "../../core/html/document.ts";
import { Hint, hintsOf } from "../../core/html/hints.ts";
import { findMainContent } from "../../core/html/main_content.ts";
import { HEADING, PREFORMATTED, TABLE_PART } from "../../core/html/tags.ts";

/** What a block lies in, as bits. */
export const PLACES = {
  title: 1 << 0,
  /** What extraction takes for the main content. */
  content: 1 << 1,
  /** The element around that content, with the parts that extraction left out. */
  contentRoot: 1 << 2,
  /** `main` or `article`. */
  declaredContent: 1 << 3,
  doubtful: 1 << 4,
  furniture: 1 << 5,
  hidden: 1 << 6,
  aside: 1 << 7,
  /** Named as an advert, a teaser for other pages or a consent notice. */
  promotion: 1 << 8,
  heading: 1 << 9,
  item: 1 << 10,
  table: 1 << 11,
  code: 1 << 12,
} as const;

/** One line of a page as a reader sees it: a paragraph, a heading, an item or a row. */
export interface Block {
  text: string;
  places: number;
  /** How much of the text is in links, and how far down the page it starts, from 0 to 1. */
  linkShare: number;
  position: number;
}

const PLACE_BY_HINT = [PLACES.declaredContent, 0, PLACES.doubtful, PLACES.furniture, PLACES.hidden];
const PLACE_BY_TAG = new Map<string, number>([
  ["article", PLACES.declaredContent],
  ["aside", PLACES.aside],
  ["li", PLACES.item],
  ["dd", PLACES.item],
  ["dt", PLACES.item],
]);
const PROMOTION =
  /(?<![a-z])(?:ads?(?![a-z])|ad(?:vert|sby|slot|unit|box)|sponsor|promo|related|recommend|trending|popular|cookie|consent)/i;
/** A name on an element that holds more than this share of the text is a name for the layout. */
const WRAPPER_SHARE = 0.7;
const INVISIBLE = /[\u200b\u2060\ufeff]/g;

/** The title and every line of text, in order. */
export function blocksOf(document: Document): Block[] {
  const { text, elements } = document, places = placesOf(document), inLink = linkMask(document);
  const title = tidy(document.title);
  const blocks: Block[] = title ? [{ text: title, places: PLACES.title, linkShare: 0, position: 0 }] : [];
  let owner = elements[0], next = 1;
  for (const { 0: line, index: start } of text.matchAll(/\S(?:.*\S)?/g)) {
    const end = start + line.length, words = tidy(line);
    while (elements[next]?.start <= start) owner = elements[next++];
    while (owner.end < end) owner = owner.parent!;
    let linked = 0;
    for (let i = start; i < end; i++) linked += inLink[i];
    const measures = { linkShare: linked / line.length, position: start / text.length };
    if (words) blocks.push({ text: words, places: places[owner.index], ...measures });
  }
  return blocks;
}

function tidy(line: string): string {
  return line.replace(INVISIBLE, "").replace(/\s{2,}|[^\S ]/g, (gap) => gap.includes("\t") ? "\t" : " ").trim();
}

/** The places of each element, by index. */
function placesOf(document: Document): Uint16Array {
  const { elements, text } = document, hints = hintsOf(document), content = findMainContent(document, hints);
  const places = new Uint16Array(elements.length);
  for (const element of elements) {
    const { index, parent, start, end } = element;
    if (start === end) continue;
    const isWrapper = end - start > WRAPPER_SHARE * text.length && hints[index] !== Hint.Main;
    places[index] = (parent ? places[parent.index] & ~PLACES.content : 0) | placeByTag(element) |
      (isWrapper ? 0 : PLACE_BY_HINT[hints[index]] | placeByName(element)) |
      (element === content.root ? PLACES.contentRoot : 0) | (content.includes(element) ? PLACES.content : 0);
  }
  return places;
}

function placeByTag({ name, traits }: Element): number {
  if (traits & HEADING) return PLACES.heading;
  if (traits & TABLE_PART) return PLACES.table;
  return traits & PREFORMATTED ? PLACES.code : PLACE_BY_TAG.get(name) ?? 0;
}

/** An id is left out where it may be made from a heading, as `cookie-policy` is. */
function placeByName(element: Element): number {
  const id = element.name === "section" || element.traits & HEADING ? "" : element.attribute("id") ?? "";
  return PROMOTION.test(element.attribute("class") ?? "") || PROMOTION.test(id) ? PLACES.promotion : 0;
}

function linkMask({ text, elements }: Document): Uint8Array {
  const mask = new Uint8Array(text.length);
  let covered = 0;
  for (const element of elements) {
    if (element.name !== "a" || element.attribute("href") === undefined) continue;
    mask.fill(1, Math.max(element.start, covered), element.end);
    covered = Math.max(covered, element.end);
  }
  return mask;
}
