import { UNPRINTABLE } from "../../core/text/one_line.ts";
import type { Gap } from "./align.ts";
import type { Difference } from "./difference.ts";
import { type Edit, type Side, tokenGaps } from "./edits.ts";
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
  if (!before || !after) return [`${before ? "-" : "+"} ${clipped((before ?? after)!.block.text, 0, LONG_LINE)}`];
  const texts = [before.block.text, after.block.text];
  const [old, now] = texts.every(({ length }) => length <= 2 * SHORT_LINE) ? texts : abridged(before, after);
  return [`- ${old}`, `+ ${now}`];
}

/** Both versions of a long block, cut down to what differs and the same words around it, so that only that differs. */
function abridged(before: Side, after: Side): string[] {
  const versions = [before, after].map(({ block: { text }, tokens }) => ({ text, tokens, line: "", end: 0 }));
  for (const { from, to, newFrom, newTo } of tokenGaps(before, after)) {
    if (versions.some(({ line }) => line.length >= LONG_LINE)) break;
    for (const [version, ...bounds] of [[versions[0], from, to], [versions[1], newFrom, newTo]] as const) {
      const { text, tokens } = version;
      const [start, end] = bounds.map((index) => tokens[index]?.at ?? text.length);
      version.line += between(text.slice(version.end, start), version.end === 0);
      version.line += clipped(text.slice(start, end), 0, LONG_LINE);
      version.end = end;
    }
  }
  return versions.map(({ text, line, end }) => line + clipped(text.slice(end), 0, MARGIN));
}

/** Unchanged text that leads to an edit: its end, and unless it opens the block, its start. */
function between(text: string, isFirst: boolean): string {
  // Only one version may have a space before the edit.
  const { length } = text.trimEnd();
  if (length <= (isFirst ? 1 : 2) * MARGIN) return text;
  const end = clipped(text, length - MARGIN, text.length);
  return isFirst ? end : `${clipped(text, 0, MARGIN).slice(0, -1)} ${ELLIPSIS} ${end.slice(1)}`;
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
