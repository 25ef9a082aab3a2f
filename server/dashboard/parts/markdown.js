// Crawled Markdown as elements. They are made from the parser's tokens, so no text ever becomes markup.
import { h } from "../dom.js";
// @ts-types="@types/markdown-it"
import MarkdownIt from "../markdown-it.js";

/** @typedef {ReturnType<typeof parser.parse>[number]} Token */

const parser = new MarkdownIt();
/** A page's `h1` stands below the crawl's name and the page's title. */
const HEADING_SHIFT = 2;

/**
 * A page's Markdown, without a first heading that repeats its title. Nothing in it loads anything.
 * @param {string} markdown
 * @param {string} title
 */
export function drawMarkdown(markdown, title) {
  const tokens = parser.parse(markdown, {});
  const root = append(h("div"), tokens);
  const first = root.firstElementChild;
  if (tokens[0]?.type === "heading_open" && title.startsWith(first?.textContent ?? "")) first?.remove();
  return [...root.childNodes];
}

/**
 * @param {HTMLElement} root
 * @param {Token[]} tokens
 */
function append(root, tokens) {
  const open = [root];
  // The paragraphs of a tight list are hidden.
  for (const token of tokens.filter(({ hidden }) => !hidden)) {
    const parent = open[open.length - 1];
    if (token.type === "inline") append(parent, token.children ?? []);
    else if (token.nesting < 0) open.pop();
    else if (token.nesting === 0) parent.append(leaf(token));
    else {
      const element = container(token);
      parent.append(token.tag === "table" ? h("div.wide", { tabindex: 0 }, element) : element);
      open.push(element);
    }
  }
  return root;
}

/** @param {Token} token */
function container(token) {
  const { type, tag } = token;
  if (type === "heading_open") return h(`h${Math.min(Number(tag[1]) + HEADING_SHIFT, 6)}`, { dir: "auto" });
  if (type === "ordered_list_open") return h("ol", { start: token.attrGet("start") ?? undefined, dir: "auto" });
  if (type !== "link_open") return h(tag, { dir: (type === "paragraph_open" || tag === "ul") && "auto" });
  const href = token.attrGet("href") ?? "";
  return /^https?:\/\//i.test(href) ? h("a", { href, target: "_blank", rel: "noopener noreferrer" }) : h("span");
}

/** @param {Token} token */
function leaf({ type, tag, content, children }) {
  if (type === "fence" || type === "code_block") return h("pre.wide", { tabindex: 0 }, h("code", content));
  if (type === "code_inline") return h("code", content);
  if (type === "hr" || type === "hardbreak") return h(tag);
  if (type === "image") return append(h("span.image", content ? "Image: " : "Image"), children ?? []);
  return type === "softbreak" ? "\n" : content;
}
