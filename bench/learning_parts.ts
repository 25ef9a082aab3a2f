// An ablation of the learning. For each row the weights are fitted again without the part, on the training
// topics, and tried on the others. Usage: learning_parts.ts PAGES TRAINING_TOPICS TOPICS
import { harvestTrial, readTopics, readWeb, relevanceTrial } from "../datasets/labelled_web.ts";
import { mean } from "../ml/math/metrics.ts";
import { seededRandom, shuffled } from "../ml/math/random.ts";
import { bestFirst } from "../ml/strategies/best_first.ts";
import { SHIPPED_WEIGHTS } from "../ml/weights/shipped.ts";
import { fitLinear } from "../training/learning_fit.ts";
import { collectRows } from "../training/learning_rows.ts";
import { classificationScores, countRelevant, crawl, percent, type Setup } from "./support/trials.ts";

const web = readWeb(Deno.args[0]);
const topics = readTopics(Deno.args[2], web);
const rows = await collectRows(web, readTopics(Deno.args[1], web), SHIPPED_WEIGHTS);

/** The BiLSTM reads every term feature, so it goes whenever one of them does. */
function without(features?: RegExp): Setup {
  return { weights: { ...SHIPPED_WEIGHTS, ...fitLinear(rows, features), bilstmShare: 0 } };
}

/** Over each topic's own seeds and two other pairs, since one crawl's luck outweighs a small part. */
async function harvestOf(setup: Setup): Promise<number> {
  const rates = [];
  for (const topic of topics) {
    const [a, b, c, d] = shuffled(topic.relevant, seededRandom(1));
    const trial = harvestTrial(web, [topic]);
    for (const seeds of [topic.seeds, [a, b], [c, d]]) {
      rates.push(
        countRelevant(await crawl({ ...trial, seeds }, [topic], setup), topic) / trial.budget,
      );
    }
  }
  return mean(rates);
}

const weights = { ...SHIPPED_WEIGHTS, ...fitLinear(rows) };
const setups: Record<string, Setup> = {
  "everything": { weights },
  "no BiLSTM": { weights: { ...weights, bilstmShare: 0 } },
  "no BiLSTM, no embeddings": without(/embedding/),
  "no BiLSTM, no profile": without(/profile|contrast|matur|prevalen/),
  "no BiLSTM, no WordNet": without(/related|definition/),
  "no link ranker (best-first)": { weights, strategy: bestFirst },
};
for (const [name, setup] of Object.entries(setups)) {
  const figures = [`harvest ${percent(await harvestOf(setup))}`];
  for (const examplesPerTopic of setup.strategy ? [] : [0, 20]) {
    const fetched = await crawl(
      relevanceTrial(web, topics, examplesPerTopic, 1500, 1),
      topics,
      setup,
    );
    figures.push(
      `F1 from ${examplesPerTopic} examples ${percent(classificationScores(fetched, topics).f1)}`,
    );
  }
  console.log(`${name}: ${figures.join(", ")}`);
}
