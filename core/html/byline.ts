// Where a page states its date and its authors: by its headline, or else at the end of its text.
import { findDates, type FoundDate } from "../text/dates.ts";
import type { ContentRegion } from "./content_region.ts";
import { type Document, type Element, indexAfter } from "./document.ts";
import { headlineOf } from "./headline.ts";
import { Hint } from "./hints.ts";
import { Mark } from "./marks.ts";

/** In characters: how far from the headline, and from the ends of the text, a byline may stand. */
const REACH = { before: 250, after: 700, beforeEnd: 300, afterEnd: 400 };
/** A headline is no further from the text than this. */
const HEADLINE_REACH = 3000;

/** The places in a page's text where a byline may stand. */
export class Byline {
  readonly document: Document;
  /** The two stretches of text to search, which may overlap. */
  readonly ranges: [start: number, end: number][];
  #dates?: FoundDate[];
  readonly #hints: Uint8Array;
  readonly #core: Element;
  readonly #top: number;
  readonly #start: number;
  readonly #end: number;

  /** `characters` are those of the main content. */
  constructor({ document, hints, core }: ContentRegion, characters: Uint8Array) {
    this.document = document;
    this.#hints = hints;
    this.#core = core;
    this.#start = Math.max(0, characters.indexOf(1));
    this.#end = characters.lastIndexOf(1);
    this.#top = headlineOf(document, Math.max(core.start, this.#start))?.end ?? this.#start;
    this.ranges = [
      [
        Math.max(0, this.#top - REACH.before),
        Math.min(Math.max(this.#top, this.#start), this.#top + HEADLINE_REACH) + REACH.after,
      ],
      [Math.max(0, this.#end - REACH.beforeEnd), this.#end + REACH.afterEnd],
    ];
  }

  /** The dates that are written in the ranges. */
  get dates(): FoundDate[] {
    const { text, lang } = this.document;
    return this.#dates ??= this.ranges.flatMap(([from, to]) =>
      findDates(text.slice(from, to), lang).map(({ date, start }) => ({ date, start: from + start }))
    );
  }

  /** How far an offset is from where a byline usually stands, in characters. */
  distanceOf(offset: number): number {
    const fromTop = offset < this.#top ? 2 * (this.#top - offset) : offset - this.#top;
    return Math.min(fromTop, Math.abs(offset - this.#start) + 100, Math.abs(offset - this.#end) + 400);
  }

  /** The innermost element around an offset in the text. */
  elementAt(offset: number): Element {
    let element = this.document.elements[Math.max(0, indexAfter(this.document, offset) - 1)];
    while (element.parent && element.end <= offset) element = element.parent;
    return element;
  }

  /** The element and its ancestors, up to the first that holds the core. Deep markup is cut short. */
  pathOf(element: Element): Element[] {
    const path = [];
    const { index } = this.#core;
    for (; path.length < 20 && (element.index > index || element.after <= index); element = element.parent!) {
      path.push(element);
    }
    return path;
  }

  /** Whether an element tells of something else: a comment, a menu, a caption or another page. */
  isElsewhere(element: Element): boolean {
    const path = this.pathOf(element);
    const isOwnFooter = ({ name, marks }: Element): boolean =>
      (name === "footer" || (marks & (Mark.footer | Mark.comment)) === Mark.footer) &&
      this.distanceOf(element.start) < REACH.afterEnd + 400;
    return path.some((outer) =>
      (this.#hints[outer.index] === Hint.Boilerplate && !isOwnFooter(outer)) || outer.name === "figcaption" ||
      outer.name === "blockquote" || outer.name === "label" || outer.name === "select" ||
      outer.marks & (Mark.teaser | Mark.caption)
    );
  }
}
