import { decodeHTML } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import type { Document } from "./document.ts";
import { DocumentBuilder } from "./document_builder.ts";
import { interned, NameCache } from "./names.ts";
import { tagNamed } from "./tags.ts";
import { Attributes } from "./attributes.ts";

const tags = new NameCache((name) => tagNamed(interned(name.toLowerCase())));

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
  readonly #attributes: Attributes;
  #firstAttribute = 0;
  #nextAmpersand = -1;

  constructor(private readonly html: string) {
    this.#attributes = new Attributes(html);
    this.builder = new DocumentBuilder(html.length, this.#attributes);
    this.isXhtml = html.startsWith("<?xml");
  }

  onopentagname(start: number, end: number): void {
    this.#tag = tags.at(this.html, start, end);
    this.#firstAttribute = this.#attributes.count;
  }

  onattribname(start: number, end: number): void {
    this.#attributes.addName(start, end);
  }

  onattribdata(start: number, end: number): void {
    this.#attributes.setValue(start, end);
  }

  onopentagend(): void {
    this.builder.startTag(this.#tag, this.#firstAttribute, false);
  }

  onselfclosingtag(): void {
    this.builder.startTag(this.#tag, this.#firstAttribute, this.isXhtml || this.#isForeignTag());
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
