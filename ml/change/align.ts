import { diffArrays } from "diff";

/** A stretch in which two lists differ: `before[from..to)` gave way to `after[newFrom..newTo)`. */
export interface Gap {
  from: number;
  to: number;
  newFrom: number;
  newTo: number;
}

/**
 * Where two lists differ. Myers' search takes time by the square of the differences, so it skips the items that
 * only one list has, and gives up after `maxMoves` of the others. Then only the common start and end are matched.
 */
export function gapsBetween(before: string[], after: string[], maxMoves: number): Gap[] {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const old = before.slice(head, before.length - tail);
  const now = after.slice(head, after.length - tail);

  const gaps: Gap[] = [];
  let from = head;
  let newFrom = head;
  for (const [i, j] of [...matches(old, now, maxMoves), [old.length, now.length]]) {
    const to = head + i;
    const newTo = head + j;
    if (to > from || newTo > newFrom) gaps.push({ from, to, newFrom, newTo });
    [from, newFrom] = [to + 1, newTo + 1];
  }
  return gaps;
}

function* matches(old: string[], now: string[], maxEditLength: number): Generator<[number, number]> {
  const oldShared = indicesIn(old, new Set(now));
  const newShared = indicesIn(now, new Set(old));
  if (oldShared.length === 0) return;
  const runs = diffArrays(oldShared.map((i) => old[i]), newShared.map((j) => now[j]), { maxEditLength });
  let i = 0;
  let j = 0;
  for (const { count, added, removed } of runs ?? []) {
    if (added) j += count;
    else if (removed) i += count;
    else for (let n = 0; n < count; n++) yield [oldShared[i++], newShared[j++]];
  }
}

function indicesIn(items: string[], others: Set<string>): number[] {
  return [...items.keys().filter((i) => others.has(items[i]))];
}
