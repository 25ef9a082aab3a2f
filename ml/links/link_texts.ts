// The anchors, labels and titles that the crawl has seen lately. The coordinator has neither WordNet nor the sentence
// encoder, so the learner looks these texts up, and each ranker carries tables of how well they match each topic.
import { LRUCache } from "lru-cache";
import type { TrainingPage } from "../contracts.ts";
import type { Analyzer } from "../text/analyzer.ts";
import { define, type Definition } from "../text/definitions.ts";
import { phraseOf } from "../text/terms.ts";
import { ANCHOR_TERMS, Field, KEYS, unpackEvidence } from "./evidence.ts";

const CAPACITY = 6000;
/** These bound the work for one model: the pages and texts that are read, and the new texts that are looked up. */
const MAX_PAGES = 200;
const MAX_TEXTS = 6000;
const MAX_LOOKUPS = 1200;
/** Beyond this many of the best pages, a page's links are read only if it scores `MIN_PAGE_SCORE`. */
const ALWAYS_READ_PAGES = 12;
const MIN_PAGE_SCORE = 0.3;
const MAX_TEXT_LENGTH = 100;

/** A short text, and what is known of it. */
export interface LinkText {
  /** As in a URL's evidence. */
  key: number;
  text: string;
  /** Missing unless the text is English. */
  definition?: Definition;
  /** Missing until the sentence encoder has read it. */
  vector?: Float32Array;
}

interface PageTexts {
  /** The page's highest score. */
  score: number;
  language: string;
  /** Lazy, since most pages are dropped unread, and their links take time to unpack. */
  texts(): string[];
}

/** A bounded cache of short texts, and the pages whose texts are still to be read. */
export class LinkTexts {
  /** Read with `peek`, so that a text stays only while pages keep using it. */
  readonly #known = new LRUCache<number, LinkText>({ max: CAPACITY });
  #pending: PageTexts[];

  constructor(private readonly analyzerFor: (language: string) => Analyzer, saved: string[] = []) {
    this.#pending = [{ score: 1, language: "en", texts: () => saved }];
  }

  /** Queues the page's texts for the next call of `update`. */
  addPage(page: TrainingPage, language: string): void {
    function texts(): string[] {
      const links = page.links.filter(({ place }) => place !== "navigation");
      const labels = [...new Set(links.map(({ labels }) => labels))].flatMap((lines) => lines?.split("\n", KEYS) ?? []);
      return [page.title, ...labels, ...links.map(({ anchor }) => anchor)].filter(({ length }) =>
        length <= MAX_TEXT_LENGTH
      );
    }
    this.#pending.push({ score: Math.max(...page.scores), language, texts });
    if (this.#pending.length > 2 * MAX_PAGES) this.#pending = this.#bestPending();
  }

  /** Looks up new texts, those of the best pages first. Returns all known texts, the newest last. */
  update(): LinkText[] {
    let lookups = 0;
    const pending = this.#bestPending().values().flatMap(({ language, texts }) =>
      texts().map((text) => ({ text, language }))
    );
    for (const { text, language } of pending.take(MAX_TEXTS)) {
      const key = phraseOf(this.analyzerFor(language).termsOf(text, ANCHOR_TERMS));
      const known = this.#known.peek(key);
      if (known || (key && lookups++ < MAX_LOOKUPS)) {
        this.#known.set(key, known ?? { key, text, definition: language === "en" ? define(text) : undefined });
      }
    }
    this.#pending = [];
    return [...this.#known.values()].reverse();
  }

  /** The terms that were known of a page before it was fetched: of its anchor, its URL, and its anchor's hypernyms. */
  linkTermsOf({ url, evidence }: Pick<TrainingPage, "url" | "evidence">): number[] {
    const words = unpackEvidence(url, evidence);
    const kinds = this.#known.peek(words[Field.AnchorKey])?.definition?.senses[0]?.kinds ?? [];
    return [...new Set([...words.subarray(Field.Anchor, Field.Context), ...kinds])].filter(Boolean);
  }

  /** The newest texts that have a definition, for the constructor. */
  save(): string[] {
    const defined = [...this.#known.values()].filter(({ definition }) => definition);
    return defined.slice(0, MAX_LOOKUPS).reverse().map(({ text }) => text);
  }

  /** The pending pages whose links are worth reading, best first. */
  #bestPending(): PageTexts[] {
    return this.#pending.sort((a, b) => b.score - a.score).slice(0, MAX_PAGES)
      .filter(({ score }, rank) => rank < ALWAYS_READ_PAGES || score >= MIN_PAGE_SCORE);
  }
}
