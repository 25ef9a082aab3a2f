// WordNet's definitions of the anchors that the crawl has seen lately. The coordinator has no WordNet, so the learner
// looks anchors up, and each ranker carries a table of how well they match each topic.
import { LRUCache } from "lru-cache";
import type { TrainingPage } from "../contracts.ts";
import { define, type Definition } from "../text/definitions.ts";
import { phraseOf, termsOf } from "../text/terms.ts";
import { ANCHOR_TERMS, Field, unpackEvidence } from "./evidence.ts";

const CAPACITY = 6000;
/** These bound the work for one model: the pages and links that are read, and the new anchors that are looked up. */
const MAX_PAGES = 200;
const MAX_LINKS = 6000;
const MAX_LOOKUPS = 1200;
/** Beyond this many of the best pages, a page's anchors are read only if it scores `MIN_PAGE_SCORE`. */
const ALWAYS_READ_PAGES = 12;
const MIN_PAGE_SCORE = 0.3;
const MAX_ANCHOR_LENGTH = 80;

interface PageAnchors {
  /** The page's highest score. */
  score: number;
  /** Lazy, since most pages are dropped unread, and their links take time to unpack. */
  anchors(): string[];
}

/** A bounded cache of anchors' definitions, and the pages whose anchors are still to be looked up. */
export class AnchorDefinitions {
  /** Read with `peek`, so that an anchor stays only while pages keep using it. */
  readonly #definitions = new LRUCache<number, { text: string; definition: Definition }>({ max: CAPACITY });
  #pending: PageAnchors[];

  constructor(saved: string[] = []) {
    this.#pending = [{ score: 1, anchors: () => saved }];
  }

  /** Queues the page's anchors for the next call of `definitions`. */
  addPage(page: TrainingPage): void {
    const anchors = (): string[] =>
      page.links.map(({ anchor }) => anchor).filter(({ length }) => length <= MAX_ANCHOR_LENGTH);
    this.#pending.push({ score: Math.max(...page.scores), anchors });
    if (this.#pending.length > 2 * MAX_PAGES) this.#pending = this.#bestPending();
  }

  /** Looks up new anchors, those of the best pages first, and returns every known anchor by its key. */
  definitions(): [number, Definition][] {
    let lookups = 0;
    for (const text of this.#bestPending().values().flatMap(({ anchors }) => anchors()).take(MAX_LINKS)) {
      const key = phraseOf(termsOf(text, ANCHOR_TERMS));
      const known = this.#definitions.peek(key);
      if (known || (key && lookups++ < MAX_LOOKUPS)) {
        this.#definitions.set(key, known ?? { text, definition: define(text) });
      }
    }
    this.#pending = [];
    return [...this.#definitions].reverse().map(([key, { definition }]) => [key, definition]);
  }

  /** The terms that were known of a page before it was fetched: of its anchor, its URL, and its anchor's hypernyms. */
  linkTermsOf({ url, evidence }: Pick<TrainingPage, "url" | "evidence">): number[] {
    const words = unpackEvidence(url, evidence);
    const kinds = this.#definitions.peek(words[Field.AnchorKey])?.definition.senses[0]?.kinds ?? [];
    return [...new Set([...words.subarray(Field.Anchor, Field.Context), ...kinds])].filter(Boolean);
  }

  /** The newest anchors, for the constructor. */
  save(): string[] {
    return [...this.#definitions.values()].slice(0, MAX_LOOKUPS).reverse().map(({ text }) => text);
  }

  /** The pending pages whose anchors are worth reading, best first. */
  #bestPending(): PageAnchors[] {
    return this.#pending.sort((a, b) => b.score - a.score).slice(0, MAX_PAGES)
      .filter(({ score }, rank) => rank < ALWAYS_READ_PAGES || score >= MIN_PAGE_SCORE);
  }
}
