// Prints the pages on a topic as they are found. Arguments: FOLDER SEED TOPIC
import { crawl } from "../mod.ts";

const [dir, seed, topic] = Deno.args;

const run = await crawl({ dir, seeds: [seed], topic, maxPages: 50, delay: "100ms" });
for await (const page of run) console.log("%s %s", page.scores[topic].toFixed(2), page.url);

const { reason, fetched, kept } = await run.done;
console.log(`Kept ${kept} of ${fetched} pages (${reason}).`);
