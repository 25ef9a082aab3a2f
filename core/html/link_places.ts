// Where a link stands in its page: in running text, in a list or in navigation, and under which labels.
import type { Document, Element } from "./document.ts";
import { excerpt, lastWords } from "./excerpts.ts";
import { Hint } from "./hints.ts";
import type { Link } from "./page.ts";
import { HEADING } from "./tags.ts";

const LISTS = new Set(["ul", "ol", "dl", "table", "menu"]);
/** A longer line before a list is a paragraph, and no label. */
const LABEL_LENGTH = 100;
const MAX_LABELS = 3;
/** A link still starts its line after this many characters, such as a section's number. */
const ITEM_PREFIX = 8;

type LinkGroup = Pick<Link, "list" | "labels">;

/** Finds the place of each link in one document. */
export class LinkPlaces {
  /** For each element, the indexes of the list around it and of the heading before it, or 0. */
  readonly #lists: Int32Array;
  readonly #headings: Int32Array;
  readonly #isBoilerplate: Uint8Array;
  readonly #groups = new Map<number, LinkGroup>();

  constructor(private readonly document: Document, hints: Uint8Array) {
    const { elements } = document;
    this.#lists = new Int32Array(elements.length);
    this.#headings = new Int32Array(elements.length);
    this.#isBoilerplate = new Uint8Array(elements.length);
    for (let i = 1, heading = 0; i < elements.length; i++) {
      const parent = elements[i].parent!;
      this.#lists[i] = LISTS.has(parent.name) ? parent.index : this.#lists[parent.index];
      this.#isBoilerplate[i] = this.#isBoilerplate[parent.index] | Number(hints[i] >= Hint.Doubtful);
      // A link inside a heading belongs to the heading before that one.
      if (heading && i >= elements[heading].after) this.#headings[i] = heading;
      else this.#headings[i] = this.#headings[heading];
      if (elements[i].traits & HEADING && !this.#isBoilerplate[i]) heading = i;
    }
  }

  of(link: Element, inContent: boolean): Pick<Link, "place" | "list" | "labels"> {
    if (!inContent && this.#isBoilerplate[link.index]) return { place: "navigation" };
    const list = this.#lists[link.index];
    const heading = this.#headings[link.index];
    const key = list * this.#lists.length + heading;
    let group = this.#groups.get(key);
    if (!group) this.#groups.set(key, group = { list: this.#groups.size, labels: this.#labelsOf(list, heading) });
    return { place: this.#startsLine(link) ? "item" : "text", ...group };
  }

  #startsLine({ start }: Element): boolean {
    const { text } = this.document;
    for (let i = start; i >= start - ITEM_PREFIX - 1; i--) {
      if (i < 0 || text[i] === "\n" || text[i] === "\t") return true;
    }
    return false;
  }

  /** The line before each enclosing list, innermost first, and then the heading. */
  #labelsOf(list: number, heading: number): string {
    const { elements, text } = this.document;
    const labels = new Set<string>();
    for (; list && labels.size < MAX_LABELS; list = this.#lists[list]) {
      const line = lineBefore(text, elements[list].start);
      if (line) labels.add(line);
    }
    const { start, end } = elements[heading];
    if (heading) labels.add(excerpt(text.slice(start, Math.min(end, start + 2 * LABEL_LENGTH)), LABEL_LENGTH));
    return [...labels].filter(Boolean).join("\n");
  }
}

/** Empty if the line is too long to be a label. */
function lineBefore(text: string, end: number): string {
  const before = text.slice(Math.max(0, end - LABEL_LENGTH - 2), end).trimEnd();
  const lineStart = before.lastIndexOf("\n") + 1;
  if (!lineStart && end > LABEL_LENGTH + 2) return "";
  return lastWords(before.slice(lineStart), before.length - lineStart, LABEL_LENGTH);
}
