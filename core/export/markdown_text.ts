import { htmlToMarkdown } from "@mdream/js";
import { escapeUTF8 as escape } from "entities/escape";
import { elementsIn, parseTree, textOf, type TreeElement, type TreeNode } from "./html_tree.ts";
import { tableGrid } from "./table_grid.ts";

const names = (list: string): Set<string> => new Set(list.split(" "));

const HEADINGS = names("h1 h2 h3 h4 h5 h6");
const BLOCKS = HEADINGS.union(names("p div pre ul ol li dl dt dd table tr td th caption blockquote hr"));
const CODE = names("code kbd pre");
const EMPHASIS = names("b strong i em del sub sup");

// Two marks that pass through the converter. They cannot clash, since no text in the tree has control characters.
/** A space that must not be trimmed. */
const PROTECTED_SPACE = "\x01";
/** Stands on either side of a code span. Where two spans touch, their backticks would run together. */
const CODE_EDGE = "\x02";

/**
 * Turns what `mainContentHtml` gives into Markdown. The elements are first rearranged to nest only as Markdown's
 * can. Given a code block in a heading, say, or a definition list, the converter writes broken fences or raw HTML,
 * through which a page's text would become live markup.
 */
export function markdownText(html: string): string {
  return htmlToMarkdown(blocks(parseTree(html).children).join(""))
    .replaceAll(CODE_EDGE + CODE_EDGE, " ").replaceAll(CODE_EDGE, "").replaceAll(PROTECTED_SPACE, " ");
}

function blocks(nodes: TreeNode[]): string[] {
  const done: string[] = [];
  let run: TreeNode[] = [];
  for (const node of nodes) {
    if (typeof node === "string" || (!BLOCKS.has(node.name) && BLOCKS.isDisjointFrom(node.inside))) run.push(node);
    else {
      done.push(wrap("p", line(run)), block(node));
      run = [];
    }
  }
  return [...done, wrap("p", line(run))].filter((html) => html.trim());
}

function block(element: TreeElement): string {
  const { name, children, inside } = element;
  if (name === "pre") return codeBlock(element);
  if (name === "hr") return "<hr>";
  if (HEADINGS.has(name)) return wrap(name, line(children));
  if (name === "dt" && BLOCKS.isDisjointFrom(inside)) return wrap("p", wrap("strong", line(children).trim()));
  if (name === "ul" || name === "ol") return list(element);
  // A cell cannot hold a code block, so such a table is read cell by cell.
  if (name === "table" && !inside.has("pre")) return table(element);
  const content = blocks(children).join("");
  return name === "blockquote" ? wrap(name, content) : content;
}

function codeBlock(pre: TreeElement): string {
  const language = elementsIn(pre)[0]?.attributes.class;
  // Inside a list, backticks after a tab could be taken for the closing fence.
  const code = textOf(pre).replace(/^\n+/, "").replace(/^[ \t]+(?=```)/gm, (indent) => indent.replaceAll("\t", "    "));
  return wrap("pre", wrap("code", escape(code), language && ` class="${escape(language)}"`));
}

function list({ name, children, attributes }: TreeElement): string {
  const items = children.map((item) => wrap("li", blocks([item]).join(""))).join("");
  const start = /^\d{1,6}$/.test(attributes.start) ? ` start="${attributes.start}"` : "";
  return name === "ol" ? wrap("ol", items, start) : wrap("ul", items);
}

function table(element: TreeElement): string {
  const parts = element.children.flatMap((part) =>
    typeof part !== "string" && part.inside.has("tr") ? part.children : part
  );
  const isRow = (part: TreeNode): part is TreeElement => typeof part !== "string" && part.name === "tr";
  const rows = tableGrid(parts.filter(isRow), ({ children }) => line(children));
  const body = rows.map((cells) => `<tr><td>${cells.join("</td><td>")}</td></tr>`).join("");
  return blocks(parts.filter((part) => !isRow(part))).join("") + wrap("table", body);
}

function line(nodes: TreeNode[]): string {
  return nodes.map(inline).join("");
}

function inline(node: TreeNode): string {
  if (typeof node === "string") return oneLine(node);
  const { name, attributes, children, inside } = node;
  if (CODE.has(name)) return codeSpan(oneLine(textOf(node)));
  if (name === "img") return `<img src="${escape(attributes.src)}" alt="${oneLine(attributes.alt ?? "")}">`;
  const content = line(children);
  if (name === "a" && !inside.has("a")) return wrap("a", content, ` href="${escape(attributes.href)}"`);
  if (name === "br" || BLOCKS.has(name)) return ` ${content} `;
  return EMPHASIS.has(name) ? wrap(name, content) : content;
}

/** CommonMark §6.1: a span that starts or ends with a backtick is padded. */
function codeSpan(code: string): string {
  const pad = /^`|`$/.test(code.trim()) ? PROTECTED_SPACE : "";
  return code.trim() ? `${CODE_EDGE}<code>${pad}${code}${pad}</code>${CODE_EDGE}` : code;
}

function oneLine(text: string): string {
  return escape(text.replace(/[\s\p{Cc}]+/gu, " "));
}

function wrap(name: string, content: string, attributes: string = ""): string {
  return content.trim() ? `<${name}${attributes}>${content}</${name}>` : content;
}
