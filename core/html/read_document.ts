import { decodeHTML } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import type { Document } from "./document.ts";
import { DocumentBuilder } from "./document_builder.ts";
import { NameCache } from "./names.ts";
import { tagNamed } from "./tags.ts";

const NO_ATTRIBUTES: string[] = [];
const tags = new NameCache(tagNamed);
const attributeNames = new NameCache((name) => name);

/** Parses `html` in one pass. Throws a `Refusal` past the nesting limit. */
export function readDocument(html: string): Document {
  const reader = new TokenReader(html);
  // The tokenizer is much faster when it need not look for character references.
  const tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: reader.isXhtml }, reader);
  tokenizer.write(html);
  tokenizer.end();
  return reader.builder.finish();
}

/** Turns the tokenizer's offsets into whole tags and decoded text. */
class TokenReader implements TokenizerCallbacks {
  readonly builder: DocumentBuilder;
  /** In XHTML, `<script/>` is a whole element. In HTML it swallows the rest of the page. */
  readonly isXhtml: boolean;
  #tag = tagNamed("html");
  #attributes = NO_ATTRIBUTES;
  #nextAmpersand = -1;

  constructor(private readonly html: string) {
    this.builder = new DocumentBuilder(html.length);
    this.isXhtml = html.startsWith("<?xml");
  }

  onopentagname(start: number, end: number): void {
    this.#tag = tags.at(this.html, start, end);
    this.#attributes = NO_ATTRIBUTES;
  }

  onattribname(start: number, end: number): void {
    const name = attributeNames.at(this.html, start, end);
    if (this.#attributes === NO_ATTRIBUTES) this.#attributes = [name, ""];
    else this.#attributes.push(name, "");
  }

  onattribdata(start: number, end: number): void {
    this.#attributes[this.#attributes.length - 1] = this.html.slice(start, end);
  }

  onopentagend(): void {
    this.builder.startTag(this.#tag, this.#attributes, false);
  }

  onselfclosingtag(): void {
    this.builder.startTag(this.#tag, this.#attributes, this.isXhtml || this.#isForeignTag());
  }

  onclosetag(start: number, end: number): void {
    this.builder.endTag(tags.at(this.html, start, end));
  }

  ontext(start: number, end: number): void {
    // The tokenizer reports a tag that the end of the input cuts off as text from -1.
    if (start < 0) return;
    const { html, builder } = this;
    if (this.#nextAmpersand < start) this.#nextAmpersand = (html.indexOf("&", start) + 1 || html.length + 1) - 1;
    if (this.#nextAmpersand >= end || builder.takesRawText) return builder.text(html, start, end);
    const decoded = decodeHTML(html.slice(start, end));
    builder.text(decoded, 0, decoded.length);
  }

  isInForeignContext(): boolean {
    return this.builder.inForeignContent;
  }

  #isForeignTag(): boolean {
    return this.builder.inForeignContent || this.#tag.name === "svg" || this.#tag.name === "math";
  }

  onattribend(): void {}
  onattribentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}
}
