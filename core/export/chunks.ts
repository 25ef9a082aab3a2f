// A page as passages for a retrieval system.
import { createHash } from "node:crypto";
import { chosenHtml } from "../fields/chosen_text.ts";
import type { Selectors } from "../fields/selectors.ts";
import { isDocument } from "../parse/formats.ts";
import { formatOf } from "../parse/identify.ts";
import { CHUNK_SIZE } from "./chunk_size.ts";
import { markdownBlocks } from "./markdown_text.ts";
import { pack } from "./pack.ts";
import type { ArchivedPage, ChunkRecord } from "./records.ts";
import { type Section, sectionsOf } from "./sections.ts";
import { splitBlock } from "./split_markdown.ts";

export type { ChunkRecord };

/** How to cut a page. */
export interface ChunkOptions {
  /** The most characters in a chunk, within the bounds of `CHUNK_SIZE`. */
  size?: number;
  /** The crawl's `content` and `ignore`. */
  selectors?: Selectors;
}

const BLANK_LINE = "\n\n";
/** All but what RFC 3986 §3.5 allows in a fragment. */
const UNSAFE_IN_FRAGMENT = /[^\w.~!$&'()*+,;=:@/?-]+/g;

/** Cuts a page's Markdown at its headings, then between blocks, then within them. */
export async function chunksOf(
  { record: { url, title }, headers, body }: ArchivedPage,
  { size = CHUNK_SIZE.default, selectors }: ChunkOptions = {},
): Promise<ChunkRecord[]> {
  if (!(size >= CHUNK_SIZE.least)) throw new RangeError(`A chunk's size must be at least ${CHUNK_SIZE.least}.`);
  const sections = sectionsOf(markdownBlocks(await chosenHtml({ url, headers, body }, selectors)));
  // A fragment that holds a route has no room for an anchor, and a document's anchors are only in its conversion.
  const takesAnchors = !url.includes("#") && !isDocument(formatOf(url, headers, body));
  const idOf = idMaker(url);
  return sections.flatMap((section) => {
    const { headings, anchor } = section;
    const fragment = takesAnchors && anchor?.toWellFormed().replace(UNSAFE_IN_FRAGMENT, encodeURIComponent);
    const link = fragment ? `${url}#${fragment}` : url;
    return textsOf(section, size).map((text) => ({ id: idOf(text, headings), url: link, title, headings, text }));
  });
}

/** Headings are joined to the block beside them, so that none is left alone, unless they would crowd it out. */
function textsOf({ opening, repeatsOpening, blocks, closing }: Section, size: number): string[] {
  let before = opening.map((heading) => heading + BLANK_LINE).join("");
  let after = closing.map((heading) => BLANK_LINE + heading).join("");
  const isCrowding = before.length > size / 2;
  const wouldCutBlock = blocks[0].length <= size && before.length + blocks[0].length > size;
  if (repeatsOpening && before.length + blocks[0].length > size && (isCrowding || wouldCutBlock)) before = "";
  else if (isCrowding) [blocks, before] = [[...opening, ...blocks], ""];
  if (before.length + after.length > size * 0.6) [blocks, after] = [[...blocks, ...closing], ""];

  const parts = blocks.map((block, i) => {
    const [start, end] = [i === 0 ? before : "", i === blocks.length - 1 ? after : ""];
    const pieces = splitBlock(block, size - start.length - end.length);
    return pieces.map((piece, j) => (j === 0 ? start : "") + piece + (j === pieces.length - 1 ? end : ""));
  });
  return pack(parts, BLANK_LINE, size);
}

/** An id is a hash of the URL and the text. A text that the page repeats adds its headings and a count. */
function idMaker(url: string): (text: string, headings: string[]) => string {
  const hash = (...parts: unknown[]): string =>
    createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);
  const counts = new Map<string, number>();
  const count = (key: string): number => counts.set(key, (counts.get(key) ?? 0) + 1).get(key)!;
  return (text, headings) => {
    const id = hash(url, text);
    if (count(id) === 1) return id;
    const repeat = hash(id, headings);
    return hash(repeat, count(repeat));
  };
}
