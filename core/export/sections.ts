// Cuts a page's Markdown at its headings.
import { oneLine } from "../text/one_line.ts";
import type { TreeNode } from "./html_tree.ts";
import type { Block } from "./markdown_text.ts";

/** The text from one heading to the next. */
export interface Section {
  /** As plain text, outermost first. */
  headings: string[];
  /** That of the innermost heading that has one. */
  anchor?: string;
  /** Its own heading in Markdown, after any headings that have no text under them. */
  opening: string[];
  /** Whether `headings` has all the words of `opening`. */
  repeatsOpening: boolean;
  blocks: string[];
  /** The headings that end the page. */
  closing: string[];
}

interface Heading {
  level: number;
  name: string;
  anchor?: string;
  text: string;
  /** Whether `name` has all its words. */
  isWhole: boolean;
}

/** Every chunk repeats its headings, so they are bounded. */
const HEADING_LENGTH = 200;

/** The sections that have text. A heading with none of its own is only among the `headings` of its subsections. */
export function sectionsOf(blocks: Block[]): Section[] {
  const sections: Section[] = [];
  let path: Heading[] = [];
  let pending: Heading[] = [];
  for (const { text, heading } of blocks) {
    if (heading) {
      const level = Number(heading.name[1]);
      const words = wordsOf(heading).replace(/\s+/g, " ").trim();
      const name = oneLine(words, HEADING_LENGTH);
      pending.push({ level, name, anchor: heading.attributes.id, text, isWhole: Boolean(name) && name === words });
      path = [...path.filter((outer) => outer.level < level), pending.at(-1)!];
      continue;
    }
    if (pending.length || !sections.length) sections.push(sectionUnder(path, pending));
    sections.at(-1)!.blocks.push(text);
    pending = [];
  }
  const closing = pending.map(({ text }) => text);
  if (sections.length) sections.at(-1)!.closing = closing;
  else if (closing.length) sections.push({ ...sectionUnder([], []), blocks: closing });
  return sections;
}

function sectionUnder(path: Heading[], pending: Heading[]): Section {
  const isNamed = (heading: Heading): boolean => heading.isWhole && path.includes(heading);
  const opening = pending.filter((heading) => heading === path.at(-1) || !isNamed(heading));
  return {
    headings: path.map(({ name }) => name).filter(Boolean),
    anchor: path.findLast(({ anchor }) => anchor)?.anchor,
    opening: opening.map(({ text }) => text),
    repeatsOpening: opening.every(isNamed),
    blocks: [],
    closing: [],
  };
}

function wordsOf(node: TreeNode): string {
  if (typeof node === "string") return node;
  if (node.name === "img") return node.attributes.alt ?? "";
  const words = node.children.map(wordsOf).join("");
  return ["br", "div", "p"].includes(node.name) ? ` ${words} ` : words;
}
