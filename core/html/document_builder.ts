import { type Document, Element, type Span } from "./document.ts";
import { closeAtEndTag, closeBeforeStartTag } from "./implied_ends.ts";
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

/** Builds a document from tags and text, in a simplified form of WHATWG HTML's tree construction (§13.2.6). */
export class DocumentBuilder {
  readonly #elements: Element[];
  readonly #open: OpenElements;
  readonly #text: TextBuffer;
  readonly #forms: Span[] = [];
  readonly #code = new Map<Element, string>();
  /** The standard's form element pointer. */
  #form?: Span;
  /** The open link, and where in the text the last one ended. */
  #link?: Element;
  #linkEnd = -1;
  #title?: Element;
  #titleText = "";
  #lang?: string;

  constructor(htmlLength: number, private readonly attributes: Attributes) {
    this.#elements = [new Element(tagNamed("html"), attributes, 0, undefined, 0, 0)];
    this.#open = new OpenElements(this.#elements[0], (element) => this.#close(element));
    this.#text = new TextBuffer(htmlLength);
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
    if (this.#isHighlighting(tag)) return;
    const open = this.#open;
    const { name, traits } = tag;
    const { attributes } = this;
    if (traits & LEAVES_FOREIGN) { while (open.top.foreign) open.closeFrom(open.top.depth); }
    const { foreign } = open.top;
    if (name === "html") return this.#readLanguage(new Element(tag, attributes, firstAttribute, undefined, 0, 0));
    if (name === "head" || name === "body" || (name === "form" && this.#form)) return;
    if (traits & TABLE_PART && !open.depthOf("table")) return this.#separate(traits);
    if (!foreign) closeBeforeStartTag(open, tag);

    // A template's content is inert: it is parsed only to find where it ends.
    const inert = open.top.inherited & UNRENDERED && open.depthOf("template");
    if (!inert) this.#separate(name === "a" && this.#linkEnd === this.#text.length ? SPACED : traits);
    const element = new Element(
      tag,
      attributes,
      firstAttribute,
      open.top.element,
      this.#elements.length,
      this.#text.length,
    );
    if (!inert) this.#add(element, foreign);
    if (traits & VOID) return;
    open.push(element);
    if (selfClosing) open.closeFrom(open.top.depth);
  }

  endTag(tag: Tag): void {
    if (this.#isHighlighting(tag)) return;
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
    const before = text.length;
    if (element === this.#title) this.#titleText += source.slice(start, end);
    if (element.traits & RAW && element.traits & UNRENDERED) this.#code.set(element, source.slice(start, end));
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
      forms: this.#forms,
      code: this.#code,
      title: this.#titleText,
      lang: this.#lang ?? "",
    };
  }

  /** Syntax-highlighting spans are skipped: they carry no content, and can be most of a page's elements. */
  #isHighlighting({ name }: Tag): boolean {
    const { inherited, foreign } = this.#open.top;
    return name === "span" && (inherited & CODE) !== 0 && !foreign;
  }

  #add(element: Element, foreign: boolean): void {
    const { name, index, start } = element;
    this.#elements.push(element);
    if (name === "a") this.#link = element.attribute("href") === undefined ? undefined : element;
    else if (foreign) return;
    else if (name === "title") this.#title ??= element;
    else if (name === "form") this.#forms.push(this.#form = { index, after: index, start, end: start });
  }

  #close(element: Element): void {
    if (!(this.#open.top.inherited & UNRENDERED)) this.#separate(element.traits);
    this.#endHere(element);
    if (element !== this.#link) return;
    this.#link = undefined;
    this.#linkEnd = element.end;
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

  #readLanguage(html: Element): void {
    this.#lang ??= html.attribute("lang") ?? html.attribute("xml:lang");
  }
}
