// Joins small parts of a text into pieces of a bounded length.
import { crc32 } from "node:zlib";

/** The share of the room that a cut leaves on either side, if it can. */
const LEAST_SHARE = 1 / 3;

/**
 * Joins parts into pieces of at most `room` characters. A part that had to be cut is given as several pieces, which
 * stay apart. None may be longer than `room`.
 */
export function pack(parts: string[][], separator: string, room: number): string[] {
  const runs: string[][] = [[]];
  for (const pieces of parts) {
    for (const [i, piece] of pieces.entries()) {
      if (i) runs.push([]);
      runs.at(-1)!.push(piece);
    }
  }
  return runs.filter((run) => run.length).flatMap((run) => packRun(run, separator, room));
}

/**
 * Cuts before the part with the lowest hash, and again on each side, until all fits. Filling each piece in turn would
 * move every later cut after an edit. These cuts depend on the text beside them, so most of them stay.
 */
function packRun(parts: string[], separator: string, room: number): string[] {
  const offsets = [0];
  for (const { length } of parts) offsets.push(offsets.at(-1)! + length + separator.length);
  const lengthOf = (from: number, to: number): number => offsets[to] - offsets[from] - separator.length;
  if (lengthOf(0, parts.length) <= room) return [parts.join(separator)];

  const hashes = parts.map((part) => crc32(part));
  const pieces: string[] = [];
  const ranges = [[0, parts.length]];
  while (ranges.length) {
    const [from, to] = ranges.pop()!;
    if (to - from === 1 || lengthOf(from, to) <= room) {
      pieces.push(parts.slice(from, to).join(separator));
      continue;
    }
    let best = { cut: 0, rank: Infinity, shorter: -Infinity };
    for (let cut = from + 1; cut < to; cut++) {
      const shorter = Math.min(lengthOf(from, cut), lengthOf(cut, to));
      const rank = shorter >= room * LEAST_SHARE ? hashes[cut] : Infinity;
      if (rank < best.rank || (rank === best.rank && shorter > best.shorter)) best = { cut, rank, shorter };
    }
    ranges.push([best.cut, to], [from, best.cut]);
  }
  return pieces;
}
