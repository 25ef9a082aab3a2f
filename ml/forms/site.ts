import { ON_TOPIC, siteRelevance } from "../../core/forms/relevance.ts";
import type { Exploration } from "./exploration.ts";
import type { Signs } from "./online_ranker.ts";

/** A site that the hunt has entered. The verdicts on its home page, and then on its other pages, classify it. */
export class Site {
  readonly #scores: number[][] = [];
  /** For its best topic. Without a topic, every site is relevant. */
  relevance = 1;
  lane = 0;
  pages = 0;

  /** `signs` are what the site ranker knew of it beforehand. A seed has none. */
  constructor(readonly exploration: Exploration, readonly signs: Signs | undefined) {}

  get isOnTopic(): boolean {
    return this.relevance >= ON_TOPIC;
  }

  get hasPaid(): boolean {
    return this.isOnTopic && this.exploration.hasForm;
  }

  judge(pageScores: number[]): void {
    this.pages++;
    if (!pageScores.length) return;
    pageScores.forEach((score, topic) => (this.#scores[topic] ??= []).push(score));
    const relevances = this.#scores.map(siteRelevance);
    this.relevance = Math.max(...relevances);
    this.lane = relevances.indexOf(this.relevance);
  }
}
