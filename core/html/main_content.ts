import { Hint, HintReader } from "./boilerplate.ts";
import type { Document, Element } from "./document.ts";

/** A part of a document: one element, less some of its descendants. */
export class MainContent {
  readonly #included: Uint8Array;
  readonly #omitted: Element[] = [];

  constructor(private readonly document: Document, readonly root: Element, omits: (element: Element) => boolean) {
    const { elements } = document;
    this.#included = new Uint8Array(elements.length);
    for (let i = root.index; i < root.after;) {
      if (i > root.index && omits(elements[i])) {
        this.#omitted.push(elements[i]);
        i = elements[i].after;
      } else this.#included[i++] = 1;
    }
  }

  includes(element: Element): boolean {
    return this.#included[element.index] === 1;
  }

  text(): string {
    const { text } = this.document, parts: string[] = [];
    let from = this.root.start, separator = "";
    for (const { start, end } of [...this.#omitted, { start: this.root.end, end: this.root.end }]) {
      const piece = text.slice(from, start), words = piece.trim();
      if (words) {
        parts.push(separatorFor(separator + piece.slice(0, piece.length - piece.trimStart().length)), words);
        separator = piece.slice(piece.trimEnd().length);
      } else separator += piece;
      separator = separatorFor(separator + text.slice(start, end));
      from = end;
    }
    return parts.slice(1).join("");
  }
}

/** What must stand in place of `gap`, so that the words and lines on either side stay apart. */
function separatorFor(gap: string): string {
  return gap.includes("\n") ? "\n" : gap.includes("\t") ? "\t" : gap.includes(" ") ? " " : "";
}

export function findMainContent(document: Document): MainContent {
  const { elements } = document, reader = new HintReader();
  const hints = elements.map((element) => element.end > element.start ? reader.hintOf(element) : Hint.None);
  const content = new MainContent(document, elements[0], (element) => hints[element.index] > Hint.None);
  return content.text() ? content : new MainContent(document, elements[0], () => false);
}
