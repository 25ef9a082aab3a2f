import { escapeUTF8 as escape } from "entities/escape";
import type { QueryEncoder } from "../url/query_encoding.ts";
import { Anchors } from "./anchors.ts";
import { isCallout } from "./content_parts.ts";
import { type ContentRegion, findContentRegion } from "./content_region.ts";
import type { Document, Element } from "./document.ts";
import { findMainContent } from "./main_content.ts";
import { isStruck } from "./main_text.ts";
import { readDocument } from "./read_document.ts";
import { runsOf } from "./selection.ts";
import { BLOCK, CELL, FORMULA, HEADING, PREFORMATTED, REWRITTEN, TABLE_PART, VOID } from "./tags.ts";
import { baseUrlOf, imageUrlOf } from "./urls.ts";

/** Other blocks become `div`, and other inline elements leave only their text. */
const KEPT = new Set(
  `b blockquote br caption code dd dl dt em h1 h2 h3 h4 h5 h6 hr i kbd li ol p strong sub sup table tbody td
   tfoot th thead tr ul`.split(/\s+/),
);
const KEPT_NUMBERS = ["colspan", "rowspan", "start"];
/** Deeper tags are left out, and their text kept, for the sake of converters that recurse. */
const MAX_DEPTH = 100;
/** A longer element is no note, whatever its class. */
const CALLOUT_LENGTH = 4000;
const LANGUAGE_CLASS = /(?:^|\s)(?:language|lang|highlight-source|highlight)-(?!default\b|none\b)([\w+#-]+)/;

/** What an element lies in. */
interface Context {
  /** Whether the nearest table holds data. Tables that only lay out a page become `div`s. */
  inDataTable: boolean;
  inCallout: boolean;
}

type Tags = [startTag: string, endTag?: string];

/**
 * The main content that `parsePage` finds, as HTML with no scripts or styling, and with absolute URLs. A callout is a
 * `blockquote`, struck-out text a `del`, and a formula a `math` that holds TeX. A heading has its anchor as its `id`.
 */
export function mainContentHtml(
  html: string,
  url: string,
  encodeQuery?: QueryEncoder,
  findRegion: typeof findContentRegion = findContentRegion,
): string {
  const document = readDocument(html, encodeQuery);
  const { elements } = document;
  const region = findRegion(document);
  const characters = findMainContent(region);
  const shown = shownElements(region, characters);
  const base = baseUrlOf(document, url);
  const anchors = new Anchors(document, region.root);
  const parts: string[] = [];
  const open: (Context & { element: Element; endTag: string })[] = [];
  let written = 0;
  let depth = 0;

  function writeTextUpTo(offset: number): void {
    if (offset > written) parts.push(escape(keptText(document, characters, written, offset)));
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

  for (let i = 0; i < elements.length;) {
    const element = elements[i];
    closeBefore(i);
    writeTextUpTo(element.start);
    if (!shown[i] || element.traits & PREFORMATTED) {
      parts.push(shown[i] ? codeBlock(element, document, characters) : gapFor(element, document));
      written = element.end;
      i = element.after;
      continue;
    }
    const outer = open.at(-1) ?? { inDataTable: false, inCallout: false };
    // What lies around the content only lays out the page.
    const isFrame = i < region.root.index && element.after > region.root.index;
    const startsCallout = !isFrame && !outer.inCallout && isCallout(element) &&
      element.end - element.start <= CALLOUT_LENGTH;
    const context = {
      inDataTable: element.name === "table"
        ? !isFrame && holdsData(element, document, outer.inCallout)
        : outer.inDataTable,
      inCallout: outer.inCallout || startsCallout,
    };
    const tags: Tags = startsCallout ? ["<blockquote>", "</blockquote>"] : tagsFor(element, context, base);
    const [startTag, endTag = ""] = isFrame || depth >= MAX_DEPTH ? [""] : tags;
    const anchor = /^<h\d/.test(startTag) && anchors.of(element);
    parts.push(anchor ? `<${element.name} id="${escape(anchor)}"${startTag.slice("<h1".length)}` : startTag);
    open.push({ element, endTag, ...context });
    if (endTag) depth++;
    i = element.traits & (FORMULA | REWRITTEN) ? element.after : i + 1;
  }
  closeBefore(Infinity);
  return parts.join("").trim();
}

/** 1 for each element that holds kept text or a kept image, and for each empty cell and line break among them. */
function shownElements({ document: { elements, text }, selection }: ContentRegion, characters: Uint8Array): Uint8Array {
  const shown = new Uint8Array(elements.length);
  const holdsText = new Uint8Array(elements.length);
  const inTeaser = new Uint8Array(elements.length);
  let kept = -1;
  for (const element of elements) {
    const { index, name, start, end, parent } = element;
    while (kept < text.length && (kept < start || !characters[kept] || text[kept] <= " ")) kept++;
    // An element without text goes by the nearest one with some.
    holdsText[index] = start < end || !parent ? Number(kept < end) : holdsText[parent.index];
    inTeaser[index] = Number(!holdsText[index] && (name === "a" || inTeaser[parent?.index ?? 0] > 0));
    const isPicture = name === "img" && !inTeaser[index];
    if (kept < end || (selection.includes(element) && (isPicture || (name === "hr" && holdsText[index])))) {
      for (let outer: Element | undefined = element; outer && !shown[outer.index]; outer = outer.parent) {
        shown[outer.index] = 1;
      }
    }
  }
  for (const { index, name, traits, parent } of elements) {
    if (traits & CELL || name === "br") shown[index] = shown[parent!.index];
  }
  return shown;
}

function tagsFor(element: Element, { inDataTable, inCallout }: Context, base: string): Tags {
  const [startTag, endTag = ""] = inCallout && element.traits & HEADING
    ? ["<p><strong>", "</strong></p>"]
    : ownTags(element, inDataTable, base);
  const inner = element.traits & FORMULA ? "math" : isStruck(element) && element.end > element.start ? "del" : "";
  return inner ? [`${startTag}<${inner}>`, `</${inner}>${endTag}`] : [startTag, endTag];
}

function ownTags(element: Element, inDataTable: boolean, base: string): Tags {
  const { name, traits } = element;
  if (traits & REWRITTEN || (traits & FORMULA && traits & VOID)) return [""];
  if (name === "a") {
    const href = safeUrl(element.url("href"), base);
    return href ? [`<a href="${href}">`, "</a>"] : [""];
  }
  if (name === "img") {
    const src = safeUrl(imageUrlOf(element), base);
    return [src ? `<img src="${src}" alt="${escape(element.attribute("alt") ?? "")}"> ` : ""];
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

/** Some generators lay out a callout as a table of an icon and a text. */
function holdsData(table: Element, { elements }: Document, inCallout: boolean): boolean {
  let cells = 0;
  for (let i = table.index + 1; i < table.after; i++) {
    if (elements[i].name === "table" || elements[i].traits & HEADING) return false;
    if (elements[i].traits & CELL) cells++;
  }
  return cells > (inCallout ? 2 : 1);
}

function codeBlock(pre: Element, document: Document, characters: Uint8Array): string {
  // Highlighters name the language on the `code` inside, on the `pre`, or on a wrapper or two around it.
  const wrappers = [pre.parent, pre.parent?.parent].filter((outer) => outer && pre.index - outer.index <= 3);
  const marked = [pre.after > pre.index + 1 ? document.elements[pre.index + 1] : undefined, pre, ...wrappers];
  const language = marked.map((element) => element?.attribute("class")).join(" ").match(LANGUAGE_CLASS)?.[1];
  const attribute = language ? ` class="language-${language}"` : "";
  return `<pre><code${attribute}>${escape(keptText(document, characters, pre.start, pre.end).trimEnd())}</code></pre>`;
}

function keptText({ text }: Document, characters: Uint8Array, from: number, to: number): string {
  return runsOf(characters.subarray(from, to)).map(([start, end]) => text.slice(from + start, from + end)).toArray()
    .join("");
}

/** What keeps the words on either side of an omitted element apart. */
function gapFor({ traits, start, end }: Element, { text }: Document): string {
  return traits & BLOCK ? "<div></div>" : /\s/.test(text.slice(start, end)) ? " " : "";
}
