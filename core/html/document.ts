import { decodeHTMLAttribute } from "entities/decode";
import type { Tag } from "./tags.ts";
import type { Attributes } from "./attributes.ts";

/** A range of a document: the elements from `index` up to `after`, and the text from `start` up to `end`. */
export interface Span {
  readonly index: number;
  after: number;
  start: number;
  end: number;
}

/** An HTML element: a range of the document's elements and of its text. */
export class Element implements Span {
  readonly name: string;
  traits: number;
  readonly afterAttributes: number;
  after: number;
  end: number;
  /** The length of the text that stands directly in this element, and how much of that is in a link. */
  ownLength = 0;
  ownLinkLength = 0;
  /** Bits of `Mark`. */
  marks = 0;

  constructor(
    tag: Tag,
    /** All attributes of the page. This element's run from `firstAttribute` up to `afterAttributes`. */
    readonly attributes: Attributes,
    readonly firstAttribute: number,
    readonly parent: Element | undefined,
    readonly index: number,
    public start: number,
  ) {
    this.name = tag.name;
    this.traits = tag.traits;
    this.afterAttributes = attributes.count;
    this.after = index + 1;
    this.end = start;
  }

  attribute(name: string): string | undefined {
    const { attributes } = this;
    for (let i = this.firstAttribute; i < this.afterAttributes; i++) {
      if (!attributes.isNamed(i, name)) continue;
      const value = attributes.valueAt(i);
      return value.includes("&") ? decodeHTMLAttribute(value) : value;
    }
  }

  /** The value of an attribute that holds a URL, with its query as a browser would send it. */
  url(name: string): string | undefined {
    const href = this.attribute(name);
    return href && (this.attributes.encodeQuery?.(href) ?? href);
  }

  /** The value of an attribute whose case and surrounding space don't matter; empty if it is absent. */
  keyword(name: string): string {
    return this.attribute(name)?.trim().toLowerCase() ?? "";
  }

  /** Whether an attribute that is a set of words, such as `rel`, has this one. */
  hasWord(name: string, word: string): boolean {
    const words = this.keyword(name);
    return words.includes(word) && words.split(/[\s,]+/).includes(word);
  }
}

/**
 * A parsed page, flattened: elements are ranges of one text and of one list. Reading an element's text or
 * skipping its descendants takes no walk, and nothing recurses however deep the markup is.
 */
export interface Document {
  /** All visible text, one block a line, with tabs between table cells. */
  text: string;
  /** In document order. The first is the root. */
  elements: Element[];
  /** Those with a mark, a formula or a `NOTABLE` tag: a short list, which saves most searches a pass over all. */
  notable: Element[];
  /** The start tags of `html` and `body`, for their attributes. They are not among the elements. */
  outerTags: Element[];
  /** Each reaches to its end tag, which in broken markup comes after the form element has closed. */
  forms: Span[];
  /** The text of each script, style and MathML annotation. */
  code: Map<Element, string>;
  /** The contents of the meta tags, by their lower-case name, property or the like. None is empty. */
  meta: Map<string, string[]>;
  title: string;
  lang: string;
}

/** The index of the first element that starts after an offset in the text, or the number of elements. */
export function indexAfter({ elements }: Document, offset: number): number {
  let [low, high] = [0, elements.length];
  while (low < high) {
    const middle = low + high >> 1;
    if (elements[middle].start <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The elements that start from one offset in the text to another, both included. */
export function elementsBetween(document: Document, from: number, to: number): Element[] {
  return document.elements.slice(indexAfter(document, from - 1), indexAfter(document, to));
}

/** The elements directly inside `parent`. */
export function childrenOf({ elements }: Pick<Document, "elements">, parent: Element): Element[] {
  const children = [];
  for (let i = parent.index + 1; i < parent.after; i = elements[i].after) children.push(elements[i]);
  return children;
}

/** The element before this one in the same parent. */
export function previousSibling({ elements }: Document, { index, parent }: Element): Element | undefined {
  let before = elements[index - 1];
  while (before !== parent && before.parent !== parent) before = before.parent!;
  return before === parent ? undefined : before;
}

/** Whether one of the first `limit` elements inside `outer` passes the test. */
export function someInside(
  { elements }: Document,
  outer: Element,
  test: (element: Element) => boolean,
  limit: number,
): boolean {
  return elements.slice(outer.index + 1, Math.min(outer.after, outer.index + 1 + limit)).some(test);
}

/** Those of some elements, in document order, that lie in none of the others. */
export function outermost(elements: Element[]): Element[] {
  let after = 0;
  return elements.filter((element) => element.index >= after && (after = element.after));
}
