// Finds a product's name and price, which are short, and often stand apart from its description.
import { type Document, type Element, elementsBetween, outermost } from "./document.ts";
import { Hint } from "./hints.ts";
import { Mark } from "./marks.ts";

const CURRENCY = String.raw`(?:\p{Sc}|EUR|USD|GBP|CHF|kr|zł|Kč|Ft|руб|円|元|원)`;
const PRICE = new RegExp(String.raw`${CURRENCY}\s?\d|\d[.,\-–]*\s?${CURRENCY}(?!\p{Ll})`, "u");
/** In characters: how far from the name a price may stand, and the longest text that states one. */
const BEFORE_NAME = 100;
const AFTER_NAME = 600;
const PRICE_LENGTH = 80;
/** The same, where no class says that it is a price. */
const BARE_PRICE_LENGTH = 24;
const MAX_NAMES = 3;

/** The page's heading and the price next to it, or nothing if it has no price there. */
export function findOffer(document: Document, hints: Uint8Array): Element[] {
  const { notable, text } = document;
  const isShown = (element: Element | undefined): boolean => {
    while (element && hints[element.index] < Hint.Boilerplate) element = element.parent;
    return !element;
  };
  const isPrice = (element: Element): boolean => {
    const { start, end, marks, ownLength } = element;
    if (end - start > PRICE_LENGTH || (!ownLength && !(marks & Mark.price))) return false;
    const words = text.slice(start, end);
    const standsAlone = words.length <= BARE_PRICE_LENGTH && element.parent!.ownLength <= BARE_PRICE_LENGTH;
    return (marks & Mark.price ? /\d/.test(words) : standsAlone && PRICE.test(words)) && isShown(element);
  };
  // A page that has hardly any other price may state it far from the name.
  const marked = outermost(
    notable.filter((element) => element.marks & Mark.price && element.end - element.start <= PRICE_LENGTH),
  );
  const lonePrice = (name: Element): Element | undefined =>
    marked.length <= MAX_NAMES ? marked.find((price) => price.index >= name.after && isPrice(price)) : undefined;
  const isName = ({ name, marks, start, end }: Element): boolean =>
    end > start && (name === "h1" || (name === "h2" && (marks & Mark.productName) !== 0));
  const headings = notable.filter(isName);
  // Many names of products are those of teasers.
  const names = headings.length > MAX_NAMES
    ? headings.filter(({ name }) => name === "h1").slice(0, MAX_NAMES)
    : headings;
  // The site's own name may come first.
  for (const name of names.reverse().filter(isShown)) {
    const near = elementsBetween(document, name.start - BEFORE_NAME, name.end + AFTER_NAME);
    // Before the name, a sum of money is more likely the basket's.
    const price = near.find((element) => element.index >= name.after && isPrice(element)) ??
      near.find((element) => element.marks & Mark.price && isPrice(element)) ?? lonePrice(name);
    // A reduced price stands beside the old one.
    if (price) return [name, price.parent!.end - price.parent!.start <= PRICE_LENGTH ? price.parent! : price];
  }
  return [];
}
