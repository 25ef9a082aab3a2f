// What the `learned` strategy stores with a queued URL about the links to it. It is terms and keys, not model outputs,
// so every new model can rank the URL again. The layout is a stored format.
import type { Link } from "../../core/html/page.ts";
import { keyOf, phraseOf, termsOf, wordsOfUrl } from "../text/terms.ts";

/** How many terms of the anchor are kept. */
export const ANCHOR_TERMS = 6;
/** How many of the URL's last terms are kept. */
export const URL_TERMS = 4;
/** How many terms of the text around the link are kept. */
export const CONTEXT_TERMS = 12;
/** How many URLs of adjacent links are kept. */
export const NEIGHBOURS = 4;
/** How many of the linking pages are sampled. */
export const PARENTS = 10;

/** The offset of each field in the evidence, in 32-bit words. A list that is not full ends with a zero. */
export const enum Field {
  /** How many pages link to the URL. */
  ParentCount = 0,
  /** How good the link is whose anchor and context are kept. */
  Quality = 1,
  /** A hash of the whole anchor. */
  AnchorKey = 2,
  Anchor = 3,
  Url = Anchor + ANCHOR_TERMS,
  Context = Url + URL_TERMS,
  /** The keys of the URLs whose links are next to a link to this one. */
  Neighbours = Context + CONTEXT_TERMS,
  /**
   * A sample of the parents, two words each: score (8 bits) and key (24), then topic (12), number of links (10) and
   * this link's position (10). Only the filled slots are stored.
   */
  Parents = Neighbours + NEIGHBOURS,
  End = Parents + 2 * PARENTS,
}

/** A page that links to the URL. */
export interface Parent {
  key: number;
  /** Its best topic and score when it was fetched, which are used once it has left the training set. */
  topic: number;
  score: number;
  links: Link[];
}

const words = new Uint32Array(Field.End);
const bytes = new Uint8Array(words.buffer);

function write(start: number, size: number, terms: number[]): void {
  for (let i = 0; i < size; i++) words[start + i] = terms[i] ?? 0;
}

/**
 * A URL's evidence, indexed by `Field`. The next call overwrites it. Without evidence, the URL's last terms also serve
 * as the anchor.
 */
export function unpackEvidence(url: string, evidence: Uint8Array | null): Uint32Array {
  words.fill(0);
  if (evidence) bytes.set(evidence);
  else {
    const terms = termsOf(wordsOfUrl(url)).slice(-URL_TERMS);
    write(Field.Url, URL_TERMS, terms);
    write(Field.Anchor, ANCHOR_TERMS, terms);
  }
  return words;
}

/** Returns the evidence with `parent.links[index]` added. */
export function evidenceWithLink(url: string, evidence: Uint8Array | null, parent: Parent, index: number): Uint8Array {
  const { links } = parent;
  const { anchor, context, inContent } = links[index];
  unpackEvidence(url, evidence);
  const count = ++words[Field.ParentCount];
  const score = Math.round(255 * parent.score);
  // Tokenising is the costly step, so a link replaces the kept one only if it is clearly better.
  const quality = 1 + (anchor ? 256 : 0) + (inContent ? 128 : 0) + score;
  if (count === 1 || quality > words[Field.Quality] + 64) {
    const terms = termsOf(anchor, ANCHOR_TERMS);
    words[Field.Quality] = quality;
    words[Field.AnchorKey] = phraseOf(terms);
    if (terms.length) write(Field.Anchor, ANCHOR_TERMS, terms);
    const around = termsOf(context);
    const skipped = Math.max(0, around.length - CONTEXT_TERMS) >> 1;
    write(Field.Context, CONTEXT_TERMS, around.slice(skipped));
  }
  if (2 * count <= NEIGHBOURS) {
    write(
      Field.Neighbours + 2 * (count - 1),
      2,
      [links[index - 1], links[index + 1]].map((link) => link && keyOf(link.url)),
    );
  }
  // Reservoir sampling, with the parent's key as the random number.
  const place = count <= PARENTS ? count - 1 : (parent.key ^ words[Field.AnchorKey]) % count;
  if (place < PARENTS) {
    words[Field.Parents + 2 * place] = parent.key | score << 24;
    words[Field.Parents + 2 * place + 1] = parent.topic << 20 | Math.min(links.length, 1023) << 10 |
      Math.min(index, 1023);
  }
  return bytes.slice(0, 4 * (Field.Parents + 2 * Math.min(count, PARENTS)));
}
