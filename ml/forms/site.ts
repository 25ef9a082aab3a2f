import { ON_TOPIC } from "../../core/config/topic.ts";
import { siteRelevance } from "../../core/forms/relevance.ts";
import type { SparseVector } from "./online_ranker.ts";
import type { SiteExplorer } from "./site_explorer.ts";

/** Below this relevance a site seems off topic. A verdict may be wrong, so it keeps `MIN_WEIGHT` for a few pages. */
const OFF_TOPIC = 0.1;
const MIN_WEIGHT = 0.02;
const PAGES_TO_REJECT = 4;
/** A form is exported by its site's relevance, so an uncertain site with a form gets this many pages. */
const PAGES_TO_CONFIRM = 8;

/** A site that the hunt has entered. The verdicts on its home page, and then on its other pages, classify it. */
export class Site {
  readonly #scores: number[][] = [];
  /** For its best topic. Without a topic, every site is relevant. */
  relevance = 1;
  queue = 0;
  pages = 0;

  /** `features` are what the site ranker knew of it beforehand. A seed has none. */
  constructor(readonly explorer: SiteExplorer, readonly features: SparseVector | undefined) {}

  get isOnTopic(): boolean {
    return this.relevance >= ON_TOPIC;
  }

  /** Whether it is on topic and has a searchable form. */
  get isProductive(): boolean {
    return this.isOnTopic && this.explorer.hasForm;
  }

  /** The factor on the value of the site's links. Zero gives the site up, which never happens to a seed. */
  get weight(): number {
    const { relevance, pages } = this;
    const isSeed = !this.features;
    if (!isSeed && relevance < OFF_TOPIC) return pages < PAGES_TO_REJECT ? Math.max(relevance, MIN_WEIGHT) : 0;
    return isSeed || (this.explorer.hasForm && pages < PAGES_TO_CONFIRM) ? Math.max(relevance, ON_TOPIC) : relevance;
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
