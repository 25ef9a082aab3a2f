import type { StrategyName } from "../../core/config/options.ts";
import type { Topic } from "../../core/config/topic.ts";
import type { Strategy } from "../contracts.ts";
import { bestFirst } from "./best_first.ts";
import { breadthFirst } from "./breadth_first.ts";
import { hits } from "./hits.ts";
import { learned } from "./learned.ts";
import { pagerank } from "./pagerank.ts";
import { shark } from "./shark.ts";

/** Creates each built-in strategy, by its name for `--strategy`. */
export const STRATEGIES: Record<StrategyName, (topics: Topic[]) => Strategy> = {
  "learned": learned,
  "best-first": bestFirst,
  "shark": shark,
  "pagerank": pagerank,
  "hits": hits,
  "breadth-first": breadthFirst,
};
