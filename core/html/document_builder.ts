import { childrenOf, type Document, Element, type Span } from "./document.ts";
import { closeAtEndTag, closeBeforeStartTag } from "./implied_ends.ts";
import { marksOfAttributes, MAY_NUMBER_LINE } from "./marks.ts";
import { Notation } from "./notation.ts";
import { OpenElements } from "./open_elements.ts";
import {
  BLOCK,
  CELL,
  CODE,
  LEAVES_FOREIGN,
  PREFORMATTED,
  RAW,
  SPACED,
  TABLE_PART,
  type Tag,
  tagNamed,
  UNRENDERED,
  VOID,
} from "./tags.ts";
import { NEWLINE, SPACE, TAB, TextBuffer } from "./text_buffer.ts";
import type { Attributes } from "./attributes.ts";

const META_NAMES = ["name", "property", "itemprop", "http-equiv"];

/** Builds a document from tags and text, in a simplified form of WHATWG HTML's tree construction (§13.2.6). */
export class DocumentBuilder {
  readonly #elements: Element[];
  readonly #open: OpenElements;
  readonly #text: TextBuffer;
  readonly #notation: Notation;
  readonly #outerTags: Element[] = [];
  readonly #forms: Span[] = [];
  readonly #code = new Map<Element, string>();
  readonly #meta = new Map<string, string[]>();
  /** The standard's form element pointer. */
  #form?: Span;
  /** The open link, and where in the text the last one ended. */
  #link?: Element;
  #linkEnd = -1;
  #title?: Element;
  #titleText = "";
  #lang?: string;
  /** Those since the last text in this row. */
  #emptyCells = 0;

  constructor(htmlLength: number, private readonly attributes: Attributes) {
    this.#elements = [new Element(tagNamed("html"), attributes, 0, undefined, 0, 0)];
    this.#open = new OpenElements(this.#elements[0], (element) => this.#close(element));
    this.#text = new TextBuffer(htmlLength);
    this.#notation = new Notation(this.#elements, this.#code, this.#text);
  }

  /** Whether tags are now SVG or MathML. */
  get inForeignContent(): boolean {
    return this.#open.top.foreign;
  }

  /** Whether `&` now starts no character reference. */
  get takesRawText(): boolean {
    return (this.#open.top.element.traits & RAW) !== 0;
  }

  /** The tag's attributes are the newest, from `firstAttribute` on. */
  startTag(tag: Tag, firstAttribute: number, selfClosing: boolean): void {
    if (this.#isHighlighting(tag) && !this.#startsLineNumber(firstAttribute)) return;
    const open = this.#open;
    const { name, traits } = tag;
    const { attributes } = this;
    if (traits & LEAVES_FOREIGN) { while (open.top.foreign) open.closeFrom(open.top.depth); }
    const { foreign } = open.top;
    if (name === "html" || name === "body") {
      return this.#addOuterTag(new Element(tag, attributes, firstAttribute, undefined, 0, 0));
    }
    if (name === "head" || (name === "form" && this.#form)) return;
    if (traits & TABLE_PART && !open.depthOf("table")) return this.#separate(traits);
    if (!foreign) closeBeforeStartTag(open, tag);

    // A template's content is inert: it is parsed only to find where it ends.
    const inert = open.top.inherited & UNRENDERED && open.depthOf("template");
    if (name === "br" && open.top.inherited & PREFORMATTED && !inert) this.#text.addPreformatted("\n", 0, 1);
    if (!inert) this.#separate(name === "a" && this.#linkEnd === this.#text.length ? SPACED : traits);
    if (name === "math") this.#addEmptyCells();
    else if (name === "tr" || name === "pre") this.#emptyCells = 0;
    const element = new Element(
      tag,
      attributes,
      firstAttribute,
      open.top.element,
      this.#elements.length,
      this.#text.length,
    );
    if (!inert) this.#add(element, foreign);
    if (traits & VOID) return this.#close(element);
    open.push(element);
    if (selfClosing) open.closeFrom(open.top.depth);
  }

  endTag(tag: Tag): void {
    if (this.#isHighlighting(tag) && this.#open.top.element.name !== "span") return;
    if (tag.name === "br") return this.startTag(tag, this.attributes.count, false);
    if (tag.name === "form" && !this.#open.depthOf("template")) this.#endForm();
    const link = this.#link;
    closeAtEndTag(this.#open, tag);
    if (tag.name === "p") this.#separate(BLOCK);
    if (tag.name === "a" && link && !this.#open.depthOf("a")) this.#link = undefined;
  }

  text(source: string, start: number, end: number): void {
    const { element, inherited } = this.#open.top;
    const text = this.#text;
    if (this.#emptyCells && !(inherited & UNRENDERED) && source.slice(start, end).trim()) this.#addEmptyCells();
    const before = text.length;
    if (element === this.#title) this.#titleText += source.slice(start, end);
    if (element.traits & RAW && element.traits & UNRENDERED) this.#code.set(element, source.slice(start, end));
    else if (element.name === "annotation") {
      this.#code.set(element, (this.#code.get(element) ?? "") + source.slice(start, end));
    }
    if (inherited & UNRENDERED) return;
    // A line break straight after `<pre>` is only there to lay out the markup.
    if (element.traits & PREFORMATTED && before === element.start && source[start] === "\n") start++;
    if (inherited & PREFORMATTED) text.addPreformatted(source, start, end);
    else text.addFlowing(source, start, end);
    element.ownLength += text.length - before;
    if (this.#link) element.ownLinkLength += text.length - before;
  }

  finish(): Document {
    this.#open.closeFrom(1);
    this.#endForm();
    this.#endHere(this.#elements[0]);
    return {
      text: this.#text.toString(),
      elements: this.#elements,
      notable: [],
      outerTags: this.#outerTags,
      forms: this.#forms,
      code: this.#code,
      meta: this.#meta,
      title: this.#titleText,
      lang: this.#lang ?? "",
    };
  }

  /** Syntax-highlighting spans are skipped: they carry no content, and can be most of a page's elements. */
  #isHighlighting({ name }: Tag): boolean {
    const { inherited, foreign } = this.#open.top;
    return name === "span" && (inherited & CODE) !== 0 && !foreign;
  }

  #startsLineNumber(firstAttribute: number): boolean {
    const text = this.#text;
    const startsLine = text.length === 0 || text.codeAt(text.length - 1) === NEWLINE;
    return startsLine &&
      (marksOfAttributes(this.attributes, firstAttribute, this.attributes.count) & MAY_NUMBER_LINE) > 0;
  }

  #add(element: Element, foreign: boolean): void {
    const { name, index, start } = element;
    this.#elements.push(element);
    if (name === "a") this.#link = element.attribute("href") === undefined ? undefined : element;
    else if (foreign) return;
    else if (name === "title") this.#title ??= element;
    else if (name === "meta") this.#readMeta(element);
    else if (name === "form") this.#forms.push(this.#form = { index, after: index, start, end: start });
  }

  #close(element: Element): void {
    this.#endHere(element);
    if (!(this.#open.top.inherited & UNRENDERED)) this.#layOut(element);
    if (element !== this.#link) return;
    this.#link = undefined;
    this.#linkEnd = element.end;
  }

  /** Finishes the text of an element that has just ended. */
  #layOut(element: Element): void {
    const { name, traits } = element;
    const open = this.#open;
    if (open.top.inherited & CODE) this.#notation.dropLineNumber(element);
    // Only the outermost MathML is read, so that nesting adds no work.
    else if (!(traits & CODE) && !open.top.foreign && !(name === "math" && open.depthOf(name))) {
      if (this.#notation.rewrite(element) && this.#link) element.ownLinkLength = element.ownLength;
    }
    if (traits & CELL && element.start === element.end) this.#emptyCells++;
    if (name === "tr") {
      this.#text.joinCells(childrenOf({ elements: this.#elements }, element));
      this.#emptyCells = 0;
    }
    this.#separate(traits);
    element.end = traits & VOID ? element.end : this.#text.length;
  }

  /** Empty cells hold their places only once something follows them, since many tables only lay out a page. */
  #addEmptyCells(): void {
    for (; this.#emptyCells > 0; this.#emptyCells--) this.#text.addEmptyCell();
  }

  #endForm(): void {
    if (this.#form) this.#endHere(this.#form);
    this.#form = undefined;
  }

  #endHere(span: Span): void {
    span.after = this.#elements.length;
    span.end = this.#text.length;
  }

  #separate(traits: number): void {
    if (traits & BLOCK) this.#text.separate(NEWLINE);
    else if (traits & CELL) this.#text.separate(TAB);
    else if (traits & SPACED) this.#text.separate(SPACE);
  }

  #readMeta(meta: Element): void {
    const content = meta.attribute("content")?.trim();
    if (!content) return;
    for (const name of new Set(META_NAMES.map((attribute) => meta.keyword(attribute)).filter(Boolean))) {
      if (!this.#meta.get(name)?.push(content)) this.#meta.set(name, [content]);
    }
  }

  #addOuterTag(tag: Element): void {
    this.#outerTags.push(tag);
    if (tag.name === "html") this.#lang ??= tag.attribute("lang") ?? tag.attribute("xml:lang");
  }
}
