import type { Document, Element } from "../../core/html/document.ts";
import { PLACES, placesOf } from "./places.ts";

/** One line of a page as a reader sees it: a paragraph, a heading, an item or a row. */
export interface Block {
  text: string;
  /** Bits of `PLACES`. */
  places: number;
  /** From 0 to 1: how much of the text is in links, how much in buttons and options, and how far down it starts. */
  linkShare: number;
  controlShare: number;
  position: number;
}

const INVISIBLE = /[\u200b\u2060\ufeff]/g;

/** The title and every line of text, in order. */
export function blocksOf(document: Document): Block[] {
  const { text, elements } = document;
  const places = placesOf(document);
  const title = tidy(document.title);
  const inLinks = coverage(document, (element) => element.name === "a" && element.attribute("href") !== undefined);
  const inControls = coverage(document, ({ name }) => name === "button" || name === "select");
  const blocks: Block[] = [{ text: title, places: PLACES.title, linkShare: 0, controlShare: 0, position: 0 }];
  let owner = elements[0];
  let next = 1;
  for (const { 0: line, index: start } of text.matchAll(/\S(?:.*\S)?/g)) {
    const end = start + line.length;
    while (elements[next]?.start <= start) owner = elements[next++];
    while (owner.end < end) owner = owner.parent!;
    blocks.push({
      text: tidy(line),
      places: places[owner.index],
      linkShare: inLinks(start, end),
      controlShare: inControls(start, end),
      position: start / text.length,
    });
  }
  return blocks.filter(({ text }) => text);
}

/** Whether the block is in the page's main content. */
export function isContent({ places }: Block): boolean {
  return (places & PLACES.content) !== 0;
}

function tidy(line: string): string {
  return line.replace(INVISIBLE, "").replace(/\s{2,}|[^\S ]/g, (gap) => gap.includes("\t") ? "\t" : " ").trim();
}

/** Measures the share of a stretch of the text that lies in elements of some kind. */
function coverage(
  { text, elements }: Document,
  counts: (element: Element) => boolean,
): (start: number, end: number) => number {
  const mask = new Uint8Array(text.length);
  let covered = 0;
  for (const { start, end } of elements.filter(counts)) {
    mask.fill(1, Math.max(start, covered), end);
    covered = Math.max(covered, end);
  }
  return (start, end) => {
    let sum = 0;
    for (let i = start; i < end; i++) sum += mask[i];
    return sum / (end - start);
  };
}
