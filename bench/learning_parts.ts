// What each part of the learning adds. For each row the weights are fitted again without the part, on the training
// topics, and tried on the others. Usage: learning_parts.ts PAGES TRAINING_TOPICS TOPICS
import { mean } from "../ml/math/metrics.ts";
import { seededRandom, shuffled } from "../ml/math/random.ts";
import { bestFirst } from "../ml/strategies/best_first.ts";
import { SHIPPED_WEIGHTS } from "../ml/weights/shipped.ts";
import { fitLinear } from "../training/learning_fit.ts";
import { collectRows } from "../training/learning_rows.ts";
import * as labelled from "./support/labelled_web.ts";

const web = labelled.readWeb(Deno.args[0]);
const topics = labelled.readTopics(Deno.args[2], web);
const rows = await collectRows(web, labelled.readTopics(Deno.args[1], web), SHIPPED_WEIGHTS);

/** The BiLSTM reads every cue, so it goes whenever one of them does. */
function without(features?: RegExp): labelled.Setup {
  return { weights: { ...SHIPPED_WEIGHTS, ...fitLinear(rows, features), bilstmShare: 0 } };
}

/** Over each topic's own seeds and two other pairs, since one crawl's luck outweighs a small part. */
async function harvestOf(setup: labelled.Setup): Promise<number> {
  const rates = [];
  for (const topic of topics) {
    const [a, b, c, d] = shuffled(topic.relevant, seededRandom(1));
    const trial = labelled.harvestTrial(web, [topic]);
    for (const seeds of [topic.seeds, [a, b], [c, d]]) {
      rates.push(
        labelled.countRelevant(await labelled.crawl({ ...trial, seeds }, [topic], setup), topic) / trial.budget,
      );
    }
  }
  return mean(rates);
}

const weights = { ...SHIPPED_WEIGHTS, ...fitLinear(rows) };
const setups: Record<string, labelled.Setup> = {
  "everything": { weights },
  "no BiLSTM": { weights: { ...weights, bilstmShare: 0 } },
  "no BiLSTM, no embeddings": without(/embedding/),
  "no BiLSTM, no profile": without(/profile|contrast|matur|prevalen/),
  "no BiLSTM, no WordNet": without(/related|definition/),
  "no link ranker (best-first)": { weights, strategy: bestFirst },
};
for (const [name, setup] of Object.entries(setups)) {
  const figures = [`harvest ${labelled.percent(await harvestOf(setup))}`];
  for (const taught of setup.strategy ? [] : [0, 20]) {
    const fetched = await labelled.crawl(labelled.relevanceTrial(web, topics, taught, 1500, 1), topics, setup);
    figures.push(`F1 from ${taught} examples ${labelled.percent(labelled.judging(fetched, topics).f1)}`);
  }
  console.log(`${name}: ${figures.join(", ")}`);
}
