import { InputError } from "../../core/errors.ts";
import { writeChunks } from "../../core/export/destination.ts";
import { safeJson } from "../../core/export/write.ts";
import { compareStrategies } from "../../ml/replay/compare_strategies.ts";
import type { Flags } from "../command.ts";
import type { CompareFlags } from "../commands/compare.ts";
import { ProgressLine } from "../output/progress_line.ts";
import { print, say } from "../output/terminal.ts";
import { warningsAbout } from "../output/comparison_warnings.ts";
import { type Comparison, describeComparison } from "../output/comparison.ts";
import { setUp } from "../../service/compare.ts";
import { curvesAsSvg } from "../output/harvest_svg.ts";

export async function compare(flags: Flags<CompareFlags>): Promise<void> {
  if (flags.out === "-") {
    throw new InputError("The report goes to standard output. Name a file for the curves with --out.");
  }
  const comparison = await runRace(flags);
  print(flags.json ? safeJson(comparison) : describeComparison(comparison));
  for (const warning of comparison.warnings) say(`warning: ${warning}`);
  if (flags.out === undefined) return;
  await writeChunks([new TextEncoder().encode(curvesAsSvg(comparison))], flags.out);
  say(`Wrote ${flags.out}`);
}

async function runRace(flags: Flags<CompareFlags>): Promise<Comparison> {
  const setup = await setUp(flags);
  const { pages, topics, relevant, budget } = setup.course;
  using progress = new ProgressLine();
  return {
    source: setup.source.name,
    topics: topics.map(({ name }) => name),
    pages: pages.size,
    relevant: relevant.size,
    judgedBy: setup.judgedBy,
    budget,
    warnings: warningsAbout(setup),
    ...await compareStrategies(
      setup.course,
      setup.seedSets,
      (done, all) => progress.show(`Racing: ${done} of ${all} crawls done`),
    ),
  };
}
