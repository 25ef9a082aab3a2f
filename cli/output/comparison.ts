import type { Result } from "../../ml/replay/compare_strategies.ts";
import { columns, counted, number, percent } from "./format.ts";
import { printable, styled } from "./terminal.ts";
import { chartOf } from "./harvest_chart.ts";
import type { Comparison } from "../../service/compare.ts";

const SELF_LABELLED =
  "\nSo the figures measure agreement with Godwit, and favour the strategies that follow its scores." +
  "\nGive --labels for an independent measure.";

const GROUND_TRUTHS: Record<Comparison["judgedBy"], string> = {
  labels: "by your labels; a page without one counts as off topic.",
  crawl: `by Godwit's own classification, as the crawl stored it.${SELF_LABELLED}`,
  model: `by Godwit's own classification, from a model that was trained on the pages.${SELF_LABELLED}`,
};

const FIGURES = ["harvest", "irrelevance", "precision", "recall", "accuracy", "fScore"] as const;

/** The report of `compare`: a table for each seed set, and a chart. */
export function describeComparison(comparison: Comparison): string {
  const { source, topics, pages, relevant, judgedBy, budget, seedSets, mean } = comparison;
  const names = topics.map((name) => `"${name}"`).join(", ");
  return [
    printable(
      `A comparison for ${names} on the ${counted(pages, "page")} in ${source}, with a budget of ${number(budget)}.`,
    ),
    `${number(relevant)} (${percent(relevant / pages)}) are on topic, ${GROUND_TRUTHS[judgedBy]}`,
    ...seedSets.flatMap(({ name, results }) => tableOf(`Seeds: ${name}`, results)),
    ...tableOf("Mean of the seed sets", mean),
    "",
    "Harvest and irrelevance are shares of the pages fetched. The other four rate the pages that a crawl kept.",
    "",
    styled("bold", "Relevant pages found, mean of the seed sets"),
    ...chartOf(mean),
  ].join("\n");
}

function tableOf(heading: string, results: Result[]): string[] {
  const rows = results.toSorted((a, b) => b.curve.at(-1)! - a.curve.at(-1)!).map((result) => [
    result.strategy,
    number(result.fetched),
    ...FIGURES.map((name) => `${(100 * result[name]).toFixed(1)}%`),
  ]);
  const header = ["", "fetched", ...FIGURES.map((name) => name.replace("fScore", "F-score"))];
  const [first, ...rest] = columns([header, ...rows], "lr");
  return ["", styled("bold", heading), styled("dim", first), ...rest];
}
