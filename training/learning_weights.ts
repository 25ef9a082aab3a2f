// Makes ml/weights/learning.json, going on from the weights that are there.
// Usage: learning_weights.ts MANUALS WIKISPEEDIA, where datasets/debian_manuals.ts writes MANUALS.
import { fileURLToPath } from "node:url";
import { directorySites } from "../datasets/directory_sites.ts";
import { readTopics, readWeb } from "../datasets/labelled_web.ts";
import { loadEncoder } from "../ml/encoder/encoder.ts";
import { withVectorCache } from "../ml/encoder/vector_cache.ts";
import { SHIPPED_WEIGHTS, toWeightsFile, type Weights } from "../ml/weights/shipped.ts";
import { fitNetworks } from "./learning_fit.ts";
import { collectRows, type Rows, scoreSamples, type Source } from "./learning_rows.ts";
import { tuneThreshold, UNTUNED_RULE } from "./learning_threshold.ts";

const ROUNDS = 2;
const CACHED_VECTORS = 200_000;

const dataFile = (name: string): string => fileURLToPath(new URL(`data/${name}.jsonl`, import.meta.url));
const [manuals, wikispeedia] = Deno.args.map(readWeb);
const sources: Source[] = [
  { web: manuals, topics: readTopics(dataFile("manual_topics"), manuals), crawls: 1, weight: 1 },
  { web: wikispeedia, topics: readTopics(dataFile("wikispeedia_topics"), wikispeedia), crawls: 4, weight: 1 },
  { ...directorySites(dataFile("page_kinds"), 2), crawls: 1, weight: 0.5 },
];
await using multilingual = withVectorCache(await loadEncoder("multilingual"), CACHED_VECTORS);

const rows = new Map(sources.map((source) => [source, [] as Rows[]]));

function fitTo(sources: Source[]): Weights {
  const all = sources.flatMap((source) => rows.get(source)!);
  return {
    ...fitNetworks({ pages: all.flatMap(({ pages }) => pages), links: all.flatMap(({ links }) => links) }),
    threshold: UNTUNED_RULE,
  };
}

// What a crawl meets depends on its weights, so each round crawls with the weights of the one before (DAgger).
let weights = SHIPPED_WEIGHTS;
for (let round = 1; round <= ROUNDS; round++) {
  console.error(`Round ${round} of ${ROUNDS}`);
  for (const [source, collected] of rows) {
    for (const encoder of [undefined, multilingual]) collected.push(await collectRows(source, { weights, encoder }));
  }
  weights = fitTo(sources);
}

// Scores are too sure on a kind of site that the networks know, so each is scored by networks that never saw it.
const samples = [];
for (const source of sources) {
  samples.push(await scoreSamples(source, { weights: fitTo(sources.filter((other) => other !== source)) }));
}
weights.threshold = await tuneThreshold(samples);

const rounded = (_: string, value: unknown): unknown => typeof value === "number" ? Number(value.toFixed(3)) : value;
const json = JSON.stringify(toWeightsFile(weights), rounded, 2);
const oneLineArrays = json.replace(/\[[^\]]*\]/g, (array) => array.replace(/\s+/g, ""));
Deno.writeTextFileSync(new URL("../ml/weights/learning.json", import.meta.url), `${oneLineArrays}\n`);
