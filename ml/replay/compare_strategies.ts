import { STRATEGY_NAMES, type StrategyName } from "../../core/config/options.ts";
import type { Topic } from "../../core/config/topic.ts";
import { createLearner } from "../learner/learner.ts";
import { type Fetched, type Replay, replay } from "./replay.ts";
import { STRATEGIES } from "../strategies/index.ts";
import { mean, type Metrics, metricsOf } from "../math/metrics.ts";
import type { SeedSet } from "./seed_sets.ts";

export interface Scenario {
  pages: Replay["pages"];
  topics: Topic[];
  /** The truth, which no racer sees. */
  relevant: ReadonlySet<string>;
  budget: number;
}

/** Harvest and irrelevance are about the pages that a crawl fetched; the rest, about those of them that it kept. */
export interface Figures extends Metrics {
  fetched: number;
  harvest: number;
  irrelevance: number;
}

export interface Result extends Figures {
  strategy: StrategyName;
  /** How many relevant pages had been fetched after each page of the budget. */
  curve: number[];
}

export interface StrategyResults {
  seedSets: (SeedSet & { results: Result[] })[];
  /** Over the seed sets. */
  mean: Result[];
}

/** Runs every strategy from every seed set, each with a learner that starts from the topic's words alone. */
export async function compareStrategies(
  course: Scenario,
  seedSets: SeedSet[],
  onHeat?: (done: number, all: number) => void,
): Promise<StrategyResults> {
  const finished: StrategyResults["seedSets"] = [];
  for (const seedSet of seedSets) {
    const results: Result[] = [];
    for (const name of STRATEGY_NAMES) {
      onHeat?.(finished.length * STRATEGY_NAMES.length + results.length, seedSets.length * STRATEGY_NAMES.length);
      results.push(await evaluateStrategy(course, seedSet.seeds, name));
    }
    finished.push({ ...seedSet, results });
  }
  return { seedSets: finished, mean: STRATEGY_NAMES.map((_, i) => meanOf(finished.map(({ results }) => results[i]))) };
}

/** One strategy's crawl from one set of seeds. */
export async function evaluateStrategy(course: Scenario, seeds: string[], name: StrategyName): Promise<Result> {
  const { pages, topics, budget } = course;
  const strategy = STRATEGIES[name](topics);
  const learner = createLearner(topics);
  return { strategy: name, ...measure(await replay({ pages, seeds, budget, strategy, learner }), course) };
}

function measure(fetched: Fetched[], { pages, relevant, budget }: Scenario): Omit<Result, "strategy"> {
  let found = 0;
  const curve = Array.from({ length: budget }, (_, i) => found += Number(relevant.has(fetched[i]?.url)));
  const kept = fetched.filter(({ topics }) => topics.length);
  const hits = kept.filter(({ url }) => relevant.has(url)).length;
  const harvest = found && found / fetched.length;
  return {
    fetched: fetched.length,
    harvest,
    irrelevance: 1 - harvest,
    ...metricsOf({ hits, chosen: kept.length, relevant: relevant.size, all: pages.size }),
    curve,
  };
}

function meanOf(results: Result[]): Result {
  const [{ strategy, curve, ...figures }] = results;
  for (const name of Object.keys(figures) as (keyof Figures)[]) figures[name] = mean(results.map((one) => one[name]));
  return { strategy, ...figures, curve: curve.map((_, i) => mean(results.map((one) => one.curve[i]))) };
}
