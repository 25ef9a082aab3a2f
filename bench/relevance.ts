// How well 1,500 random pages are filed under all topics at once, by the number of examples for each topic.
// Usage: relevance.ts PAGES TOPICS
import { crawl, judging, percent, readTopics, readWeb, relevanceTrial } from "./support/labelled_web.ts";

const web = readWeb(Deno.args[0]);
const topics = readTopics(Deno.args[1], web);

for (const taught of [0, 5, 20]) {
  const { f1, balancedAccuracy } = judging(await crawl(relevanceTrial(web, topics, taught, 1500, 1), topics), topics);
  console.log(`${taught} examples a topic: F1 ${percent(f1)}, balanced accuracy ${percent(balancedAccuracy)}`);
}
