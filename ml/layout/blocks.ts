// A page's layout: the sequence of its blocks, each reduced to its shape. It tells kinds of page apart that share their
// words, such as a course and its teacher's home page.
import type { Link } from "../../core/html/page.ts";

/** How many runs of like blocks are kept, from the top of the page. */
const MAX_RUNS = 16;
const MAX_BLOCKS = 200;
/** A block has up to four lengths, and these traits. */
const LENGTHS = [25, 70, 250];
const TRAITS = [/\d{3}/, /\S@\S|:\/\//, /[\t;={]/, /[.!?。]$/, /^[^:]{2,30}:/];
const LINK_BIT = 1 << TRAITS.length + 2;
/** Traits are looked for in this many characters from a block's start, and in its last. */
const READ_LENGTH = 80;

/** The BiLSTM's inputs for one run: its length as one of four, its traits, whether it is a link, and its size. */
export const STEP_SIZE = LENGTHS.length + 1 + TRAITS.length + 2;

function shapeOf(block: string, anchors: string[]): number {
  const read = block.length > READ_LENGTH ? block.slice(0, READ_LENGTH) + block.at(-1) : block;
  let shape = anchors.includes(block) ? LINK_BIT : 0;
  for (const length of LENGTHS) if (block.length > length) shape++;
  for (let i = 0; i < TRAITS.length; i++) if (TRAITS[i].test(read)) shape |= 4 << i;
  return shape;
}

/** Two bytes for each run of like blocks: their shape and their number. `text` has one block a line. */
export function layoutOf(text: string, links: Link[]): Uint8Array {
  const anchors = links.slice(0, MAX_BLOCKS).map(({ anchor }) => anchor);
  const runs: number[] = [];
  // Most pages have all their runs after a few blocks, so the text is not split ahead.
  for (let blocks = 0, start = 0; blocks < MAX_BLOCKS && start <= text.length; blocks++) {
    const end = (text.indexOf("\n", start) + 1 || text.length + 1) - 1;
    const shape = shapeOf(text.slice(start, end), anchors);
    start = end + 1;
    if (shape === runs.at(-2)) runs[runs.length - 1]++;
    else if (runs.length < 2 * MAX_RUNS) runs.push(shape, 1);
    else break;
  }
  return Uint8Array.from(runs);
}

/** A layout as the BiLSTM's input: `STEP_SIZE` values for each run. */
export function sequenceOf(layout: Uint8Array): Float32Array {
  const sequence = new Float32Array(layout.length / 2 * STEP_SIZE);
  for (let run = 0, at = 0; run < layout.length; run += 2, at += STEP_SIZE) {
    sequence[at + (layout[run] & 3)] = 1;
    for (let bit = 0; bit <= TRAITS.length; bit++) sequence[at + 4 + bit] = layout[run] >> bit + 2 & 1;
    sequence[at + STEP_SIZE - 1] = Math.log(layout[run + 1]);
  }
  return sequence;
}
