import { findContentRegion } from "../../core/html/content_region.ts";
import type { Document, Element } from "../../core/html/document.ts";
import { findOffer } from "../../core/html/offer.ts";
import { fnvHash, fnvStep } from "../math/fnv.ts";
import { actionsOf, OFFER_REACH } from "./actions.ts";
import { countersOf } from "./counters.ts";
import { PLACES, placesOf } from "./places.ts";
import type { Stretch } from "./tokens.ts";

/** One line of a page as a reader sees it: a paragraph, a heading, an item or a row. */
export interface Block {
  text: string;
  /** Bits of `PLACES`. */
  places: number;
  /** From 0 to 1: how much of the text is in links, how much in buttons and options, and how far down it starts. */
  linkShare: number;
  controlShare: number;
  position: number;
  /** Whether it is a button for ordering. */
  isAction: boolean;
  /** Whether it has the price of the page's product, or stands near that. */
  offer?: "price" | "near";
  /** Whether the page shows any price. */
  isInShop: boolean;
  /** The digits that the markup shows to be counters. */
  counters: Stretch[];
  /** A hash of the tags and classes around it. Blocks that one part of a template makes have the same. */
  path: number;
}

/** In characters: the least that a paragraph has, and the least prose of a page that is no index. */
const PARAGRAPH = 60;
const ARTICLE_LENGTH = 600;
const INVISIBLE = /[\u200b\u2060\ufeff]/g;
const PRICE = /\p{Sc} ?\p{Nd}|\p{Nd}(?:[.,][-–])?\s?(?:\p{Sc}|EUR|USD|CHF|kr\b|zł|Kč|Ft\b|руб|円|元|원)/u;

/** The title and every line of text, in order. A button for ordering is a block of its own. */
export function blocksOf(document: Document): Block[] {
  const { text, elements } = document;
  const region = findContentRegion(document);
  const places = placesOf(region);
  const offer = findOffer(document, region.hints);
  const isInShop = offer.length > 0 || PRICE.test(text);
  const paths = pathsOf(document);
  const actions = actionsOf(region, offer.at(-1));
  const inLinks = coverage(document, elements.filter((a) => a.name === "a" && a.attribute("href") !== undefined));
  const inControls = coverage(document, elements.filter(({ name }) => name === "button" || name === "select"));
  const inActions = coverage(document, actions.map(({ button }) => button));
  const inCounters = coverage(document, countersOf(document).sort((a, b) => a.index - b.index));
  const plain = { linkShare: 0, controlShare: 0, isAction: false, isInShop, counters: [], path: 0 };
  const blocks: Block[] = [{ ...plain, text: tidy(document.title), places: PLACES.title, position: 0 }];
  const indents = new Indents();
  let owner = elements[0];
  let next = 1;
  for (const { 1: indent, 2: line, index } of text.matchAll(/(?<=^|[\n\u2028\u2029])([^\S\n]*)(\S(?:.*\S)?)/g)) {
    const start = index + indent.length;
    const end = start + line.length;
    while (elements[next]?.start <= start) owner = elements[next++];
    while (owner.end < end) owner = owner.parent!;
    if (inActions(start, end) === 1) continue;
    const isCode = (places[owner.index] & PLACES.code) !== 0;
    const shown = (isCode ? indents.of(indent) : indent.replace(/[^\t]/g, "")) + tidy(line);
    // Tidying keeps every digit, so the nth of the line is the nth of what is shown.
    const areCounted = inCounters(start, end)
      ? digitsOf(line).map((at) => inCounters(start + at.start, start + at.end))
      : [];
    blocks.push({
      text: shown,
      places: places[owner.index],
      linkShare: inLinks(start, end),
      controlShare: inControls(start, end),
      position: start / text.length,
      isAction: false,
      offer: offerAt(offer, start, end),
      isInShop,
      counters: areCounted.length ? digitsOf(shown).filter((_, n) => areCounted[n]) : [],
      path: paths[owner.index],
    });
    if (!isCode) indents.of("");
  }
  const buttons = actions.map(({ button, text: label }) => (
    { ...plain, text: label, places: places[button.index], position: button.start / (text.length || 1), isAction: true }
  ));
  return [...blocks, ...buttons].filter(({ text }) => text.trim()).sort((a, b) => a.position - b.position);
}

function offerAt([name, price]: Element[], start: number, end: number): Block["offer"] {
  if (!price || end <= Math.min(name.start, price.start) || start >= price.end + OFFER_REACH) return undefined;
  return end > price.start && start < price.end ? "price" : "near";
}

function digitsOf(text: string): Stretch[] {
  return Array.from(text.matchAll(/\p{Nd}/gu), ({ 0: digit, index }) => ({ start: index, end: index + digit.length }));
}

/** Only the first class counts, and without its digits, since the rest often tell one item or page from another. */
function pathsOf({ elements }: Document): Int32Array {
  const paths = new Int32Array(elements.length);
  for (const element of elements) {
    const { name, index, parent, start, end } = element;
    if (!parent || start === end || name === "body") continue;
    const [firstClass] = element.keyword("class").split(/\s/, 1);
    paths[index] = fnvStep(fnvHash(`${name}.${firstClass.replace(/\d+/g, "")}`), paths[parent.index]);
  }
  return paths;
}

/** Writes the indentation of code as two spaces a level, so that only a change of level is a change. */
class Indents {
  readonly #widths: number[] = [];

  of({ length }: string): string {
    while (this.#widths.at(-1)! > length) this.#widths.pop();
    if (length > (this.#widths.at(-1) ?? 0)) this.#widths.push(length);
    return "  ".repeat(this.#widths.length);
  }
}

/** Whether the block is in the page's main content. */
export function isContent({ places }: Block): boolean {
  return (places & PLACES.content) !== 0;
}

/** Each tab stays, since it marks a column. */
function tidy(line: string): string {
  return line.replace(INVISIBLE, "").replace(/\s{2,}|[^\S ]/g, (gap) => gap.replace(/[^\t]/g, "") || " ").trim();
}

/** Measures the share of a stretch of the text that lies in some elements, which are in order. */
function coverage({ text }: Document, elements: Element[]): (start: number, end: number) => number {
  const mask = new Uint8Array(text.length);
  let covered = 0;
  for (const { start, end } of elements) {
    mask.fill(1, Math.max(start, covered), end);
    covered = Math.max(covered, end);
  }
  return (start, end) => {
    let sum = 0;
    for (let i = start; i < end; i++) sum += mask[i];
    return sum / (end - start);
  };
}

/** The characters in some blocks. */
export function lengthOf(blocks: Block[]): number {
  return blocks.reduce((sum, { text }) => sum + text.length, 0);
}

/** Whether a page is there for its links: its content has little prose or many links. */
export function isIndex(blocks: Block[]): boolean {
  const { links = [], others = [] } = Object.groupBy(
    blocks.filter(isContent),
    ({ linkShare }) => linkShare >= 0.5 ? "links" : "others",
  );
  const prose = others.filter(({ text }) => text.length >= PARAGRAPH);
  return lengthOf(prose) < ARTICLE_LENGTH || lengthOf(links) > lengthOf(prose) / 2;
}
