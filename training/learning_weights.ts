// Makes ml/weights/learning.json, going on from the weights that are there.
// Usage: learning_weights.ts PAGES TOPICS [ROUNDS]
import { readTopics, readWeb } from "../datasets/labelled_web.ts";
import { SHIPPED_WEIGHTS, toWeightsFile } from "../ml/weights/shipped.ts";
import { fitBilstm, fitLinear } from "./learning_fit.ts";
import { collectRows } from "./learning_rows.ts";

const [pagesPath, topicsPath, rounds = "2"] = Deno.args;
const web = readWeb(pagesPath);
const topics = readTopics(topicsPath, web);

// What a crawl meets depends on its weights, so each round crawls with the weights of the one before.
let weights = SHIPPED_WEIGHTS;
for (let round = 1; round <= Number(rounds); round++) {
  const rows = await collectRows(web, topics, weights);
  weights = { ...weights, ...fitLinear(rows) };
  if (round === Number(rounds)) weights = { ...weights, ...await fitBilstm(rows, weights) };
  console.error(`Round ${round}: ${rows.pages.length} pages and ${rows.links.length} links`);
}

const rounded = (_: string, value: unknown): unknown =>
  typeof value === "number" ? Number(value.toPrecision(3)) : value;
const json = JSON.stringify(toWeightsFile(weights), rounded, 2);
const oneLineArrays = json.replace(/\[[^\]]*\]/g, (array) => array.replace(/\s+/g, ""));
Deno.writeTextFileSync(new URL("../ml/weights/learning.json", import.meta.url), `${oneLineArrays}\n`);
