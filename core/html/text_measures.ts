import type { Document } from "./document.ts";
import { Hint } from "./hints.ts";
import { BLOCK, CELL } from "./tags.ts";

/** The first characters of a line count for less, so that labels and datelines weigh little against sentences. */
const SHORT_LINE = 30;
const SHORT_LINE_WEIGHT = 0.3;
/** A line with a greater share of link text is not prose. */
const PROSE_LINK_SHARE = 0.6;
/** Links add a little to the density, or a page of links would have it highest in its footer. */
const LINK_WEIGHT = 0.1;
/** How much of an element's density passes to its parent. */
const DECAY = 0.6;
/** A block that holds nearly all the prose itself is denser than its parent. */
const OWN_TEXT_WEIGHT = 1.1;

/**
 * Amounts of text in each element, by index. Descendants that are hinted as not content count only as `boilerplate`.
 */
export interface TextMeasures {
  length: Float32Array;
  links: Float32Array;
  prose: Float32Array;
  boilerplate: Float32Array;
  /** Prose again, but counting for less the deeper it lies: highest in the element that directly holds the most. */
  density: Float32Array;
}

/** Measures the text of every element, in one pass. */
export function measureText({ elements }: Document, hints: Uint8Array): TextMeasures {
  const count = elements.length;
  const all = new Float32Array(7 * count);
  const [length, links, prose, boilerplate, density, line, lineLinks] = Array.from(
    { length: 7 },
    (_, n) => all.subarray(n * count, (n + 1) * count),
  );
  // Backwards, so that an element is complete before it is added to its parent.
  for (let i = count - 1; i >= 0; i--) {
    const { ownLength, ownLinkLength, traits, parent, start, end } = elements[i];
    length[i] += ownLength;
    line[i] += ownLength;
    links[i] += ownLinkLength;
    lineLinks[i] += ownLinkLength;
    const unwanted = hints[i] > Hint.None;
    const endsLine = traits & (BLOCK | CELL) || unwanted || !parent;
    const ownProse = endsLine ? proseOf(line[i], lineLinks[i]) : 0;
    const ownDensity = endsLine ? ownProse + LINK_WEIGHT * lineLinks[i] : 0;
    const passedOn = ownDensity + DECAY * density[i];
    prose[i] += ownProse;
    density[i] += OWN_TEXT_WEIGHT * ownDensity;
    if (!parent) break;

    const p = parent.index;
    if (unwanted) {
      if (hints[i] !== Hint.Hidden) boilerplate[p] += end - start;
      continue;
    }
    length[p] += length[i];
    links[p] += links[i];
    prose[p] += prose[i];
    boilerplate[p] += boilerplate[i];
    density[p] += passedOn;
    if (endsLine) continue;
    line[p] += line[i];
    lineLinks[p] += lineLinks[i];
  }
  return { length, links, prose, boilerplate, density };
}

function proseOf(length: number, linkLength: number): number {
  if (linkLength >= PROSE_LINK_SHARE * length) return 0;
  const plain = length - linkLength;
  return plain - (1 - SHORT_LINE_WEIGHT) * Math.min(plain, SHORT_LINE);
}
