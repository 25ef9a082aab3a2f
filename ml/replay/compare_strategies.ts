// Runs every strategy offline on the same pages, for the `compare` command.
import { STRATEGY_NAMES, type StrategyName } from "../../core/config/options.ts";
import type { Topic } from "../../core/config/topic.ts";
import type { Encoder } from "../encoder/encoder.ts";
import { createLearner } from "../learner/learner.ts";
import { mean, type Metrics, metricsOf } from "../math/metrics.ts";
import { STRATEGIES } from "../strategies/index.ts";
import { type Fetched, type Replay, replay } from "./replay.ts";
import type { SeedSet } from "./seed_sets.ts";

/** What every compared crawl shares. */
export interface Scenario {
  pages: Replay["pages"];
  topics: Topic[];
  /** The ground truth, which no strategy sees. */
  relevant: ReadonlySet<string>;
  budget: number;
  encoder?: Encoder;
}

/** A crawl's metrics. Harvest and irrelevance are about the pages fetched, and the rest about those kept. */
export interface CrawlMetrics extends Metrics {
  fetched: number;
  harvest: number;
  irrelevance: number;
}

/** How one strategy did. */
export interface Result extends CrawlMetrics {
  strategy: StrategyName;
  /** How many relevant pages had been fetched after each page of the budget. */
  curve: number[];
}

/** Every strategy's result from each seed set. */
export interface StrategyResults {
  seedSets: (SeedSet & { results: Result[] })[];
  /** Over the seed sets. */
  mean: Result[];
}

/** Runs every strategy from every seed set, each with a learner that starts from the topic's words alone. */
export async function compareStrategies(
  scenario: Scenario,
  seedSets: SeedSet[],
  onProgress?: (done: number, all: number) => void,
): Promise<StrategyResults> {
  const finished: StrategyResults["seedSets"] = [];
  for (const seedSet of seedSets) {
    const results: Result[] = [];
    for (const name of STRATEGY_NAMES) {
      onProgress?.(finished.length * STRATEGY_NAMES.length + results.length, seedSets.length * STRATEGY_NAMES.length);
      results.push(await evaluateStrategy(scenario, seedSet.seeds, name));
    }
    finished.push({ ...seedSet, results });
  }
  return { seedSets: finished, mean: STRATEGY_NAMES.map((_, i) => meanOf(finished.map(({ results }) => results[i]))) };
}

/** One strategy's crawl from one set of seeds. */
export async function evaluateStrategy(scenario: Scenario, seeds: string[], name: StrategyName): Promise<Result> {
  const { pages, topics, budget, encoder } = scenario;
  const strategy = STRATEGIES[name](topics);
  const learner = createLearner(topics, undefined, { encoder });
  return { strategy: name, ...measure(await replay({ pages, seeds, budget, strategy, learner }), scenario) };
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
  const [{ strategy, curve, ...metrics }] = results;
  for (const name of Object.keys(metrics) as (keyof CrawlMetrics)[]) {
    metrics[name] = mean(results.map((one) => one[name]));
  }
  return { strategy, ...metrics, curve: curve.map((_, i) => mean(results.map((one) => one.curve[i]))) };
}
