// Says in one line what a change comes to.
import { oneLine, SUMMARY_LENGTH } from "../../core/text/one_line.ts";
import type { Gap } from "./align.ts";
import type { Block } from "./blocks.ts";
import type { Difference } from "./difference.ts";
import { type Edit, type Side, tokenGaps } from "./edits.ts";
import { isLasting } from "./kinds.ts";
import type { ValueChange } from "./offers.ts";
import { PLACES } from "./places.ts";

/** In characters: a line that is shown whole, the most of a longer text, and the words kept around an edit. */
const SHORT_LINE = 30;
const EXCERPT = 80;
const MARGIN = 30;
/** Changed tokens this close together are one edit. */
const NEAR_TOKENS = 3;
/** How many blocks above a price its product may be named. */
const SUBJECT_REACH = 3;
const MAX_PARTS = 6;
const MORE_LENGTH = 20;

/** The significant edits, the surest first. If there are none, the other edits, or else the markup. */
export function summarize({ edits, offers, markup, after }: Difference, scores: number[]): string {
  const ranked = [...edits.keys()].sort((a, b) => Math.round(10 * scores[b]) - Math.round(10 * scores[a]));
  const significant = describeEdits(ranked.filter((i) => scores[i] >= 0.5).map((i) => edits[i]), after);
  const digitsOf = (text: string): string => text.replace(/[.,]00(?!\d)|\D/g, "");
  // A new price is mostly in the text too.
  const unshown = offers.filter(({ after }) =>
    !digitsOf(after!) || !significant.some((part) => digitsOf(part).includes(digitsOf(after!)))
  );
  const parts = [...unshown.map(describeValue), ...significant];
  if (parts.length) return summaryOf(parts);
  if (edits.length) return summaryOf(describeEdits(ranked.map((i) => edits[i]), after));
  return `Changed in the markup: ${markup.map(({ aspect }) => aspect).join(", ")}`;
}

/** As many of the parts as fit in one line, and how many more there are. */
export function summaryOf(parts: string[]): string {
  let summary = "";
  let shown = 0;
  for (const part of parts.slice(0, MAX_PARTS)) {
    const longer = `${summary}${shown ? "; " : ""}${oneLine(part, SUMMARY_LENGTH - MORE_LENGTH)}`;
    if (longer.length > SUMMARY_LENGTH - MORE_LENGTH) break;
    [summary, shown] = [longer, shown + 1];
  }
  return shown < parts.length ? `${summary}; and ${parts.length - shown} more` : summary;
}

/** Such as "price: €19.99 → €17.49". */
export function describeValue({ label, before, after }: ValueChange): string {
  const [old, now] = [before, after].map((value) =>
    value === null ? "(not found)" : oneLine(value, EXCERPT) || "(empty)"
  );
  return `${oneLine(label, EXCERPT)}: ${old} → ${now}`;
}

/** One part for each rewritten block, and one for the blocks that were added or removed together. */
function describeEdits(edits: Edit[], blocks: Block[]): string[] {
  const verbOf = ({ before, after, moved }: Edit): string =>
    moved ? "Moved" : !before ? "Added" : !after ? "Removed" : "";
  const groups = Map.groupBy(edits, (edit) => verbOf(edit) ? `${verbOf(edit)} ${edit.gap.from}` : edit);
  const parts = Array.from(groups.values(), (group) => {
    const [{ before, after }] = group;
    if (before && after) return subjectOf(after.block, blocks) + describeRewrite(before, after);
    const shown = group.map(({ before, after }) => (after ?? before)!.block).sort((a, b) => a.position - b.position);
    const text = shown.map(({ text }) => text).join(" / ");
    return `${verbOf(group[0])}: ${oneLine(text, 2 * EXCERPT)}`;
  });
  return [...new Set(parts)];
}

/** A bare number or price is told with the link or heading above it, unless it is the price of the page's product. */
function subjectOf(block: Block, blocks: Block[]): string {
  if (block.places & PLACES.title) return "Title: ";
  if (block.offer === "price" || /\p{L}{4}/u.test(block.text) || !/\p{N}/u.test(block.text)) return "";
  const at = blocks.indexOf(block);
  const subject = blocks.slice(Math.max(0, at - SUBJECT_REACH), at)
    .findLast(({ linkShare, places }) => linkShare > 0.5 || places & PLACES.heading);
  return subject ? `${oneLine(subject.text, 2 * SHORT_LINE)}: ` : "";
}

/** Such as "A ticket costs [12 → 19] euros." Ages and counters in the same block are passed over. */
function describeRewrite(before: Side, after: Side): string {
  const [old, now] = [before.block.text, after.block.text];
  const stretches = lastingStretches(before, after);
  if (Math.max(old.length, now.length) <= SHORT_LINE || stretches.length === 0) {
    return `${oneLine(old, EXCERPT)} → ${oneLine(now, EXCERPT)}`;
  }
  const { from, to, newFrom, newTo } = stretches[0];
  const [oldStart, oldEnd] = wordsAround(before, from, to);
  const [start, end] = wordsAround(after, newFrom, newTo);
  const [removed, added] = [old.slice(oldStart, oldEnd), now.slice(start, end)].map((text) => oneLine(text, EXCERPT));
  const lead = start > MARGIN ? `…${now.slice(start - MARGIN, start).replace(/^\S{0,15}\s/, "")}` : now.slice(0, start);
  const tail = (/^\s/.test(now.slice(end)) || start === end ? " " : "") + oneLine(now.slice(end), MARGIN);
  const edit = removed && added ? `${removed} → ${added}` : added ? `+ ${added}` : `− ${removed}`;
  return `${lead}[${edit}]${tail}${stretches.length > 1 ? ` (${stretches.length} edits)` : ""}`;
}

function lastingStretches(before: Side, after: Side): Gap[] {
  const lasting = new Set(
    [before, after].flatMap(({ changed, kinds }) => changed.filter((_, i) => isLasting(kinds[i]))),
  );
  const gaps = tokenGaps(before, after);
  const lastingGaps = gaps.filter(({ from, to, newFrom, newTo }) =>
    [...before.tokens.slice(from, to), ...after.tokens.slice(newFrom, newTo)].some((token) => lasting.has(token))
  );
  const stretches: Gap[] = [];
  for (const gap of lastingGaps.length ? lastingGaps : gaps) {
    const last = stretches.at(-1);
    if (last && gap.from - last.to <= NEAR_TOKENS) Object.assign(last, { to: gap.to, newTo: gap.newTo });
    else stretches.push({ ...gap });
  }
  return stretches;
}

/** The offsets of some tokens, with a currency sign or other short affix that touches them. */
function wordsAround({ tokens, block: { text } }: Side, from: number, to: number): [start: number, end: number] {
  const start = tokens[from]?.at ?? text.length;
  if (from === to) return [start, start];
  const end = tokens[to - 1].at + tokens[to - 1].text.length;
  return [start - Number(/\p{Sc}/u.test(text[start - 1] ?? "")), end + Number(/[\p{Sc}%]/u.test(text[end] ?? ""))];
}
