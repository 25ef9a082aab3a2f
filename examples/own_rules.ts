// Collects pages that name a price, by a scorer and a strategy of its own. Arguments: FOLDER SEED
import { crawl, type LinkStrategy, type Scorer } from "../mod.ts";

const [dir, seed] = Deno.args;

const scorer: Scorer = ({ text }) => /[€$£] ?\d/.test(text) ? 1 : 0;

const strategy: LinkStrategy = ({ url, anchor, depth }) => {
  if (url.includes("/archive/")) return -Infinity;
  return /price|fare|ticket/i.test(anchor) ? 1 : -depth;
};

for await (const page of await crawl({ dir, seeds: [seed], topic: "prices", scorer, strategy, delay: "100ms" })) {
  console.log("%s", page.url);
}
