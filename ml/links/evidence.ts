// What the frontier keeps of the links to a URL. It holds terms and keys, not scores, so no model outdates it.
import type { Link } from "../../core/html/page.ts";
import { keyOf, phraseOf, termsOf, wordsOfUrl } from "../text/terms.ts";

export const ANCHOR_TERMS = 6;
export const URL_TERMS = 4;
export const CONTEXT_TERMS = 12;
export const NEIGHBOURS = 4;
export const PARENTS = 10;

/** Evidence is 32-bit words at these places. A list that is not full ends with a zero. */
export const enum At {
  /** How many pages link to the URL. */
  ParentCount = 0,
  /** How good the link is whose anchor and context are kept. */
  Merit = 1,
  /** The anchor as a whole. */
  Name = 2,
  Anchor = 3,
  Url = Anchor + ANCHOR_TERMS,
  Context = Url + URL_TERMS,
  /** The keys of URLs whose links stand next to a link to this one. */
  Neighbours = Context + CONTEXT_TERMS,
  /** A sample of the parents, two words each. Only as many are stored as there are. */
  Parents = Neighbours + NEIGHBOURS,
  End = Parents + 2 * PARENTS,
}

/** A page that links to the URL. */
export interface Parent {
  key: number;
  /** Its best topic and score when it was fetched, for when the model has forgotten it. */
  queue: number;
  score: number;
  links: Link[];
}

const words = new Uint32Array(At.End);
const bytes = new Uint8Array(words.buffer);

function write(start: number, size: number, terms: number[]): void {
  for (let i = 0; i < size; i++) words[start + i] = terms[i] ?? 0;
}

/** A URL's evidence as words, valid until the next call. Without evidence, the URL's last words are its anchor. */
export function unpack(url: string, evidence: Uint8Array | null): Uint32Array {
  words.fill(0);
  if (evidence) bytes.set(evidence);
  else {
    const terms = termsOf(wordsOfUrl(url)).slice(-URL_TERMS);
    write(At.Url, URL_TERMS, terms);
    write(At.Anchor, ANCHOR_TERMS, terms);
  }
  return words;
}

/** The evidence once `parent.links[index]` is added. */
export function addLink(url: string, evidence: Uint8Array | null, parent: Parent, index: number): Uint8Array {
  const { links } = parent;
  const { anchor, context, inContent } = links[index];
  unpack(url, evidence);
  const count = ++words[At.ParentCount];
  const score = Math.round(255 * parent.score);
  // Cutting text into terms is the costly step, so a link replaces the kept one only if it is clearly better.
  const merit = 1 + (anchor ? 256 : 0) + (inContent ? 128 : 0) + score;
  if (count === 1 || merit > words[At.Merit] + 64) {
    const terms = termsOf(anchor, ANCHOR_TERMS);
    words[At.Merit] = merit;
    words[At.Name] = phraseOf(terms);
    if (terms.length) write(At.Anchor, ANCHOR_TERMS, terms);
    const around = termsOf(context);
    const skipped = Math.max(0, around.length - CONTEXT_TERMS) >> 1;
    write(At.Context, CONTEXT_TERMS, around.slice(skipped));
  }
  if (2 * count <= NEIGHBOURS) {
    write(
      At.Neighbours + 2 * (count - 1),
      2,
      [links[index - 1], links[index + 1]].map((link) => link && keyOf(link.url)),
    );
  }
  // Reservoir sampling, with the parent's key as the random number.
  const place = count <= PARENTS ? count - 1 : (parent.key ^ words[At.Name]) % count;
  if (place < PARENTS) {
    words[At.Parents + 2 * place] = parent.key | score << 24;
    words[At.Parents + 2 * place + 1] = parent.queue << 20 | Math.min(links.length, 1023) << 10 | Math.min(index, 1023);
  }
  return bytes.slice(0, 4 * (At.Parents + 2 * Math.min(count, PARENTS)));
}
