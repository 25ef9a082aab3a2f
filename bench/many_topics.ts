// One crawl for all topics of a site, against a crawl for each with as many requests in all.
// Usage: many_topics.ts PAGES TOPICS
import { harvestTrial, type LabelledTopic, readTopics, readWeb, sitesOf } from "../datasets/labelled_web.ts";
import { countRelevant, crawl } from "./support/trials.ts";

const web = readWeb(Deno.args[0]);

/** How many pages of these topics one crawl for them finds. */
async function pagesFound(topics: LabelledTopic[], budget: number): Promise<number> {
  const fetched = await crawl({ ...harvestTrial(web, topics), budget }, topics);
  return topics.reduce((sum, topic) => sum + countRelevant(fetched, topic), 0);
}

const totals = { requests: 0, together: 0, even: 0, bySize: 0 };
for (const { topics } of sitesOf(web, readTopics(Deno.args[1], web))) {
  const { budget } = harvestTrial(web, topics);
  totals.requests += budget;
  totals.together += await pagesFound(topics, budget);
  for (const [i, topic] of topics.entries()) {
    totals.even += await pagesFound([topic], Math.floor((budget + i) / topics.length));
    totals.bySize += await pagesFound([topic], topic.budget);
  }
}
const { requests, together, even, bySize } = totals;
console.log(`In ${requests} requests, one crawl finds ${together} pages.`);
console.log(`Separate crawls find ${even} with even budgets, and ${bySize} with budgets by the size of their topics.`);
