import type { ContentRegion } from "../../core/html/content_region.ts";
import { type Document, type Element, previousSibling } from "../../core/html/document.ts";
import { Hint } from "../../core/html/hints.ts";
import { BLOCK, HEADING, PREFORMATTED, TABLE_PART } from "../../core/html/tags.ts";
import { TEASERS } from "./cue_words.ts";

/** What a block lies in, as bits. */
export const PLACES = {
  title: 1 << 0,
  /** What extraction takes for the main content. */
  content: 1 << 1,
  /** The element around that content, with the parts that extraction left out. */
  contentRoot: 1 << 2,
  /** `main` or `article`. */
  declaredContent: 1 << 3,
  /** Named like boilerplate, but may be content. */
  uncertain: 1 << 4,
  boilerplate: 1 << 5,
  hidden: 1 << 6,
  aside: 1 << 7,
  /** Named as an advert, a teaser for other pages or a consent notice. */
  promotion: 1 << 8,
  heading: 1 << 9,
  item: 1 << 10,
  table: 1 << 11,
  code: 1 << 12,
  /** Named as a counter, a clock or a note for the site's developers. */
  counter: 1 << 13,
  /** Named as a price, a stock level or a warning. */
  notice: 1 << 14,
  /** The options of a `select`. */
  choice: 1 << 15,
} as const;

const PLACE_BY_HINT = [PLACES.declaredContent, 0, PLACES.uncertain, PLACES.boilerplate, PLACES.hidden];
const PLACE_BY_TAG = new Map<string, number>([
  ["article", PLACES.declaredContent],
  ["aside", PLACES.aside],
  ["li", PLACES.item],
  ["dd", PLACES.item],
  ["dt", PLACES.item],
  ["select", PLACES.choice],
]);
const PLACE_BY_NAME = Object.entries({
  promotion:
    "ads?(?![a-z])|ad(?:vert|sby|slot|unit|box)|sponsor|promo|related|recommend|trending|popular|cookie|consent",
  counter: "views|view-?count|visitor|counter|hits|likes|time-?ago|clock|ticker|debug|render-?time",
  notice: "price|stock|availability|alert|warning",
}).map(([place, names]) => ({
  place: PLACES[place as keyof typeof PLACES],
  name: new RegExp(`(?<![a-z])(?:${names})`, "i"),
}));
/** A label, and then the rest of its line or else up to two lines under it. */
const LABELLED_ADVERT =
  /^(?:ad|advert(?:isement)?|sponsored|promoted|anzeige|werbung|publicité|publicidad)(?: ?[:·|–—].*|(?:\n.*){0,2})$/i;
/** The most text that an advert holds. */
const ADVERT_LENGTH = 300;
/** The same for a box of teasers, and for its heading. */
const TEASERS_LENGTH = 3000;
const HEADING_LENGTH = 70;

/** The places of each element, by index. */
export function placesOf({ document, hints, root, selection: content }: ContentRegion): Uint16Array {
  const { elements, text } = document;
  const places = new Uint16Array(elements.length);
  for (const element of elements) {
    const { index, parent, start, end } = element;
    if (start === end) continue;
    let place = (parent ? places[parent.index] & ~PLACES.content : 0) | placeByTag(element);
    if (content.includes(element)) place |= PLACES.content;
    if (element === root) place |= PLACES.contentRoot;
    // A name such as `has-ads` on what wraps the content tells of the layout, and a name in code tells of its syntax.
    const wrapsContent = index <= root.index && root.index < element.after;
    if (hints[index] === Hint.Main || !wrapsContent || end - start <= ADVERT_LENGTH) {
      place |= PLACE_BY_HINT[hints[index]];
      if (!(place & PLACES.code) && hints[index] !== Hint.Main) place |= placeByName(element);
    }
    if (!wrapsContent && (isLabelledAdvert(element, text) || isUnderTeasersHeading(element, document))) {
      place |= PLACES.promotion;
    }
    places[index] = place;
  }
  return places;
}

function isLabelledAdvert({ traits, start, end }: Element, text: string): boolean {
  return (traits & BLOCK) !== 0 && end - start <= ADVERT_LENGTH && LABELLED_ADVERT.test(text.slice(start, end).trim());
}

/** Whether an element starts with a heading such as "Customers also bought", or follows one. */
function isUnderTeasersHeading(element: Element, document: Document): boolean {
  const { traits, start, end, index, after } = element;
  if (!(traits & BLOCK) || after === index + 1 || end - start > TEASERS_LENGTH) return false;
  const first = document.elements[index + 1];
  return [first.after < after && first, previousSibling(document, element)].some((heading) =>
    heading && heading.traits & HEADING && heading.name !== "h1" && heading.end - heading.start <= HEADING_LENGTH &&
    TEASERS.test(document.text.slice(heading.start, heading.end))
  );
}

function placeByTag({ name, traits }: Element): number {
  if (traits & HEADING) return PLACES.heading;
  if (traits & TABLE_PART) return PLACES.table;
  return traits & PREFORMATTED ? PLACES.code : PLACE_BY_TAG.get(name) ?? 0;
}

/** An id is left out where it may be made from a heading, as `cookie-policy` is. */
function placeByName(element: Element): number {
  const id = element.name === "section" || element.traits & HEADING ? "" : element.attribute("id") ?? "";
  const names = `${element.attribute("class") ?? ""} ${id}`;
  return PLACE_BY_NAME.reduce((places, { place, name }) => name.test(names) ? places | place : places, 0);
}
