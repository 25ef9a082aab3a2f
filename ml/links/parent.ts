import type { Topic } from "../../core/config/topic.ts";
import type { Link } from "../../core/html/page.ts";
import { originOf } from "../../core/url/normalize.ts";
import type { Candidate, Visit } from "../contracts.ts";
import { type Analyzer, analyzersFor } from "../text/analyzer.ts";
import { queryTermsOf, queryWordsOf } from "../text/query.ts";
import { keyOf, phraseOf } from "../text/terms.ts";
import {
  ANCHOR_TERMS,
  CONTEXT_TERMS,
  Field,
  Flag,
  FLAG_BITS,
  KEYS,
  LABEL_TERMS,
  NEIGHBOURS,
  packEvidence,
  PARENTS,
  unpackEvidence,
  writeField,
} from "./evidence.ts";

/** Some short texts: the hash of each, their terms, and how many of those are query terms. */
interface Phrases {
  keys: number[];
  terms: number[];
  matches: number;
}

interface List {
  key: number;
  /** How many links start a line in it. */
  items: number;
  labels?: Phrases;
}

/** Tokenising is the costly step, so only a URL's first few links are read whatever their quality. */
const ALWAYS_READ = 4;
/** What a query term adds to the quality of an anchor. */
const MATCH_QUALITY = 400;
const MIN_LIST_ITEMS = 5;

/** A fetched page, as the source of evidence about the URLs that it links to. */
export class Parent {
  readonly #key: number;
  readonly #origin: string;
  readonly #folder: string;
  /** The page's best topic, and its score for that from 0 to 255. */
  readonly #topic: number;
  readonly #score: number;
  readonly #name: Phrases;
  readonly #lists = new Map<number | undefined, List>();

  constructor(
    readonly visit: Visit,
    private readonly analyzer: Analyzer,
    private readonly queryTerms: ReadonlySet<number>,
  ) {
    const { url, scores, title, evidence, links } = visit;
    const score = Math.max(0, ...scores);
    this.#key = keyOf(url);
    this.#origin = `${originOf(url)}/`;
    this.#folder = url.slice(0, url.lastIndexOf("/") + 1);
    this.#topic = Math.max(0, scores.indexOf(score));
    this.#score = Math.round(255 * score);
    const own = unpackEvidence(url, evidence, analyzer);
    const anchor = [...own.subarray(Field.Anchor, Field.Url)].filter(Boolean);
    this.#name = this.#phrases([anchor, analyzer.termsOf(title, ANCHOR_TERMS)]);
    for (const { list, place } of links) {
      if (!this.#lists.has(list)) this.#lists.set(list, { key: phraseOf([this.#key, list ?? -1]), items: 0 });
      if (place === "item") this.#lists.get(list)!.items++;
    }
  }

  /** Returns a URL's evidence with the page's link number `index` added. */
  addLink({ url, evidence: stored }: Pick<Candidate, "url" | "evidence">, index: number): Uint8Array {
    const { links } = this.visit;
    const link = links[index];
    const evidence = unpackEvidence(url, stored, this.analyzer);
    const count = ++evidence[Field.ParentCount];
    if (url.startsWith(this.#origin)) evidence[Field.Flags] |= Flag.SameHost;
    this.#addAnchor(evidence, link);
    if (link.place !== "navigation") this.#addStructure(evidence, link);
    if (2 * count <= NEIGHBOURS) {
      const keys = [links[index - 1], links[index + 1]].map((link) => link && keyOf(link.url));
      writeField(evidence, Field.Neighbours + 2 * (count - 1), 2, keys);
    }
    // Reservoir sampling, with the parent's key as the random number.
    const slot = count <= PARENTS ? count - 1 : (this.#key ^ evidence[Field.AnchorKey]) % count;
    if (slot < PARENTS) {
      // A link in a menu says nothing of what its page is about.
      const isCounted = link.place !== "navigation";
      evidence[Field.Parents + 2 * slot] = isCounted ? this.#key | this.#score << 24 : 0;
      evidence[Field.Parents + 2 * slot + 1] = this.#topic << 20 | Math.min(links.length, 1023) << 10 |
        Math.min(index, 1023);
    }
    return packEvidence();
  }

  #addAnchor(evidence: Uint32Array, { anchor, context, place }: Link): void {
    const count = evidence[Field.ParentCount];
    const kept = evidence[Field.Quality] & 0xffff;
    const isNavigation = place === "navigation";
    let quality = 1 + (anchor ? 256 : 0) + (isNavigation ? 0 : 128) + this.#score;
    if (count > (isNavigation ? 1 : ALWAYS_READ) && quality <= kept + 64) return;
    const terms = this.analyzer.termsOf(anchor, ANCHOR_TERMS);
    quality += MATCH_QUALITY * this.#matchesIn(terms);
    if (count > 1 && quality <= kept + 64) return;
    evidence[Field.Quality] += quality - kept;
    evidence[Field.AnchorKey] = phraseOf(terms);
    if (terms.length) writeField(evidence, Field.Anchor, ANCHOR_TERMS, terms);
    const around = this.analyzer.termsOf(context);
    writeField(evidence, Field.Context, CONTEXT_TERMS, around.slice(Math.max(0, around.length - CONTEXT_TERMS) >> 1));
  }

  /** Keeps the labels, and the page's name, that say most about the topic. */
  #addStructure(evidence: Uint32Array, { url, place, list: id, labels = "" }: Link): void {
    const list = this.#lists.get(id)!;
    const items = place === "item" ? list.items : 0;
    const isBelow = url.startsWith(this.#folder) && this.#folder !== this.#origin;
    evidence[Field.Flags] |= (items > 1 ? Flag.InList : Flag.InText) | (isBelow ? Flag.Below : 0);
    const qualityOf = ({ matches }: Phrases): number =>
      1 + 64 * matches + (items >= MIN_LIST_ITEMS ? 32 : 0) + (this.#score >> 4);

    list.labels ??= this.#phrases(labels.split("\n").map((label) => this.analyzer.termsOf(label, ANCHOR_TERMS)));
    if (raiseQuality(evidence, 16, qualityOf(list.labels))) {
      writeField(evidence, Field.LabelKeys, KEYS, list.labels.keys);
      writeField(evidence, Field.Labels, LABEL_TERMS, list.labels.terms);
    }
    if (raiseQuality(evidence, 24, qualityOf(this.#name))) {
      writeField(evidence, Field.NameKeys, KEYS, this.#name.keys);
      writeField(evidence, Field.Name, LABEL_TERMS, this.#name.terms);
      evidence[Field.Flags] = evidence[Field.Flags] & (1 << FLAG_BITS) - 1 | items << FLAG_BITS;
      writeField(evidence, Field.Lists, KEYS, [list.key, evidence[Field.Lists]]);
    } else evidence[Field.Lists + 1] ||= list.key;
  }

  /** Query terms come first, so that they are never cut off. */
  #phrases(texts: number[][]): Phrases {
    const all = [...new Set(texts.flat())];
    const terms = [...new Set([...all.filter((term) => this.queryTerms.has(term)), ...all])];
    return { keys: texts.map(phraseOf), terms, matches: this.#matchesIn(terms) };
  }

  #matchesIn(terms: number[]): number {
    let matches = 0;
    for (const term of terms) if (this.queryTerms.has(term)) matches++;
    return Math.min(matches, 3);
  }
}

/** Returns the function that makes a `Parent` in a crawl for these topics. */
export function parentsFor(topics: Topic[]): (visit: Visit) => Parent {
  const analyzerFor = analyzersFor(queryWordsOf(topics));
  const queryTerms = new Set(topics.flatMap((topic) => [...queryTermsOf(topic).keys()]));
  return (visit) => new Parent(visit, analyzerFor(visit.language ?? "en"), queryTerms);
}

/** Sets the byte of `Field.Quality` at `shift`, if `quality` is higher. Returns whether it was. */
function raiseQuality(evidence: Uint32Array, shift: number, quality: number): boolean {
  const kept = evidence[Field.Quality] >>> shift & 0xff;
  if (quality > kept) evidence[Field.Quality] += (quality - kept) * 2 ** shift;
  return quality > kept;
}
