// Every strategy's harvest on a labelled web, offline. Usage: strategies.ts WEB TOPICS [STRATEGY…]
import { STRATEGY_NAMES, type StrategyName } from "../core/config/options.ts";
import { harvestTrial, readTopics, readWeb } from "../datasets/labelled_web.ts";
import { mean } from "../ml/math/metrics.ts";
import { evaluateStrategy } from "../ml/replay/compare_strategies.ts";

const [webPath, topicsPath, ...named] = Deno.args;
const pages = readWeb(webPath);
const topics = readTopics(topicsPath, pages);

console.log(`| Strategy | ${topics.map(({ name }) => name).join(" | ")} | Mean |`);
for (const strategy of named.length ? named as StrategyName[] : STRATEGY_NAMES) {
  const harvests: number[] = [];
  for (const topic of topics) {
    const { seeds, budget } = harvestTrial(pages, [topic]);
    const { curve } = await evaluateStrategy(
      { pages, topics: [topic], relevant: topic.relevant, budget },
      seeds,
      strategy,
    );
    harvests.push(curve.at(-1)! / budget);
  }
  console.log(
    `| ${strategy} | ${[...harvests, mean(harvests)].map((rate) => `${Math.round(100 * rate)}%`).join(" | ")} |`,
  );
}
