// One crawl for all topics of a site, against a crawl for each with as many requests in all.
// Usage: many_topics.ts PAGES TOPICS
import { harvestTrial, readTopics, readWeb, sitesOf } from "../datasets/labelled_web.ts";
import { countRelevant, crawl, percent } from "./support/trials.ts";

const web = readWeb(Deno.args[0]);
const sum = (counts: number[]): number => counts.reduce((a, b) => a + b, 0);

const totals = { requests: 0, separate: 0, together: 0 };
for (const { topics } of sitesOf(web, readTopics(Deno.args[1], web))) {
  const separate = [];
  for (const topic of topics) separate.push(countRelevant(await crawl(harvestTrial(web, [topic]), [topic]), topic));
  const trial = harvestTrial(web, topics);
  const fetched = await crawl(trial, topics);
  const together = topics.map((topic) => countRelevant(fetched, topic));
  console.log(`${topics.map(({ name }) => name).join(", ")}: ${separate.join(" + ")} against ${together.join(" + ")}`);
  totals.requests += trial.budget;
  totals.separate += sum(separate);
  totals.together += sum(together);
}
const { requests, separate, together } = totals;
console.log(`In ${requests} requests, ${separate} pages against ${together}: ${percent(together / separate - 1)} more`);
