import { escapeUTF8 as escape } from "entities/escape";
import type { Document, Element } from "./document.ts";
import { findMainContent } from "./main_content.ts";
import { readDocument } from "./read_document.ts";
import type { Selection } from "./selection.ts";
import { BLOCK, CELL, HEADING, PREFORMATTED, TABLE_PART, VOID } from "./tags.ts";
import { baseUrlOf } from "./urls.ts";

/** Other blocks become `div`, and other inline elements leave only their text. */
const KEPT = new Set(
  `b blockquote br caption code dd del dl dt em h1 h2 h3 h4 h5 h6 hr i kbd li ol p strong sub sup table tbody td
   tfoot th thead tr ul`.split(/\s+/),
);
const KEPT_NUMBERS = ["colspan", "rowspan", "start"];
/** Deeper tags are left out, and their text kept, for the sake of converters that recurse. */
const MAX_DEPTH = 100;
const LANGUAGE_CLASS = /(?:^|\s)(?:language|lang|highlight-source|highlight)-(?!default\b|none\b)([\w+#-]+)/;

/** An element whose end tag is yet to be written. */
interface Open {
  element: Element;
  endTag: string;
  /** Whether the nearest table holds data. Tables that only lay out a page become `div`s. */
  inDataTable: boolean;
}

/** The main content that `parsePage` finds, as HTML with no scripts or styling, and with absolute URLs. */
export function mainContentHtml(html: string, url: string): string {
  const document = readDocument(html);
  const { elements, text } = document;
  const content = findMainContent(document);
  const base = baseUrlOf(document, url);
  const parts: string[] = [];
  const open: Open[] = [];
  let written = content.root.start;
  let depth = 0;

  function writeTextUpTo(offset: number): void {
    if (offset > written) parts.push(escape(text.slice(written, offset)));
    written = offset;
  }

  function closeBefore(index: number): void {
    while (open.length > 0 && open.at(-1)!.element.after <= index) {
      const { element, endTag } = open.pop()!;
      writeTextUpTo(element.end);
      if (!endTag) continue;
      if (element.traits & (BLOCK | CELL)) parts.push(parts.pop()!.trimEnd());
      parts.push(endTag);
      depth--;
    }
  }

  for (let i = content.root.index; i < content.root.after;) {
    const element = elements[i];
    closeBefore(i);
    writeTextUpTo(element.start);
    if (!content.includes(element) || element.traits & PREFORMATTED) {
      parts.push(content.includes(element) ? codeBlock(element, document, content) : gapFor(element, text));
      written = element.end;
      i = element.after;
      continue;
    }
    const inDataTable = element.name === "table" ? holdsData(element, document) : open.at(-1)?.inDataTable ?? false;
    const [startTag, endTag = ""] = depth < MAX_DEPTH ? tagsFor(element, inDataTable, base) : [""];
    parts.push(startTag);
    open.push({ element, endTag, inDataTable });
    if (endTag) depth++;
    i++;
  }
  closeBefore(Infinity);
  return parts.join("");
}

function tagsFor(element: Element, inDataTable: boolean, base: string): [startTag: string, endTag?: string] {
  const { name, traits } = element;
  if (name === "a") {
    const href = safeUrl(element.attribute("href"), base);
    return href ? [`<a href="${href}">`, "</a>"] : [""];
  }
  if (name === "img") {
    // Pages that load images lazily keep the real address in `data-src`.
    const src = safeUrl(element.attribute("data-src") || element.attribute("src"), base);
    return [src ? `<img src="${src}" alt="${escape(element.attribute("alt") ?? "")}">` : ""];
  }
  const isLayout = (traits & TABLE_PART || name === "table") && !inDataTable;
  if (isLayout || !KEPT.has(name)) return traits & (BLOCK | CELL) ? ["<div>", "</div>"] : [""];
  const numbers = KEPT_NUMBERS.filter((attribute) => /^\d{1,3}$/.test(element.keyword(attribute)))
    .map((attribute) => ` ${attribute}="${element.keyword(attribute)}"`);
  return [`<${name}${numbers.join("")}>`, traits & VOID ? "" : `</${name}>`];
}

/** The absolute URL, escaped for an attribute, unless following it could run code. */
function safeUrl(href: string | undefined, base: string): string | undefined {
  const url = href ? URL.parse(href, base) : null;
  return url && /^(?:https?|mailto):$/.test(url.protocol) ? escape(url.href) : undefined;
}

function holdsData(table: Element, { elements }: Document): boolean {
  let cells = 0;
  for (let i = table.index + 1; i < table.after; i++) {
    if (elements[i].name === "table" || elements[i].traits & HEADING) return false;
    if (elements[i].traits & CELL) cells++;
  }
  return cells > 1;
}

function codeBlock(pre: Element, { elements, text }: Document, content: Selection): string {
  // Highlighters name the language on the `code` inside, on the `pre`, or on a wrapper or two around it.
  const wrappers = [pre.parent, pre.parent?.parent].filter((outer) => outer && pre.index - outer.index <= 3);
  const marked = [pre.after > pre.index + 1 ? elements[pre.index + 1] : undefined, pre, ...wrappers];
  const language = marked.map((element) => element?.attribute("class")).join(" ").match(LANGUAGE_CLASS)?.[1];
  const attribute = language ? ` class="language-${language}"` : "";
  let code = "";
  let from = pre.start;
  for (const inner of elements.slice(pre.index + 1, pre.after)) {
    if (content.includes(inner) || inner.start < from) continue;
    code += text.slice(from, inner.start);
    from = inner.end;
  }
  return `<pre><code${attribute}>${escape((code + text.slice(from, pre.end)).trimEnd())}</code></pre>`;
}

/** What keeps the words on either side of an omitted element apart. */
function gapFor({ traits, start, end }: Element, text: string): string {
  return traits & BLOCK || /\s/.test(text.slice(start, end)) ? " " : "";
}
