// Trains the net that decides whether a change is significant, and writes its weights where the product reads them.
import { exampleOf, fit } from "./fit.ts";
import { pairsFrom } from "./pairs.ts";

if (Deno.args.length === 0) {
  console.error("Usage: deno run -A training/change/train.ts CHANGES.jsonl[.br] [PAGES.jsonl[.br]…]");
  Deno.exit(2);
}

const examples = Array.from(pairsFrom(Deno.args[0], Deno.args.slice(1)), exampleOf);
const network = await fit(examples);
Deno.writeTextFileSync(
  new URL("../../ml/change/weights.json", import.meta.url),
  `${JSON.stringify(network, null, 2)}\n`,
);
console.error(`Trained on ${examples.length} pairs, with ${network.inputs.length} features.`);
