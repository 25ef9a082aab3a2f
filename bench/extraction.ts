// Scores main-content extraction as Zyte's article-extraction-benchmark does: by runs of four words, with precision
// and recall averaged over pages. The file holds one `{ html, text }` a line.
import { parsePage } from "../core/html/parse.ts";
import { readJsonLines } from "../datasets/json_lines.ts";
import { mean } from "../ml/math/metrics.ts";

const RUN = 4;

function runsOf(text: string): string[] {
  const words = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const length = Math.max(words.length - RUN + 1, words.length > 0 ? 1 : 0);
  return Array.from({ length }, (_, i) => words.slice(i, i + RUN).join(" "));
}

function compare(found: string[], wanted: string[]): { precision: number; recall: number } {
  const unmatched = Map.groupBy(wanted, (run) => run);
  const hits = found.filter((run) => unmatched.get(run)?.pop()).length;
  return { precision: hits / (found.length || 1), recall: hits / (wanted.length || 1) };
}

if (Deno.args.length !== 1) {
  console.error("Usage: deno run -A bench/extraction.ts ARTICLES.jsonl[.br]");
  Deno.exit(2);
}

const scores = readJsonLines<{ html: string; text: string }>(Deno.args[0])
  .map(({ html, text }) => compare(runsOf(parsePage(html, "http://site.test/").text), runsOf(text)));
const precision = mean(scores.map((score) => score.precision));
const recall = mean(scores.map((score) => score.recall));
const f1 = 2 * precision * recall / (precision + recall);
console.log(
  `F1 ${f1.toFixed(3)}, precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}, ${scores.length} pages`,
);
