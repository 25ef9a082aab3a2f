// What the `learned` strategy stores with a queued URL about the links to it. It is terms and keys, not model outputs,
// so every new model can rank the URL again. The layout is a stored format.
import type { Analyzer } from "../text/analyzer.ts";
import { keyOf, termsOf, wordsOfUrl } from "../text/terms.ts";

/** How many terms of the anchor are kept. */
export const ANCHOR_TERMS = 6;
/** How many of the URL's last terms are kept. */
export const URL_TERMS = 4;
/** How many terms of the text around the link are kept. */
export const CONTEXT_TERMS = 12;
/** How many terms are kept of the labels over the link, and as many of the name of its page. */
export const LABEL_TERMS = 8;
/** How many keys are kept of labels, and as many of names and of lists. */
export const KEYS = 2;
/** How many URLs of adjacent links are kept. */
export const NEIGHBOURS = 4;
/** How many of the linking pages are sampled. */
export const PARENTS = 10;

/** The offset of each field in the evidence, in 32-bit words. A list that is not full ends with a zero. */
export const enum Field {
  /** How many pages link to the URL. */
  ParentCount = 0,
  /** How good the links are whose anchor (16 bits), labels (8) and page name (8) are kept. */
  Quality = 1,
  /** A hash of the whole anchor. */
  AnchorKey = 2,
  Anchor = 3,
  Url = Anchor + ANCHOR_TERMS,
  Context = Url + URL_TERMS,
  /** The keys of the URLs whose links are next to a link to this one. */
  Neighbours = Context + CONTEXT_TERMS,
  /** `Flag`s, and above them the length of the list that the page's name applies to. */
  Flags = Neighbours + NEIGHBOURS,
  /** The keys of the URL's folder, and of that with the first word of its file name. */
  Folder = Flags + 1,
  Stem = Folder + 1,
  /** The keys of lists that hold a link to the URL. */
  Lists = Stem + 1,
  /** The labels of the lists around the link, and the heading over it: hashes of the first two, and their terms. */
  LabelKeys = Lists + KEYS,
  Labels = LabelKeys + KEYS,
  /** The name of the linking page, which is the anchor that led to it and its title: their hashes and their terms. */
  NameKeys = Labels + LABEL_TERMS,
  Name = NameKeys + KEYS,
  /**
   * A sample of the parents, two words each: score (8 bits) and key (24), then topic (12), number of links (10) and
   * this link's position (10). Only the filled slots are stored.
   */
  Parents = Name + LABEL_TERMS,
  End = Parents + 2 * PARENTS,
}

/** The first four are set if they hold for any link to the URL. The others come from the URL's last words. */
export const enum Flag {
  InText = 1,
  InList = 2,
  /** The URL is in a folder below the linking page's. */
  Below = 4,
  SameHost = 8,
  IndexPage = 16,
  ContentsPage = 32,
  UtilityPage = 64,
}
/** The bits of `Field.Flags` that the flags take. */
export const FLAG_BITS = 8;

/** Marks the stored `ParentCount`. Without it, as in release 0.1, the parents follow the neighbours. */
const HAS_STRUCTURE = 1 << 30;

const INDEX_PAGE = /\/(?:index(?:\.\w+)*)?$/i;
/** The names of pages that list much of a site, and of those that most sites have and that list nothing. */
const CONTENTS_PAGE =
  /^(?:(?:\w+[-_])?(?:contents|toc|overview)|site-?map|[\w-]+index|docs?|documentation|manuals?|guides?|reference|library|directory|archives?|topics|categories)$/i;
const UTILITY_PAGE =
  /^(?:contact(?:-?us)?|imprint|impressum|legal|licen[cs]e|copyright|privacy(?:-?policy)?|datenschutz|terms|cookies|disclaimers?|credits|log-?in|sign-?(?:in|up)|register|search|downloads?|cart|donate)$/i;

const words = new Uint32Array(Field.End);
const bytes = new Uint8Array(words.buffer);

/** Fills a field with terms, and then zeros. */
export function writeField(evidence: Uint32Array, start: number, size: number, terms: ArrayLike<number>): void {
  for (let i = 0; i < size; i++) evidence[start + i] = terms[i] ?? 0;
}

/**
 * A URL's evidence, indexed by `Field`. The next call overwrites it. Without evidence, the URL's last terms also serve
 * as the anchor.
 */
export function unpackEvidence(
  url: string,
  evidence: Uint8Array | null | undefined,
  analyzer: Analyzer = { termsOf },
): Uint32Array {
  words.fill(0);
  if (evidence) bytes.set(evidence);
  if (words[Field.ParentCount] & HAS_STRUCTURE) {
    words[Field.ParentCount] ^= HAS_STRUCTURE;
    return words;
  }
  if (evidence) {
    words.copyWithin(Field.Parents, Field.Flags, Field.Flags + 2 * PARENTS).fill(0, Field.Flags, Field.Parents);
    words[Field.Flags] = Flag.InText | Flag.SameHost;
  } else {
    const terms = analyzer.termsOf(wordsOfUrl(url)).slice(-URL_TERMS);
    writeField(words, Field.Url, URL_TERMS, terms);
    writeField(words, Field.Anchor, ANCHOR_TERMS, terms);
  }
  const folder = folderOf(url);
  words[Field.Folder] = keyOf(folder);
  const stem = /^\p{L}{2,}/u.exec(url.slice(folder.length))?.[0];
  words[Field.Stem] = stem ? keyOf(folder + stem) : 0;
  const [name] = url.slice(folder.length).split(/[./?]/, 1);
  words[Field.Flags] |= (INDEX_PAGE.test(url) ? Flag.IndexPage : 0) |
    (CONTENTS_PAGE.test(name) ? Flag.ContentsPage : 0) | (UTILITY_PAGE.test(name) ? Flag.UtilityPage : 0);
  return words;
}

/** The evidence if it is the `learned` strategy's. Other strategies store a few bytes of their own in its place. */
export function learnedEvidence(evidence: Uint8Array | null): Uint8Array | null {
  return evidence && evidence.length >= 4 * Field.Flags && evidence.length % 4 === 0 ? evidence : null;
}

/** Copies what `unpackEvidence` returned into its stored form. */
export function packEvidence(): Uint8Array {
  const count = words[Field.ParentCount];
  words[Field.ParentCount] |= HAS_STRUCTURE;
  return bytes.slice(0, 4 * (Field.Parents + 2 * Math.min(count, PARENTS)));
}

/** A URL up to its last folder. A folder's own index page counts as a file of the folder above. */
function folderOf(url: string): string {
  const path = url.split("?", 1)[0].replace(/\/(?:index\.\w+)?$/, "");
  const slash = path.lastIndexOf("/");
  return path[slash - 1] === "/" ? `${path}/` : path.slice(0, slash + 1);
}
