// The tree that a browser builds of a page, which is what people write selectors for.
import { compile, selectAll } from "css-select";
import { type AnyNode, type Document, type Element, isTag, isText, type ParentNode } from "domhandler";
import { parse, serialize, serializeOuter } from "parse5";
import { adapter } from "parse5-htmlparser2-tree-adapter";
import { FetchError } from "../fetch_error.ts";
import { BLOCK, CELL, SPACED, tagNamed, UNRENDERED } from "../html/tags.ts";
import { LIMITS } from "../limits.ts";

/** Browsers put deeper elements beside their parents. That also keeps recursion within the stack. */
const MAX_DEPTH = 512;

/** In XHTML, `<script/>` is a whole element. An HTML parser would put the rest of the page into it. */
const EMPTY_IN_XHTML = /<(a|div|iframe|p|script|span|style|textarea|title)(\s[^<>]*)?\/>/g;

/** The elements that must stand around one of these, outermost first, for a parser to keep it as it is. */
const WRAPPERS = new Map([
  ...["caption", "tbody", "tfoot", "thead"].map((name): [string, string[]] => [name, ["table"]]),
  ["tr", ["table", "tbody"]],
  ...["td", "th"].map((name): [string, string[]] => [name, ["table", "tbody", "tr"]]),
  ["li", ["ul"]],
  ...["dd", "dt"].map((name): [string, string[]] => [name, ["dl"]]),
]);

/** A parsed page that selectors run on. */
export class Tree {
  readonly root: Document;

  /** Throws a `FetchError` past the limit on elements. */
  constructor(html: string) {
    let [elements, depth] = [0, 0];
    const treeAdapter: typeof adapter = {
      ...adapter,
      createElement(...args): Element {
        // Unclosed formatting tags are repeated in every later paragraph, so a small page can make very many.
        if (++elements <= LIMITS.selectorElements) return adapter.createElement(...args);
        throw new FetchError("too-large", `selectors read at most ${LIMITS.selectorElements} elements`);
      },
      appendChild: (parent, child) => adapter.appendChild(depth > MAX_DEPTH && parent.parent || parent, child),
      onItemPush: () => depth++,
      onItemPop: () => depth--,
    };
    this.root = parse(html.startsWith("<?xml") ? html.replace(EMPTY_IN_XHTML, "<$1$2></$1>") : html, { treeAdapter });
  }

  /** A test for the elements that match. `scope` is what `:scope` and a leading combinator refer to. */
  matcher(selector: string, scope?: Element): (element: Element) => boolean {
    return compile<AnyNode, Element>(selector, { quirksMode: this.root["x-mode"] === "quirks" }, scope);
  }

  /** All matches, in document order. */
  select(selector: string): Element[] {
    return selectAll<AnyNode, Element>(this.matcher(selector) as (node: AnyNode) => boolean, this.root);
  }

  toString(): string {
    return serialize(this.root, { treeAdapter: adapter });
  }
}

/** The first element inside `parent` that passes the test. */
export function findInside(parent: ParentNode, test: (element: Element) => boolean): Element | undefined {
  for (const child of parent.children) {
    const found = isTag(child) && (test(child) ? child : findInside(child, test));
    if (found) return found;
  }
}

/** Whether an element stands apart from the words around it. */
export function separatesWords({ name }: Element): boolean {
  return (tagNamed(name).traits & (BLOCK | CELL | SPACED)) !== 0;
}

/** An element's text on one line, without that of the scripts, styles and `omitted` elements inside it. */
export function textOf(element: Element, omitted: Set<Element>): string {
  const inner = (node: AnyNode): string => {
    if (!isTag(node)) return isText(node) ? node.data : "";
    const isShown = !omitted.has(node) && node.name !== "noscript" && !(tagNamed(node.name).traits & UNRENDERED);
    const text = isShown ? node.children.map(inner).join("") : "";
    return separatesWords(node) ? ` ${text} ` : text;
  };
  return element.children.map(inner).join("").replaceAll("\u00ad", "").replace(/\s+/g, " ").trim();
}

/** Elements as HTML that stands on its own. Rows of one table stay in one table, and items in one list. */
export function htmlOf(elements: Element[]): string {
  const groups = Map.groupBy(runsOf(elements), ({ run }) => run).values();
  return groups.map((group) => {
    const { name, parent } = group[0].element;
    const isNumbered = name === "li" && (parent as Element).name === "ol";
    const wrappers = isNumbered ? ["ol"] : WRAPPERS.get(name) ?? ["div"];
    const html = group.map(({ element }) => serializeOuter(element, { treeAdapter: adapter })).join("");
    return wrappers.reduceRight((inner, wrapper) => `<${wrapper}>${inner}</${wrapper}>`, html);
  }).toArray().join("");
}

/** Numbers the elements, with one number for neighbours that share a table or a list. */
function runsOf(elements: Element[]): { element: Element; run: number }[] {
  let run = 0;
  return elements.map((element, index) => {
    const continues = WRAPPERS.has(element.name) && element.parent === elements[index - 1]?.parent;
    return { element, run: continues ? run : ++run };
  });
}
