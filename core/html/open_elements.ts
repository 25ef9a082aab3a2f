import { LIMITS } from "../limits.ts";
import { FetchError } from "../fetch_error.ts";
import type { Element } from "./document.ts";
import { CODE, HOLDS_HTML, PREFORMATTED, SCOPE, SPECIAL, UNRENDERED } from "./tags.ts";

/** An open element, with all that the parser would otherwise search its ancestors for. */
export interface StackEntry {
  readonly element: Element;
  readonly depth: number;
  /** The depths of the nearest scope boundary, special element, and special element that shields a list item. */
  readonly scope: number;
  readonly special: number;
  readonly itemScope: number;
  /** The traits that pass from an element to its descendants. */
  readonly inherited: number;
  /** Whether its children are SVG or MathML. */
  readonly foreign: boolean;
  /** The next open element of the same name, further out. */
  outer: StackEntry | undefined;
  /** Its end tag has come, but a block that began inside it is still open. */
  ended: boolean;
}

/** The stack of open elements (WHATWG HTML §13.2.4.2). Every query takes constant time on average. */
export class OpenElements {
  top: StackEntry;
  /** By depth. */
  readonly #entries: StackEntry[];
  /** Filled only when it is asked, since most elements are closed before that. It holds those down to `#indexed`. */
  readonly #innermost = new Map<string, StackEntry | undefined>();
  #indexed = 0;

  constructor(root: Element, private readonly onClose: (element: Element) => void) {
    const depths = { depth: 0, scope: 0, special: 0, itemScope: 0 };
    this.top = { element: root, ...depths, inherited: 0, foreign: false, outer: undefined, ended: false };
    this.#entries = [this.top];
  }

  push(element: Element): void {
    const { top } = this;
    const { name, traits } = element;
    const depth = top.depth + 1;
    if (depth > LIMITS.nesting) throw new FetchError("too-nested", `elements nested more than ${LIMITS.nesting} deep`);
    const holdsHtml = top.foreign && (traits & HOLDS_HTML) !== 0;
    const special = holdsHtml || (traits & SPECIAL) !== 0;
    this.top = this.#entries[depth] = {
      element,
      depth,
      scope: holdsHtml || traits & SCOPE ? depth : top.scope,
      special: special ? depth : top.special,
      itemScope: special && name !== "div" && name !== "p" && name !== "address" ? depth : top.itemScope,
      inherited: top.inherited | (traits & (UNRENDERED | PREFORMATTED | CODE)),
      foreign: top.foreign ? !holdsHtml : name === "svg" || name === "math",
      outer: undefined,
      ended: false,
    };
  }

  /** The depth of the innermost open element of this name; 0 if there is none. */
  depthOf(name: string): number {
    return this.#innermostOf(name)?.depth ?? 0;
  }

  /** Closes the innermost element of this name, unless it lies outside the element at depth `boundary`. */
  close(name: string, boundary: number): void {
    const depth = this.depthOf(name);
    if (depth > 0 && depth >= boundary) this.closeFrom(depth);
  }

  /** Closes the element at `depth` and all inside it. */
  closeFrom(depth: number): void {
    while (this.top.depth >= depth || this.top.ended) {
      const { element, outer, ended, depth } = this.top;
      if (depth === this.#indexed) {
        if (!ended) this.#innermost.set(element.name, outer);
        this.#indexed--;
      }
      this.top = this.#entries[depth - 1];
      this.onClose(element);
    }
  }

  /**
   * Ends a misnested element, as in `<b><p></b></p>`, and lets the blocks inside it run on. This stands in for the
   * standard's adoption agency, which would clone elements and change no text.
   */
  release(name: string): void {
    const entry = this.#innermostOf(name);
    if (!entry || entry.depth < this.top.scope) return;
    if (entry.depth >= this.top.special) return this.closeFrom(entry.depth);
    entry.ended = true;
    this.#innermost.set(name, entry.outer);
  }

  #innermostOf(name: string): StackEntry | undefined {
    while (this.#indexed < this.top.depth) {
      const entry = this.#entries[++this.#indexed];
      entry.outer = this.#innermost.get(entry.element.name);
      this.#innermost.set(entry.element.name, entry);
    }
    return this.#innermost.get(name);
  }
}
