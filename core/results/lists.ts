// Finds the lists on a page of results. The rows of one list have the same path of tags from the root.
import { childrenOf, type Document, type Element, someInside } from "../html/document.ts";
import { firstWords } from "../html/excerpts.ts";
import { Hint, hintsOf } from "../html/hints.ts";
import { BLOCK } from "../html/tags.ts";
import { targetsFrom } from "../html/urls.ts";
import { exactHash } from "../text/fingerprint.ts";
import type { AskedUrl } from "./query_links.ts";
import { MAX_LISTS, MAX_ROWS, type ResultRow } from "./result_page.ts";

/** What `findLists` reads. */
export interface ListSource {
  document: Document;
  base: string;
  asked: AskedUrl;
  /** What was typed into the form. */
  words: string | undefined;
  /** The URL of the next page. */
  next: string | undefined;
}

/** A list's rows, and a hash of its path of tags and its length. */
export interface FoundList {
  rows: ResultRow[];
  shape: number;
}

interface List {
  rows: ResultRow[];
  weight: number;
}

/** Of a row's text, this much is read. */
export const ROW_CHARACTERS = 600;
/** A list of links outweighs the same rows read as mere text. */
const LINKED_WEIGHT = 2;
/** A title tells a row's main link from its others, such as an author's. */
const TITLE = { weight: 3, characters: 60 };
const DOUBTFUL_WEIGHT = 0.5;
const WRAPPER_SHARE = 0.5;
/** A row with less text may be a filter's name or a page's number. */
const RESULT_CHARACTERS = 30;
/** A filter ends with its number of results, which a title's year must not be taken for. */
const COUNT = /[([](?:\d{1,3}(?:[,. ]\d{3})*|\d{5,})[)\]]$/;
const LEAST_PLAIN_ROWS = 3;
const ROW_TAGS = new Set(["li", "tr", "article", "dt"]);
const LAYOUT_TAGS = new Set(["h1", "form", "table", "input", "select"]);
const LAYOUT_SEARCH = 200;

/** The lists outside menus and footers, those with the most text first. */
export function findLists(source: ListSource): FoundList[] {
  const { document } = source;
  const hints = inheritedHints(document);
  const paths = pathsOf(document);
  const shown = document.elements.filter(({ index, start, end }) =>
    index && end > start && hints[index] < Hint.Boilerplate
  );
  function weighed(list: List | undefined, first: Element): (List & { first: Element })[] {
    const factor = hints[first.index] === Hint.Doubtful ? DOUBTFUL_WEIGHT : 1;
    return list ? [{ ...list, first, weight: list.weight * factor }] : [];
  }
  const links = Map.groupBy(shown.filter(({ name }) => name === "a"), ({ index }) => paths[index]);
  const siblings = Map.groupBy(shown.filter(mayBeRow), ({ index, parent }) => `${parent!.index} ${paths[index]}`);
  return [
    ...links.values().flatMap((group) => weighed(linkedList(group, source), group[0])),
    ...siblings.values().flatMap((group) => weighed(plainList(group, source), group[0])),
  ].sort((a, b) => b.weight - a.weight).slice(0, MAX_LISTS).map(({ rows, first }) => ({
    rows: rows.slice(0, MAX_ROWS),
    shape: shapeOf(first, rows.length),
  }));
}

function shapeOf(first: Element, length: number): number {
  const tags: string[] = [];
  for (let element: Element | undefined = first; element; element = element.parent) tags.push(element.name);
  return exactHash(`${length} ${tags}`);
}

function inheritedHints(document: Document): Uint8Array {
  const hints = hintsOf(document);
  for (const { index, parent, name, start, end } of document.elements) {
    // Layouts give wrappers such names as "not-footer".
    const isWrapper = name === "div" && end - start > WRAPPER_SHARE * document.text.length;
    if (isWrapper && hints[index] < Hint.Hidden) hints[index] = Math.min(hints[index], Hint.None);
    if (parent && hints[index] !== Hint.Main) hints[index] = Math.max(hints[index], hints[parent.index]);
  }
  return hints;
}

/** A number for each element. Only a cell's column counts beside the tags, since classes vary from row to row. */
function pathsOf({ elements }: Document): Int32Array {
  const paths = new Int32Array(elements.length);
  const columns = new Int32Array(elements.length);
  const numbers = new Map<string, number>();
  for (const { index, name, parent } of elements) {
    if (!parent) continue;
    const step = `${paths[parent.index]} ${name} ${name === "td" ? columns[parent.index]++ : ""}`;
    if (!numbers.has(step)) numbers.set(step, numbers.size + 1);
    paths[index] = numbers.get(step)!;
  }
  return paths;
}

function linkedList(group: Element[], { document, base, asked, words, next }: ListSource): List | undefined {
  const targetOf = targetsFrom(base);
  const links = new Map<string, Element>();
  for (const link of group) {
    const url = targetOf(link.url("href") ?? "#");
    if (url && url !== next && asked.asksAgain(url) !== "yes" && !links.has(url)) links.set(url, link);
  }
  const anchors = [...links.values()];
  const starts = anchors.map((link, i) => rowOf(link, anchors[i - 1], anchors[i + 1]));
  // Nothing marks the end of the last row, so it must not take all that follows the list.
  const longest = starts.slice(1).reduce((most, { start }, i) => Math.max(most, start - starts[i].start), 0) ||
    Infinity;
  const rows = [...links].flatMap(([url, link], i) => {
    const row = starts[i];
    // A snippet may follow the element that holds the link, as a `dd` follows its `dt`.
    const isWhole = ROW_TAGS.has(row.name) && row.name !== "dt";
    const end = starts[i + 1]?.start ?? (isWhole ? row.end : Math.max(row.end, row.start + 2 * longest));
    const text = firstWords(document.text, row.start, Math.min(end, row.parent!.end), ROW_CHARACTERS);
    const titleLength = link.end - link.start;
    if (asked.asksAgain(url) === "maybe" && text.length < RESULT_CHARACTERS) return [];
    if (COUNT.test(text) && asked.hasField(url)) return [];
    const weight = LINKED_WEIGHT * text.length + TITLE.weight * Math.min(titleLength, TITLE.characters);
    return { url: asked.withoutEcho(url, words), text, nofollow: link.hasWord("rel", "nofollow") || undefined, weight };
  });
  if (!rows.length) return undefined;
  return { rows: rows.map(({ weight: _, ...row }) => row), weight: rows.reduce((sum, { weight }) => sum + weight, 0) };
}

/** The largest element around a link that holds neither of its neighbours. A lone link takes its row, or else its block. */
function rowOf(link: Element, previous: Element | undefined, next: Element | undefined): Element {
  let row = link;
  if (!previous && !next) {
    while (row.parent!.parent && !ROW_TAGS.has(row.name)) row = row.parent!;
    if (ROW_TAGS.has(row.name)) return row;
    for (row = link; row.parent!.parent && !(row.traits & BLOCK);) row = row.parent!;
    return row;
  }
  const holds = (outer: Element, other?: Element): boolean =>
    other !== undefined && other.index >= outer.index && other.index < outer.after;
  while (!holds(row.parent!, previous) && !holds(row.parent!, next)) row = row.parent!;
  return row;
}

/** Paragraphs without a class are prose. */
function mayBeRow(element: Element): boolean {
  return ROW_TAGS.has(element.name) || element.name === "div" || (element.name === "p" && !!element.attribute("class"));
}

/** Rows that are the records themselves. */
function plainList(group: Element[], { document, base, asked }: ListSource): List | undefined {
  const targetOf = targetsFrom(base);
  const isFilter = (row: Element): boolean =>
    someInside(document, row, (link) => {
      const isMost = link.name === "a" && 2 * (link.end - link.start) > row.end - row.start;
      const url = isMost && targetOf(link.url("href") ?? "#");
      return Boolean(url && url !== asked.url && asked.hasField(url));
    }, LAYOUT_SEARCH);
  const cellsOf = (row: Element): number => childrenOf(document, row).filter(({ name }) => name === "td").length;
  const isLayout = (row: Element): boolean =>
    someInside(document, row, ({ name }) => LAYOUT_TAGS.has(name), LAYOUT_SEARCH);
  const classOf = (row: Element): string => row.keyword("class").split(/\s/)[0];
  const isTagged = ROW_TAGS.has(group[0].name);
  const alike = isTagged ? group : [...Map.groupBy(group, classOf).values()].sort((a, b) => b.length - a.length)[0];
  const elements = alike.filter((row) => !isLayout(row) && !isFilter(row) && (row.name !== "tr" || cellsOf(row) > 1));
  if (elements.length < (isTagged ? 1 : LEAST_PLAIN_ROWS)) return undefined;
  const rows = elements.map(({ start, end }) => ({ text: firstWords(document.text, start, end, ROW_CHARACTERS) }));
  return { rows, weight: rows.reduce((sum, { text }) => sum + text.length, 0) };
}
