import { siteRelevance } from "../../core/forms/relevance.ts";
import { ON_TOPIC } from "../../core/config/topic.ts";
import type { Exploration } from "./exploration.ts";
import type { Signs } from "./online_ranker.ts";

/** Below this relevance a site seems off topic. A verdict may be wrong, so it keeps a small chance for some pages. */
const OFF_TOPIC = 0.1;
const SMALL_CHANCE = 0.02;
const PAGES_TO_REJECT = 4;
/** Whether a form is exported rests on its site, so a doubtful site that has one gets this many pages to show itself. */
const PAGES_TO_SETTLE = 8;

/** A site that the hunt has entered. The verdicts on its home page, and then on its other pages, classify it. */
export class Site {
  readonly #scores: number[][] = [];
  /** For its best topic. Without a topic, every site is relevant. */
  relevance = 1;
  queue = 0;
  pages = 0;

  /** `signs` are what the site ranker knew of it beforehand. A seed has none. */
  constructor(readonly exploration: Exploration, readonly signs: Signs | undefined) {}

  get isOnTopic(): boolean {
    return this.relevance >= ON_TOPIC;
  }

  get hasPaid(): boolean {
    return this.isOnTopic && this.exploration.hasForm;
  }

  /** How much of their worth the site's links keep. Zero gives the site up. The user vouches for a seed. */
  get belief(): number {
    const { relevance, pages } = this;
    const isSeed = !this.signs;
    if (!isSeed && relevance < OFF_TOPIC) return pages < PAGES_TO_REJECT ? Math.max(relevance, SMALL_CHANCE) : 0;
    return isSeed || (this.exploration.hasForm && pages < PAGES_TO_SETTLE) ? Math.max(relevance, ON_TOPIC) : relevance;
  }

  classify(pageScores: number[]): void {
    this.pages++;
    if (!pageScores.length) return;
    pageScores.forEach((score, topic) => (this.#scores[topic] ??= []).push(score));
    const relevances = this.#scores.map(siteRelevance);
    this.relevance = Math.max(...relevances);
    this.queue = relevances.indexOf(this.relevance);
  }
}
