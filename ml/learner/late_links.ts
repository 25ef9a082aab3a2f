import { LRUCache } from "lru-cache";
import type { TrainingPage, Visit } from "../contracts.ts";
import type { Parent } from "../links/parent.ts";
import type { PageFeatures } from "../relevance/page_features.ts";
import type { TrainingSet } from "./training_set.ts";

const MAX_URLS = 10_000;
const MIN_LISTED_LINKS = 5;
/** It may read this many links at the start, and a few more for each page. */
const INITIAL_LINKS = 40_000;
const LINKS_PER_PAGE = 4;

/**
 * Collects evidence for the pages that no link led to, such as seeds and the pages of a sitemap. The frontier has none
 * for them, but they may well be in each other's lists.
 */
export class LateLinks {
  /** For the URLs that are not in the training set yet. */
  readonly #evidence = new LRUCache<string, Uint8Array>({ max: MAX_URLS });
  #allowance = INITIAL_LINKS;

  constructor(private readonly trainingSet: TrainingSet, private readonly parentOf: (visit: Visit) => Parent) {}

  evidenceFor(url: string): Uint8Array | undefined {
    return this.#evidence.get(url);
  }

  /** Reads the lists of a page that no link led to. */
  addPage(page: TrainingPage, { language, listedLinks }: PageFeatures): void {
    this.#allowance += LINKS_PER_PAGE;
    if (page.evidence || listedLinks < MIN_LISTED_LINKS || this.#allowance < listedLinks) return;
    const parent = this.parentOf({ ...page, language });
    const { links } = parent.visit;
    this.#allowance -= Math.max(links.length, listedLinks);
    links.forEach(({ url, place }, index) => {
      if (place !== "item") return;
      const known = this.trainingSet.get(url);
      const evidence = parent.addLink(
        { url, evidence: (known ? known.evidence : this.#evidence.get(url)) ?? null },
        index,
      );
      if (known) known.evidence = evidence;
      else this.#evidence.set(url, evidence);
    });
  }
}
