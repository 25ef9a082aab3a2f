import { ON_TOPIC } from "../../core/config/topic.ts";
import type { Verdict } from "../contracts.ts";

/** The verdict for these scores: a page belongs to each topic for which it scores at least `ON_TOPIC`. */
export function verdictOf(scores: number[]): Verdict {
  return { scores, topics: scores.flatMap((score, topic) => score >= ON_TOPIC ? [topic] : []) };
}
