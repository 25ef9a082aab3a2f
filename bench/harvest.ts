// The share of requests that land on the topic, from its words and seeds alone; and one crawl for four topics
// against a crawl for each. Usage: harvest.ts PAGES TOPICS
import { harvestTrial, readTopics, readWeb } from "../datasets/labelled_web.ts";
import { mean } from "../ml/math/metrics.ts";
import { countRelevant, crawl, percent } from "./support/trials.ts";

const web = readWeb(Deno.args[0]);
const topics = readTopics(Deno.args[1], web);

const alone = [];
for (const topic of topics) {
  const trial = harvestTrial(web, [topic]);
  const fetched = await crawl(trial, [topic]);
  const found = countRelevant(fetched, topic);
  alone.push({ topic, fetched, found, harvest: found / trial.budget });
  console.log(`${topic.name}: ${percent(found / trial.budget)} of ${trial.budget} requests`);
}
console.log(`Mean harvest: ${percent(mean(alone.map(({ harvest }) => harvest)))}`);

for (let first = 0; first + 4 <= topics.length; first += 4) {
  const group = alone.slice(first, first + 4);
  const four = group.map(({ topic }) => topic);
  const trial = harvestTrial(web, four);
  const together = await crawl(trial, four);
  const rows = {
    "four crawls": group.map(({ found }) => found),
    "one crawl": four.map((topic) => countRelevant(together, topic)),
  };
  console.log(`\n${four.map(({ name }) => name).join(", ")}, in ${trial.budget} requests`);
  for (const [name, found] of Object.entries(rows)) {
    console.log(`${name}: ${found.join(" + ")} = ${found.reduce((a, b) => a + b)} pages on their topic`);
  }
}
