// Reads microdata (WHATWG HTML §5) into the form that JSON-LD has.
import { LIMITS } from "../limits.ts";
import type { Document, Element } from "./document.ts";
import type { Thing } from "./json_ld.ts";
import { Mark } from "./marks.ts";

const VOCABULARY = /^https?:\/\/(?:www\.)?schema\.org\//i;
/** The attribute that holds an element's value (§5.2.4), where that is not its text. */
const ADDRESSES = new Map([
  ...["a", "area", "link"].map((name) => [name, "href"] as const),
  ...["audio", "embed", "iframe", "img", "source", "track", "video"].map((name) => [name, "src"] as const),
  ["object", "data"],
]);
const VALUES = new Map([["data", "value"], ["meter", "value"], ["time", "datetime"]]);
const MAX_NAMES = 4;

/** The items that are no property of another. Addresses are made absolute if there is a `base`. */
export function microdataOf(document: Document, base?: string): Thing[] {
  const marked = document.notable.filter(({ marks }) => marks & Mark.microdata);
  const page = document.outerTags.findLast((tag) => tag.attribute("itemtype"));
  const reader = new ItemReader(document, base);
  const items: Thing[] = [];
  // An item that another has taken as a property comes after that one, unless `itemref` points back at it.
  for (const element of page ? [page, ...marked] : marked) {
    if (element.attribute("itemtype") && !reader.hasRead(element)) items.push(reader.read(element, []));
  }
  return items;
}

class ItemReader {
  readonly #read = new Set<Element>();
  #byId?: Map<string | undefined, Element>;
  /** Characters and elements. With `itemref` or nested properties, a small page could describe a huge thing. */
  #budget = 4 * LIMITS.schemaCharacters;

  constructor(private readonly document: Document, private readonly base?: string) {}

  hasRead(item: Element): boolean {
    return this.#read.has(item);
  }

  /** `outer` are the items that this one is a property of. */
  read(item: Element, outer: Element[]): Thing {
    this.#read.add(item);
    const path = [...outer, item];
    const values = new Map<string, unknown[]>();
    const add = (name: string, value: unknown): unknown => values.get(name)?.push(value) ?? values.set(name, [value]);
    for (const type of namesIn(item, "itemtype")) add("@type", type);
    if (item.attribute("itemid")) add("@id", item.attribute("itemid"));
    for (const property of this.#propertiesOf(item)) {
      if (isItem(property) && (path.includes(property) || path.length >= LIMITS.schemaDepth / 2)) continue;
      const value = isItem(property) ? this.read(property, path) : this.#valueOf(property);
      // An item under several names would be written out once for each, at every level.
      for (const name of namesIn(property, "itemprop").slice(0, isItem(property) ? 1 : MAX_NAMES)) add(name, value);
    }
    return Object.fromEntries(values.entries().map(([name, all]) => [name, all.length > 1 ? all : all[0]]));
  }

  *#propertiesOf(item: Element): Generator<Element> {
    const { elements } = this.document;
    const referred = namesIn(item, "itemref").flatMap((id) => this.#withId(id) ?? []);
    const inside = { index: item.index + 1, after: item.parent ? item.after : elements.length };
    for (const { index, after } of [inside, ...referred]) {
      for (let i = index; i < after && this.#budget-- > 0; i = isItem(elements[i]) ? elements[i].after : i + 1) {
        if (elements[i].attribute("itemprop")) yield elements[i];
      }
    }
  }

  #withId(id: string): Element | undefined {
    this.#byId ??= new Map(this.document.elements.toReversed().map((element) => [element.attribute("id"), element]));
    return this.#byId.get(id);
  }

  #valueOf(element: Element): string {
    const { name, start, end } = element;
    const href = ADDRESSES.has(name) ? element.url(ADDRESSES.get(name)!) : undefined;
    // The standard reads `content` only on `meta`, but schema.org's own examples put it on any element.
    const value = element.attribute("content") ?? (href && (URL.parse(href, this.base)?.href ?? href)) ??
      (VALUES.has(name) ? element.attribute(VALUES.get(name)!) : undefined) ??
      this.document.text.slice(start, Math.min(end, start + LIMITS.valueCharacters));
    this.#budget -= value.length;
    return value.replace(/\s+/g, " ").trim().toWellFormed();
  }
}

/** Some pages give a type and forget `itemscope`. */
function isItem(element: Element): boolean {
  return (element.attribute("itemscope") ?? element.attribute("itemtype")) !== undefined;
}

function namesIn(element: Element, attribute: string): string[] {
  return element.attribute(attribute)?.match(/\S+/g)?.map((name) => name.replace(VOCABULARY, "")) ?? [];
}
