// The fragment that takes a browser to a heading.
import type { Document, Element } from "./document.ts";

/** How many elements before a heading, and how many in it, may name it. */
const REACH = 16;

/** Finds headings' anchors. Each is an `id`, or the `name` of an `a`, that the page has at that place. */
export class Anchors {
  /** What each name leads to (WHATWG HTML §7.4.6.4): the first element with that id, or else the first such `a`. */
  #targets?: Map<string, Element>;

  constructor(private readonly document: Document, private readonly contentRoot: Element) {}

  /** The heading's own id, or else the name that its permalink uses, or else the nearest name. */
  of(heading: Element): string | undefined {
    const [own] = this.#namesOf(heading);
    if (own) return own;
    // Some sites put the permalink after the heading, in a wrapper around both.
    const { parent } = heading;
    const isWrapped = parent && parent !== this.contentRoot && this.#isBlank(parent.start, heading.start) &&
      this.#isBlank(heading.end, parent.end);
    const after = Math.min((isWrapped ? parent : heading).after, heading.index + 1 + REACH);
    const inside = this.document.elements.slice(heading.index + 1, after);
    const opening = inside.filter(({ start }) => this.#isBlank(heading.start, start));
    const names = [...opening, ...this.#before(heading), ...inside].flatMap((element) => this.#namesOf(element));
    const links = inside.map((element) => element.attribute("href"));
    return names.find((name) => links.includes(`#${name}`)) ?? names[0];
  }

  /** The sections that start with the heading, and the empty markers before it, nearest first. */
  #before(heading: Element): Element[] {
    const { contentRoot } = this;
    return this.document.elements.slice(Math.max(heading.index - REACH, 0), heading.index).reverse()
      .filter(({ name, index, after, start }) => {
        if (!this.#isBlank(start, heading.start)) return false;
        if (after <= heading.index) return name === "a" || name === "span";
        const holdsAllContent = index <= contentRoot.index && after >= contentRoot.after;
        return !holdsAllContent || name === "section";
      });
  }

  #isBlank(start: number, end: number): boolean {
    return end - start <= REACH && !this.document.text.slice(start, end).trim();
  }

  #namesOf(element: Element): string[] {
    const names = [element.attribute("id"), nameOf(element)].filter((name) => name !== undefined);
    return names.filter((name) => name && (this.#targets ??= targetsIn(this.document)).get(name) === element);
  }
}

function nameOf(element: Element): string | undefined {
  return element.name === "a" ? element.attribute("name") : undefined;
}

function targetsIn({ elements }: Document): Map<string, Element> {
  const targets = new Map<string, Element>();
  for (const read of [(element: Element) => element.attribute("id"), nameOf]) {
    for (const element of elements) {
      const name = read(element);
      if (name && !targets.has(name)) targets.set(name, element);
    }
  }
  return targets;
}
