// The pages that the learner keeps. Every model is fitted to all of them, so their number is bounded.
import { ON_TOPIC } from "../../core/config/topic.ts";
import type { TrainingPage } from "../contracts.ts";
import { decodeDigest } from "../relevance/digest.ts";
import type { PageFeatures } from "../relevance/page_features.ts";
import { hasOutdatedTerms } from "./released_pages.ts";

/** How many pages are left after trimming. Many examples can raise it by half. */
export const TRAINING_SET_SIZE = 2000;
/** The share of the set that is reserved for the topics' highest-scoring pages. */
const TOP_PAGES_SHARE = 0.4;

/** What is known of a page for one topic. */
export interface TopicScore {
  /** The newest score. */
  score: number;
  /** Whether the user labelled the page with the topic. Missing unless the page is an example. */
  label?: boolean;
  /** The ranker's features for the page's URL before it was fetched. */
  linkFeatures?: number[];
}

/** A page of the training set. */
export interface CorpusPage {
  /** Missing for a page of another crawl. */
  id?: number;
  url: string;
  title: string;
  features: PageFeatures;
  /** The terms that were known of the page before it was fetched: see `LinkTexts.linkTermsOf`. */
  linkTerms: number[];
  /** The record of the links to it, if any. */
  evidence?: Uint8Array;
  /** The sentence encoder's vector of its lead. */
  vector?: Float32Array;
  /** One for each topic. */
  byTopic: TopicScore[];
}

/** Whether the user labelled the page. */
export function isExample({ byTopic }: CorpusPage): boolean {
  return byTopic.some(({ label }) => label !== undefined);
}

/** Whether WordNet applies to the page. Release 0.1 took every page for English. */
export function isEnglish({ features: { language } }: CorpusPage): boolean {
  return language === "en" || language === "";
}

/** The page's highest score over all topics. */
export function bestScore({ byTopic }: CorpusPage): number {
  return byTopic.reduce((best, { score }) => Math.max(best, score), 0);
}

/** A bounded set of pages, unique by URL and by id. */
export class TrainingSet {
  /** By URL, oldest first. */
  readonly #pages = new Map<string, CorpusPage>();
  readonly #urlsById = new Map<number, string>();

  constructor(pages: CorpusPage[]) {
    // A page with outdated terms is left out, so that its verdict stands. Examples and other crawls' pages have none.
    const isUsable = (page: CorpusPage): boolean =>
      page.id === undefined || isExample(page) || !hasOutdatedTerms(page.features);
    for (const page of pages.filter(isUsable)) this.#put(page);
  }

  get pages(): CorpusPage[] {
    return [...this.#pages.values()];
  }

  get(url: string): CorpusPage | undefined {
    return this.#pages.get(url);
  }

  /** Adds a page. It replaces any other with its id or URL, but an example keeps its label. */
  add({ id, url, title, digest, scores, label }: TrainingPage, linkTerms: number[], evidence?: Uint8Array): CorpusPage {
    const earlier = this.#pages.get(url);
    const byTopic = scores.map((score, topic) => ({
      score,
      label: label?.includes(topic) ?? earlier?.byTopic[topic].label,
    }));
    const page = {
      id,
      url,
      title: title.slice(0, 200),
      features: decodeDigest(digest),
      linkTerms,
      evidence,
      byTopic,
    };
    for (const replaced of [url, this.#urlsById.get(id)]) this.remove(replaced);
    this.#put(page);
    if (this.#pages.size >= 3 * TRAINING_SET_SIZE) this.trim();
    return page;
  }

  remove(url: string = ""): void {
    this.#urlsById.delete(this.#pages.get(url)?.id ?? NaN);
    this.#pages.delete(url);
  }

  /** Drops pages down to the set's size. Keeps examples first, then each topic's best pages, then the newest. */
  trim(): void {
    if (this.#pages.size <= TRAINING_SET_SIZE) return;
    const newestFirst = this.pages.reverse();
    const topics = newestFirst[0].byTopic.length;
    const best = newestFirst[0].byTopic.flatMap((_, topic) =>
      newestFirst.filter(({ byTopic }) => byTopic[topic].score >= ON_TOPIC)
        .sort((a, b) => b.byTopic[topic].score - a.byTopic[topic].score).slice(
          0,
          TOP_PAGES_SHARE * TRAINING_SET_SIZE / topics,
        )
    );
    const examples = newestFirst.filter(isExample).slice(0, TRAINING_SET_SIZE);
    const byPriority = [...new Set([...examples, ...best, ...newestFirst])];
    for (const { url } of byPriority.slice(Math.max(TRAINING_SET_SIZE, examples.length + TRAINING_SET_SIZE / 2))) {
      this.remove(url);
    }
  }

  /** Frees the link features of all but the newest pages that have them. */
  dropLinkFeatures(kept: number): void {
    const ranked = this.pages.filter(({ byTopic }) => byTopic[0].linkFeatures);
    for (const { byTopic } of ranked.slice(0, -kept)) for (const topic of byTopic) topic.linkFeatures = undefined;
  }

  #put(page: CorpusPage): void {
    this.#pages.set(page.url, page);
    if (page.id !== undefined) this.#urlsById.set(page.id, page.url);
  }
}
