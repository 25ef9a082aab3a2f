import { UNPRINTABLE } from "../../core/text/one_line.ts";
import type { Gap } from "./align.ts";
import type { Difference } from "./difference.ts";
import type { Edit, Side } from "./edits.ts";
import type { MarkupChange } from "./markup.ts";
import type { ValueChange } from "./offers.ts";

const MAX_EDITS = 20;
const MAX_ITEMS = 3;
/** Lengths in characters: of a line of context or markup, of an edited line, and of what is kept around an edit. */
const SHORT_LINE = 100;
const LONG_LINE = 400;
const MARGIN = 50;
const ELLIPSIS = "…";

/** The difference as plain text. Of many edits, those with the highest scores are shown, the significant ones first. */
export function describe({ after, edits, markup, offers }: Difference, scores: number[]): string {
  const ranked = [...edits.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, MAX_EDITS).sort((a, b) => a - b);
  const { leading = [], other = [] } = Object.groupBy(ranked, (i) => scores[i] >= 0.5 ? "leading" : "other");
  const introduced = new Set<Gap>();
  const hunksOf = (indexes: number[]): string[][] =>
    Array.from(Map.groupBy(indexes.map((i) => edits[i]), ({ gap }) => gap), ([gap, edits]) => {
      const context = introduced.has(gap) ? [] : contextOf(gap, after);
      introduced.add(gap);
      return [...context, ...edits.flatMap(linesOfEdit)];
    });
  const hunks = [...hunksOf(leading), linesOfValues(offers), ...hunksOf(other)];
  if (edits.length > ranked.length) hunks.push(["  (more edits are not shown)"]);
  // An edited text brings its own elements and classes, which would only hide it.
  const relevant = markup.filter(({ aspect }) => edits.length === 0 || (aspect !== "element" && aspect !== "class"));
  return joinHunks([...hunks, relevant.flatMap(linesOfMarkup)]);
}

/** The lines of a diff for values that are read apart from the text. */
export function linesOfValues(values: ValueChange[]): string[] {
  return values.slice(0, MAX_EDITS).flatMap(({ label, before, after }) => [
    ...before === null ? [] : [`- [${label}] ${clipped(before, 0, LONG_LINE)}`],
    ...after === null ? [] : [`+ [${label}] ${clipped(after, 0, LONG_LINE)}`],
  ]);
}

/** A diff of the hunks that have lines. */
export function joinHunks(hunks: string[][]): string {
  const printable = (line: string): string => line.replaceAll("\t", " | ").replace(UNPRINTABLE, "");
  return hunks.filter(({ length }) => length > 0).map((lines) => lines.map(printable).join("\n")).join(
    `\n${ELLIPSIS}\n`,
  );
}

function contextOf({ newFrom }: Gap, after: Difference["after"]): string[] {
  return newFrom > 0 ? [`  ${clipped(after[newFrom - 1].text, 0, SHORT_LINE)}`] : [];
}

function linesOfEdit({ before, after }: Edit): string[] {
  const [old, now] = [before, after].map((side) => side?.block.text ?? "");
  const start = Math.max(0, commonStart(old, now) - MARGIN);
  const tail = commonEnd(old, now);
  const line = (sign: string, side: Side | undefined): string[] => {
    if (!side) return [];
    const { text } = side.block;
    const end = Math.max(start + MARGIN, text.length - tail) + MARGIN;
    return [`${sign} ${text.length <= 2 * SHORT_LINE ? text : around(side, start, end)}`];
  };
  return [...line("-", before), ...line("+", after)];
}

/** The stretch from `start` to `end`. If that is long, only its parts around changed tokens. */
function around({ block: { text }, changed }: Side, start: number, end: number): string {
  if (end - start <= LONG_LINE || changed.length === 0) return clipped(text, start, Math.min(end, start + LONG_LINE));
  const parts: { start: number; end: number }[] = [];
  let room = LONG_LINE;
  for (const { at, text: token } of changed) {
    if (room <= 0) break;
    if (!(at - MARGIN <= parts.at(-1)?.end!)) {
      parts.push({ start: Math.max(0, at - MARGIN), end: Math.max(0, at - MARGIN) });
    }
    const part = parts.at(-1)!;
    const growth = Math.min(at + token.length + MARGIN - part.end, LONG_LINE);
    part.end += growth;
    room -= growth;
  }
  return parts.map((part) => clipped(text, part.start, part.end)).join("").replaceAll(
    ELLIPSIS + ELLIPSIS,
    ` ${ELLIPSIS} `,
  );
}

function linesOfMarkup({ aspect, removed, added }: MarkupChange): string[] {
  // Two versions of a long script or URL are shown from their first difference.
  const lines = (sign: string, items: string[], others: string[]): string[] =>
    items.slice(0, MAX_ITEMS).map((item, i) => {
      const start = item.length > SHORT_LINE ? Math.max(0, commonStart(item, others[i] ?? "") - MARGIN) : 0;
      return `${sign} [${aspect}] ${clipped(item, start, start + SHORT_LINE)}`;
    });
  const more = Math.max(0, removed.length - MAX_ITEMS) + Math.max(0, added.length - MAX_ITEMS);
  return [
    ...lines("-", removed, added),
    ...lines("+", added, removed),
    ...more ? [`  [${aspect}] and ${more} more`] : [],
  ];
}

/** A stretch of `text`, drawn in to whole words where they are short, with an ellipsis at each cut. */
function clipped(text: string, start: number, end: number): string {
  let stretch = text.slice(start, end);
  if (start > 0) stretch = ELLIPSIS + stretch.replace(/^\S{0,15}\s/, "");
  return end < text.length ? stretch.replace(/\s\S{0,15}$/, "") + ELLIPSIS : stretch;
}

function commonStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function commonEnd(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.at(-1 - length) === b.at(-1 - length)) length++;
  return length;
}
