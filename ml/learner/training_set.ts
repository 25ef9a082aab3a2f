// The pages that the learner remembers. It studies them afresh for each model, so their number is bounded.
import { ON_TOPIC } from "../../core/config/topic.ts";
import type { TrainingPage } from "../contracts.ts";
import { decodePageFeatures, type PageFeatures } from "../relevance/page_features.ts";
import { keyOf } from "../text/terms.ts";

export const TRAINING_SET_SIZE = 2000;
/** The share of the capacity that is kept for the topics' best pages. */
const BEST_SHARE = 0.4;

/** What is known of a remembered page for one topic. */
export interface Standing {
  /** The newest score. */
  score: number;
  /** Whether the user gave the page to the topic; missing unless it is an example. */
  label?: boolean;
  /** What the ranker saw in the links to the page before it was fetched. */
  linkFeatures?: number[];
}

export interface Page {
  /** Missing for a page of another crawl. */
  id?: number;
  url: string;
  title: string;
  digest: PageFeatures;
  /** The terms that stood for the page before it was fetched: of its anchor, its URL and its kind. */
  signs: number[];
  /** One for each topic. */
  standings: Standing[];
}

export function isExample({ standings }: Page): boolean {
  return standings.some(({ label }) => label !== undefined);
}

/** Changes when an example is added or gets another label. Zero if there is none. */
export function fingerprintOfExamples(pages: Page[]): number {
  return pages.filter(isExample).reduce(
    (sum, { url, standings }) => sum + keyOf(`${url} ${standings.map(({ label }) => label)}`),
    0,
  );
}

export function bestScore({ standings }: Page): number {
  return standings.reduce((best, { score }) => Math.max(best, score), 0);
}

export class Memory {
  /** By URL, oldest first. */
  readonly #pages = new Map<string, Page>();
  readonly #urlsById = new Map<number, string>();

  constructor(pages: Page[]) {
    for (const page of pages) this.#put(page);
  }

  get pages(): Page[] {
    return [...this.#pages.values()];
  }

  /** A lesson replaces any other with its id or URL, but an example keeps its label. */
  add({ id, url, title, digest, scores, label }: TrainingPage, signs: number[]): Page {
    const earlier = this.#pages.get(url);
    const standings = scores.map((score, topic) => ({
      score,
      label: label?.includes(topic) ?? earlier?.standings[topic].label,
    }));
    const page = {
      id,
      url,
      title: title.slice(0, 200),
      digest: decodePageFeatures(digest),
      signs,
      standings,
    };
    for (const replaced of [url, this.#urlsById.get(id)]) this.#remove(replaced);
    this.#put(page);
    if (this.#pages.size >= 3 * TRAINING_SET_SIZE) this.trim();
    return page;
  }

  /** Keeps examples first, then the best pages of each topic, then the newest. */
  trim(): void {
    if (this.#pages.size <= TRAINING_SET_SIZE) return;
    const newestFirst = this.pages.reverse();
    const topics = newestFirst[0].standings.length;
    const best = newestFirst[0].standings.flatMap((_, topic) =>
      newestFirst.filter(({ standings }) => standings[topic].score >= ON_TOPIC)
        .sort((a, b) => b.standings[topic].score - a.standings[topic].score).slice(
          0,
          BEST_SHARE * TRAINING_SET_SIZE / topics,
        )
    );
    const examples = newestFirst.filter(isExample).slice(0, TRAINING_SET_SIZE);
    const byWorth = [...new Set([...examples, ...best, ...newestFirst])];
    for (const { url } of byWorth.slice(Math.max(TRAINING_SET_SIZE, examples.length + TRAINING_SET_SIZE / 2))) {
      this.#remove(url);
    }
  }

  #put(page: Page): void {
    this.#pages.set(page.url, page);
    if (page.id !== undefined) this.#urlsById.set(page.id, page.url);
  }

  #remove(url: string = ""): void {
    this.#urlsById.delete(this.#pages.get(url)?.id ?? NaN);
    this.#pages.delete(url);
  }
}
