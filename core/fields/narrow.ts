// Applies `--content` and `--ignore` to a page.
import { type Element, isTag, type ParentNode, Text } from "domhandler";
import type { Selectors } from "./selectors.ts";
import { withinTimeLimit } from "./time_limit.ts";
import { htmlOf, separatesWords, Tree } from "./tree.ts";

/** A page, less what its selectors leave out. */
export interface Narrowed {
  html: string;
  /** Whether `content` matched, so that all of the body is the text. */
  hasContent: boolean;
  /** Those of the `ignore` selectors that matched. */
  ignored: string[];
}

/**
 * Removes the ignored elements and, if `content` matches, all of the body but its matches. Throws a `FetchError` past a
 * limit.
 */
export function narrowHtml(html: string, { content, ignore }: Selectors): Narrowed {
  if (!content && !ignore.length) return { html, hasContent: false, ignored: [] };
  return withinTimeLimit(() => {
    const tree = new Tree(html);
    // All selectors see the whole page, since a removal would shift `:nth-child` and the like.
    const chosen = new Set(content ? tree.select(content) : []);
    const matches = ignore.map((selector) => tree.select(selector));
    const ignored = ignore.filter((_, index) => matches[index].length);
    remove(new Set(matches.flat()));

    const root = tree.root.children.find(isTag);
    const body = root?.children.filter(isTag).find(({ name }) => name === "body");
    if (!root || !body) return { html: String(tree), hasContent: false, ignored };
    if (chosen.has(root) || chosen.has(body)) return { html: String(tree), hasContent: true, ignored };
    const parts = outermostIn(body, chosen);
    if (!parts.length) return { html: String(tree), hasContent: false, ignored };
    root.children = root.children.filter((child) => child !== body);
    const head = String(tree).replace(/(.*)<\/html>.*/s, "$1");
    return { html: `${head}<body>${htmlOf(parts)}</body></html>`, hasContent: true, ignored };
  });
}

function remove(elements: Set<Element>): void {
  for (const parent of new Set(elements.values().map((element) => element.parent!))) {
    parent.children = parent.children.map((child) =>
      isTag(child) && elements.has(child) ? new Text(separatesWords(child) ? " " : "") : child
    );
  }
}

function outermostIn(parent: ParentNode, elements: Set<Element>): Element[] {
  return parent.children.filter(isTag).flatMap((child) => elements.has(child) ? child : outermostIn(child, elements));
}
