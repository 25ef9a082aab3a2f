// Harvest and F1 from a few words, offline, and what each part of the model adds to them.
// Usage: focus.ts PAGES TOPICS [--encoder MODEL] [--parts]
import { parseArgs } from "node:util";
import { harvestTrial, readTopics, readWeb, relevanceTrial, sitesOf } from "../datasets/labelled_web.ts";
import { loadEncoder } from "../ml/encoder/encoder.ts";
import { withVectorCache } from "../ml/encoder/vector_cache.ts";
import { LINK_FEATURES } from "../ml/links/features.ts";
import { mean } from "../ml/math/metrics.ts";
import type { Network } from "../ml/math/network.ts";
import { RELEVANCE_FEATURES } from "../ml/relevance/page_context.ts";
import { SHIPPED_WEIGHTS, type Weights } from "../ml/weights/shipped.ts";
import { UNTUNED_RULE } from "../training/learning_threshold.ts";
import { classificationScores, countRelevant, crawl, percent } from "./support/trials.ts";

const SAMPLE_SIZE = 1200;
const SAMPLES = 3;

const { positionals: [pagesPath, topicsPath], values } = parseArgs({
  allowPositionals: true,
  options: { encoder: { type: "string" }, parts: { type: "boolean" } },
});
const web = readWeb(pagesPath);
const allTopics = readTopics(topicsPath, web);
await using encoder = values.encoder ? withVectorCache(await loadEncoder(values.encoder)) : undefined;

/** The shipped weights, with none for the features that match. */
function without(features: RegExp): Weights {
  const cut = ({ linear, hidden, output }: Network, names: string[]): Network => ({
    linear: linear.map((weight, i) => features.test(names[i]) ? 0 : weight),
    hidden: hidden.map((weight, at) => features.test(names[Math.floor(at / output.length)]) ? 0 : weight),
    output,
  });
  const { page, link, threshold } = SHIPPED_WEIGHTS;
  return { page: cut(page, RELEVANCE_FEATURES), link: cut(link, LINK_FEATURES), threshold };
}

async function meanHarvest(weights: Weights): Promise<number> {
  const harvests = [];
  for (const topic of allTopics) {
    const fetched = await crawl(harvestTrial(web, [topic]), [topic], { weights, encoder });
    harvests.push(countRelevant(fetched, topic) / topic.budget);
  }
  return mean(harvests);
}

/** In crawls of each site's random pages, where a topic is as rare as it really is. */
async function meanFScore(weights: Weights): Promise<number> {
  const scores = [];
  for (const { pages, topics } of sitesOf(web, allTopics)) {
    for (let seed = 1; seed <= SAMPLES; seed++) {
      const fetched = await crawl(relevanceTrial(pages, topics, 0, SAMPLE_SIZE, seed), topics, { weights, encoder });
      scores.push(...Array(topics.length).fill(classificationScores(fetched, topics).f1));
    }
  }
  return mean(scores);
}

const PARTS: Record<string, Weights> = {
  "without the embeddings": without(/embedding/),
  "without the BiLSTM": without(/kind of page/),
  "without the swarm's threshold": { ...SHIPPED_WEIGHTS, threshold: UNTUNED_RULE },
};
for (const [name, weights] of Object.entries({ everything: SHIPPED_WEIGHTS, ...values.parts && PARTS })) {
  console.log(`${name}: harvest ${percent(await meanHarvest(weights))}, F1 ${percent(await meanFScore(weights))}`);
}
