import type { Document, Element } from "./document.ts";

/** A part of a document: one element, less some of its descendants. */
export class Selection {
  /** One block a line. */
  readonly text: string;
  readonly #included: Uint8Array;

  constructor({ elements, text }: Document, readonly root: Element, omits: (element: Element) => boolean) {
    const omitted = [];
    this.#included = new Uint8Array(elements.length);
    for (let i = root.index; i < root.after;) {
      if (i > root.index && omits(elements[i])) {
        omitted.push(elements[i]);
        i = elements[i].after;
      } else this.#included[i++] = 1;
    }
    this.text = textWithout(text, root, omitted);
  }

  includes(element: Element): boolean {
    return this.#included[element.index] === 1;
  }
}

function textWithout(text: string, root: Element, omitted: Element[]): string {
  const parts: string[] = [];
  let from = root.start;
  let gap = "";
  for (const { start, end } of [...omitted, { start: root.end, end: root.end }]) {
    const piece = text.slice(from, start);
    const words = piece.trim();
    if (words) {
      parts.push(separatorFor(gap + piece.slice(0, piece.length - piece.trimStart().length)), words);
      gap = "";
    }
    gap = separatorFor(gap + text.slice(from + piece.trimEnd().length, end));
    from = end;
  }
  return parts.slice(1).join("");
}

/** What must stand in place of `gap`, so that the words and lines on either side stay apart. */
function separatorFor(gap: string): string {
  return gap.includes("\n") ? "\n" : gap.includes("\t") ? "\t" : gap.includes(" ") ? " " : "";
}
