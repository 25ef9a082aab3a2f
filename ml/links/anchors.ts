// The anchors that the crawl has met lately, with WordNet's definitions. The coordinator has no WordNet, so each
// model tells it how well these fit each topic.
import type { TrainingPage } from "../contracts.ts";
import { RecentMap } from "../recent_map.ts";
import { define, type Definition } from "../text/definitions.ts";
import { phraseOf, termsOf } from "../text/terms.ts";
import { ANCHOR_TERMS, At, unpack } from "./evidence.ts";

const CAPACITY = 6000;
/** These bound the work for one model: the pages and links that are read, and the new anchors that are looked up. */
const MOST_PAGES = 200;
const MOST_LINKS = 6000;
const MOST_LOOKUPS = 1200;
const FEW_PAGES = 12;
const PROMISING = 0.3;
const LONGEST_ANCHOR = 80;

interface Batch {
  /** Of the page that the anchors stand on. */
  score: number;
  /** Most batches are dropped unread, and a lesson's links take time to unpack. */
  anchors(): string[];
}

export class Anchors {
  readonly #known = new RecentMap<number, { text: string; definition: Definition }>(CAPACITY);
  #waiting: Batch[];

  constructor(saved: string[] = []) {
    this.#waiting = [{ score: 1, anchors: () => saved }];
  }

  meet(lesson: TrainingPage): void {
    const anchors = (): string[] =>
      lesson.links.map(({ anchor }) => anchor).filter(({ length }) => length <= LONGEST_ANCHOR);
    this.#waiting.push({ score: Math.max(...lesson.scores), anchors });
    if (this.#waiting.length > 2 * MOST_PAGES) this.#waiting = this.#best();
  }

  /** Looks up new anchors, those of the best pages first, and returns every known anchor by its key. */
  definitions(): [number, Definition][] {
    let lookups = 0;
    for (const text of this.#best().values().flatMap(({ anchors }) => anchors()).take(MOST_LINKS)) {
      const name = phraseOf(termsOf(text, ANCHOR_TERMS));
      const known = this.#known.get(name);
      if (known || (name && lookups++ < MOST_LOOKUPS)) {
        this.#known.set(name, known ?? { text, definition: define(text) });
      }
    }
    this.#waiting = [];
    return [...this.#known.entries()].map(([name, { definition }]) => [name, definition]);
  }

  /** The terms that stood for a page before it was fetched: of its anchor, its URL, and the kind of thing it names. */
  signsOf({ url, evidence }: Pick<TrainingPage, "url" | "evidence">): number[] {
    const words = unpack(url, evidence);
    const kinds = this.#known.get(words[At.Name])?.definition.senses[0]?.kinds ?? [];
    return [...new Set([...words.subarray(At.Anchor, At.Context), ...kinds])].filter(Boolean);
  }

  save(): string[] {
    return [...this.#known.values()].slice(-MOST_LOOKUPS).map(({ text }) => text);
  }

  /** The best pages' anchors. Of a long batch, only a few hopeless pages count. */
  #best(): Batch[] {
    return this.#waiting.sort((a, b) => b.score - a.score).slice(0, MOST_PAGES)
      .filter(({ score }, place) => place < FEW_PAGES || score >= PROMISING);
  }
}
