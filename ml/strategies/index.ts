import type { StrategyName } from "../../core/options.ts";
import type { Topic } from "../../core/topic.ts";
import type { Strategy } from "../contracts.ts";
import { bestFirst } from "./best_first.ts";
import { breadthFirst } from "./breadth_first.ts";
import { learned } from "./learned.ts";

export const STRATEGIES: Record<StrategyName, (topics: Topic[]) => Strategy> = {
  "learned": learned,
  "best-first": bestFirst,
  "breadth-first": breadthFirst,
};
