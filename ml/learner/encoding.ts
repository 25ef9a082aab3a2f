import type { Topic } from "../../core/config/topic.ts";
import type { Encoder } from "../encoder/encoder.ts";
import type { LinkText } from "../links/link_texts.ts";
import { bestScore, type CorpusPage } from "./training_set.ts";

const PAGE_TOKENS = 64;
const TEXT_TOKENS = 16;
/** The encoder may read this many short texts at the start, and a few more for each page. */
const INITIAL_TEXTS = 4000;
const TEXTS_PER_PAGE = 3;
/** For one model, so that a classifier that has fallen behind still publishes. */
const MAX_PAGES = 1500;

/** Gives topics, pages and the texts of links their sentence vectors, at a bounded cost for each page. */
export class Encoding {
  #topicVectors?: Float32Array[];
  #allowance = INITIAL_TEXTS;

  constructor(private readonly encoder: Encoder, private readonly topics: Topic[]) {}

  async topicVectors(): Promise<Float32Array[]> {
    const texts = this.topics.map(({ name, words, terms }) =>
      [words, ...terms.map(({ term }) => term)].filter(Boolean).join(", ") || name
    );
    return this.#topicVectors ??= await this.encoder.encode(texts, PAGE_TOKENS);
  }

  /** Encodes the pages that have no vector of this encoder's size, the likeliest first. */
  async encodePages(pages: CorpusPage[]): Promise<void> {
    for (const page of pages) if (page.vector?.length !== this.encoder.dimensions) page.vector = undefined;
    const due = pages.filter(({ vector }) => !vector).sort((a, b) => bestScore(b) - bestScore(a)).slice(0, MAX_PAGES);
    const vectors = await this.encoder.encode(
      due.map(({ features, title }) => features.leadText || title),
      PAGE_TOKENS,
    );
    due.forEach((page, i) => page.vector = vectors[i]);
    this.#allowance += TEXTS_PER_PAGE * due.length;
  }

  /** Encodes as many of the texts that have no vector as the allowance covers. */
  async encodeTexts(texts: LinkText[]): Promise<void> {
    const due = texts.filter(({ vector }) => !vector).slice(0, this.#allowance);
    const vectors = await this.encoder.encode(due.map(({ text }) => text), TEXT_TOKENS);
    due.forEach((text, i) => text.vector = vectors[i]);
    this.#allowance -= due.length;
  }
}
