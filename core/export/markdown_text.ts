// The blocks of a page as Markdown (CommonMark §4 and §5, and GitHub's tables).
import { elementsIn, parseTree, textOf, type TreeElement, type TreeNode } from "./html_tree.ts";
import { fenceFor, inlineMarkdown } from "./markdown_inline.ts";
import { tableGrid } from "./table_grid.ts";

const names = (list: string): Set<string> => new Set(list.split(" "));

const HEADINGS = names("h1 h2 h3 h4 h5 h6");
const BLOCKS = HEADINGS.union(names("p div pre ul ol li dl dt dd table tr td th caption blockquote hr"));

/** The place for a backslash in a line that would start a block: a heading, quotation, item, rule or definition. */
const BLOCK_START =
  /^(?=#{1,6}(?: |$)|>|[-+*](?: |$)|[-=_|:][-=_|: ]*$|\[(?:\\.|[^\]\\])*\]:)|(?<=^\d{1,9})(?=[.)](?: |$))/;
const LIST_START = /^(?:-|1\.) /;

/** A paragraph, heading, list, table, quotation or the like, in Markdown. */
export interface Block {
  text: string;
  /** The element, if the block is a heading. */
  heading?: TreeElement;
}

/** Turns what `mainContentHtml` gives into Markdown. However its elements nest, its text never becomes markup. */
export function markdownText(html: string): string {
  return blocks(parseTree(html).children).join("\n\n");
}

/** The blocks that `markdownText` joins. */
export function markdownBlocks(html: string): Block[] {
  return blocksOf(parseTree(html).children);
}

function blocks(nodes: TreeNode[]): string[] {
  return blocksOf(nodes).map(({ text }) => text);
}

function blocksOf(nodes: TreeNode[]): Block[] {
  const done: (string | Block)[][] = [];
  let run: TreeNode[] = [];
  for (const node of nodes) {
    if (typeof node === "string" || (!BLOCKS.has(node.name) && BLOCKS.isDisjointFrom(node.inside))) run.push(node);
    else {
      done.push(paragraphs(run), block(node));
      run = [];
    }
  }
  return [...done, paragraphs(run)].flat().map((part) => typeof part === "string" ? { text: part } : part).filter((
    { text },
  ) => text);
}

function block(element: TreeElement): (string | Block)[] {
  const { name, children, inside } = element;
  if (name === "pre") return [codeBlock(element)];
  if (name === "hr") return ["***"];
  if (HEADINGS.has(name)) return [{ text: heading(element), heading: element }];
  if (name === "dt" && BLOCKS.isDisjointFrom(inside)) return paragraphs([{ ...element, name: "strong" }]);
  if (name === "ul" || name === "ol") return [list(element)];
  if (name === "dl" && inside.has("dl")) return [nestedDefinitions(element)];
  // A cell cannot hold a code block, so such a table is read cell by cell.
  if (name === "table" && !inside.has("pre")) return table(element);
  if (name === "blockquote") return [indented(blocks(children).join("\n\n"), "> ", "> ")];
  // A link or emphasis around blocks goes inside each of them.
  const isInline = !BLOCKS.has(name) &&
    children.every((child) => !isElement(child) || BLOCKS.isDisjointFrom(child.inside));
  return blocksOf(isInline ? children.map((child) => within(element, child)) : children);
}

function within(outer: TreeElement, node: TreeNode): TreeNode {
  const around = (children: TreeNode[]): TreeElement => ({ ...outer, children, inside: new Set() });
  if (!isElement(node) || !BLOCKS.has(node.name)) return around([node]);
  return node.name === "pre" ? node : { ...node, children: [around(node.children)] };
}

/** One line break stays one, and two end the paragraph. */
function paragraphs(nodes: TreeNode[]): string[] {
  const lines = inlineMarkdown(nodes).split("\n").map((line) => escapeBlockStart(line.trim()));
  return lines.join("\n").trim().split(/\n{2,}/).map((paragraph) => paragraph.replaceAll("\n", "  \n"));
}

/** Keeps a line of running text from starting a block. */
export function escapeBlockStart(line: string): string {
  return line.replace(BLOCK_START, "\\");
}

function line(nodes: TreeNode[]): string {
  return inlineMarkdown(nodes).replace(/\s+/g, " ").trim();
}

function heading({ name, children }: TreeElement): string {
  const words = line(children).replace(/(?<=^| )#+$/, "\\$&");
  return words && `${"#".repeat(Number(name[1]))} ${words}`;
}

function codeBlock(pre: TreeElement): string {
  const language = elementsIn(pre)[0]?.attributes.class?.replace("language-", "") ?? "";
  const code = textOf(pre).replace(/^\n+/, "").trimEnd();
  const fence = fenceFor(code, 3);
  return code && `${fence}${language}\n${code}\n${fence}`;
}

function list({ name, children, attributes }: TreeElement): string {
  const start = /^\d{1,6}$/.test(attributes.start) ? Number(attributes.start) : 1;
  return children.map((child) => blocks([child])).filter((parts) => parts.length)
    .map((parts, i) => item(name === "ol" ? `${start + i}. ` : "- ", parts)).join("\n");
}

/** Markdown has no definition lists. Where they nest, each term is an item, so that it shows what belongs to which. */
function nestedDefinitions({ children }: TreeElement): string {
  const entries: string[][] = [];
  let isAfterTerm = false;
  for (const child of children.flatMap((node) => isElement(node) && node.name === "div" ? node.children : node)) {
    const parts = blocks([isElement(child) ? asNested(child) : child]);
    if (!parts.length) continue;
    const isTerm = isElement(child) && child.name === "dt";
    if (!entries.length || (isTerm && !isAfterTerm)) entries.push([]);
    entries[entries.length - 1] = entries.at(-1)!.concat(parts);
    isAfterTerm = isTerm;
  }
  return entries.map((parts) => item("- ", parts)).join("\n");
}

/** The innermost definition lists are written as items too. */
function asNested(element: TreeElement): TreeElement {
  if (element.name === "dl") return { ...element, inside: element.inside.union(names("dl")) };
  const children = element.children.map((child) => isElement(child) ? asNested(child) : child);
  return { ...element, children };
}

function item(marker: string, parts: string[]): string {
  const content = parts.map((part, i) => i === 0 ? part : `${LIST_START.test(part) ? "\n" : "\n\n"}${part}`).join("");
  return indented(content, marker, " ".repeat(marker.length));
}

/** The text with one prefix on its first line, and another on the rest. */
export function indented(text: string, first: string, others: string): string {
  return text && text.split("\n").map((line, i) => line ? (i ? others : first) + line : others.trimEnd()).join("\n");
}

function table(element: TreeElement): string[] {
  const parts = element.children.flatMap((part) => isElement(part) && part.inside.has("tr") ? part.children : part);
  const isRow = (part: TreeNode): part is TreeElement => isElement(part) && part.name === "tr";
  const rows = tableGrid(parts.filter(isRow), ({ children }) => line(children).replaceAll("|", "\\|"));
  if (rows.length) rows.splice(1, 0, rows[0].map(() => "---"));
  return [...blocks(parts.filter((part) => !isRow(part))), rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n")];
}

function isElement(node: TreeNode): node is TreeElement {
  return typeof node !== "string";
}
