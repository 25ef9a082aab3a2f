// How well 1,500 random pages are classified for all topics at once, by the number of examples for each topic.
// Usage: relevance.ts PAGES TOPICS
import { readTopics, readWeb, relevanceTrial } from "../datasets/labelled_web.ts";
import { classificationScores, crawl, percent } from "./support/trials.ts";

const web = readWeb(Deno.args[0]);
const topics = readTopics(Deno.args[1], web);

for (const examplesPerTopic of [0, 5, 20]) {
  const { f1, balancedAccuracy } = classificationScores(
    await crawl(relevanceTrial(web, topics, examplesPerTopic, 1500, 1), topics),
    topics,
  );
  console.log(
    `${examplesPerTopic} examples a topic: F1 ${percent(f1)}, balanced accuracy ${percent(balancedAccuracy)}`,
  );
}
