// Which old line became which new one, and which of their words differ.
// @ts-types="diff"
import { diffArrays } from "../diff/diff/array.js";

/** @typedef {{ before: string, after: string }} Run A stretch of two lines: the same in both, or changed. */

/** It knows the words of scripts without spaces too, such as Chinese and Thai. */
const SEGMENTER = new Intl.Segmenter(undefined, { granularity: "word" });
/** Two lines are versions of one if they share this much of their words. */
const MIN_LIKENESS = 0.4;
/** The search takes time by the square of this. Texts that differ more are shown without marks. */
const MAX_EDITS = 600;

/**
 * Pairs old and new lines, in their order, so that the pairs are as alike as can be. A line without a partner stands
 * alone, unless as many old as new ones are left between two pairs: those have taken each other's place.
 * @param {string[]} removed
 * @param {string[]} added
 * @returns {Partial<Run>[]}
 */
export function pairLines(removed, added) {
  /** @type {Partial<Run>[]} */
  const rows = [];
  let [from, newFrom] = [0, 0];
  for (const [to, newTo] of [...alikeLines(removed, added), [removed.length, added.length]]) {
    const [old, now] = [removed.slice(from, to), added.slice(newFrom, newTo)];
    if (old.length === now.length) rows.push(...old.map((before, index) => ({ before, after: now[index] })));
    else rows.push(...old.map((before) => ({ before })), ...now.map((after) => ({ after })));
    if (to < removed.length) rows.push({ before: removed[to], after: added[newTo] });
    [from, newFrom] = [to + 1, newTo + 1];
  }
  return rows;
}

/**
 * Two lines as runs of words. Changes that only spaces part are one run. Nothing if they differ too much to search.
 * @param {string} before
 * @param {string} after
 */
export function compareWords(before, after) {
  const parts = diffArrays(segmentsOf(before), segmentsOf(after), { maxEditLength: MAX_EDITS });
  if (!parts) return undefined;
  /** @type {Run[]} */
  const runs = [];
  let wasChanged = false;
  for (const [index, { value, added, removed }] of parts.entries()) {
    const text = value.join("");
    /** @type {boolean} */
    const isChanged = added || removed || (wasChanged && !text.trim() && index < parts.length - 1);
    if (!isChanged || !wasChanged) runs.push({ before: "", after: "" });
    if (!added) runs[runs.length - 1].before += text;
    if (!removed) runs[runs.length - 1].after += text;
    wasChanged = isChanged;
  }
  return runs;
}

/**
 * The indexes of the pairs, in order, whose likenesses have the highest sum.
 * @param {string[]} removed
 * @param {string[]} added
 */
function alikeLines(removed, added) {
  const [old, now] = [removed.map(wordsOf), added.map(wordsOf)];
  // best[i][j] is the highest sum for the lines from i and from j on.
  const best = Array.from({ length: old.length + 1 }, () => new Float64Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      const likeness = 2 * old[i].intersection(now[j]).size / (old[i].size + now[j].size);
      best[i][j] = Math.max(
        best[i + 1][j],
        best[i][j + 1],
        likeness >= MIN_LIKENESS ? likeness + best[i + 1][j + 1] : 0,
      );
    }
  }
  const pairs = [];
  for (let i = 0, j = 0; best[i][j] > 0;) {
    if (best[i][j] === best[i + 1][j]) i++;
    else if (best[i][j] === best[i][j + 1]) j++;
    else pairs.push([i++, j++]);
  }
  return pairs;
}

/** @param {string} line */
function segmentsOf(line) {
  return Array.from(SEGMENTER.segment(line), ({ segment }) => segment);
}

/** @param {string} line */
function wordsOf(line) {
  return new Set(segmentsOf(line.toLowerCase()).filter((segment) => /[\p{L}\p{N}]/u.test(segment)));
}
