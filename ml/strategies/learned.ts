import type { Topic } from "../../core/topic.ts";
import type { Strategy } from "../contracts.ts";
import { bestFirst } from "./best_first.ts";

/** Ranks links by what the crawl has learned so far. */
export function learned(topics: Topic[]): Strategy {
  return bestFirst(topics);
}
