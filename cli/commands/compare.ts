import { count } from "../../core/config/quantities.ts";
import { InputError } from "../../core/errors.ts";
import { type CommandSpec, DEFAULT_DIR } from "../command.ts";
import { declareCrawlFlags, optionsOf } from "../flags/crawl_options.ts";
import { checked } from "../flags/parsers.ts";
import { describeComparison } from "../output/comparison.ts";
import { warningsAbout } from "../output/comparison_warnings.ts";
import { curvesAsSvg } from "../output/harvest_svg.ts";
import { withProgressLine } from "../output/progress_line.ts";
import { print, printJson, say } from "../output/terminal.ts";

interface CompareFlags {
  warc?: string;
  labels?: string;
  topic?: string[];
  topics?: string[];
  encoder?: string;
  maxPages?: number;
  out?: string;
  json?: boolean;
}

/** `godwit compare`. */
export const compareCommand: CommandSpec<CompareFlags> = {
  usage: "compare",
  summary: "compare the strategies offline, on a stored crawl or a WARC",
  examples: [
    "crawl example.org --max-pages 2000 --dir site    # without a topic: every page, breadth-first",
    'compare --dir site --topic "bird migration"',
    "compare --warc site.warc.gz --labels labels.csv --out curves.svg",
  ],
  declare(command) {
    command
      .option("--warc <FILE>", "take the pages from this WARC, and not from the crawl in --dir")
      .option("--labels <FILE>", "CSV url,topic of the relevant pages (default: Godwit classifies them)")
      .option(
        "--max-pages <N>",
        "each crawl's budget (default: the number of relevant pages, from 20 to 300)",
        checked(count(1)),
      )
      .option("--out <FILE>", "also draw the harvest curves as SVG")
      .option("--json", "print one JSON object");
    declareCrawlFlags(command, ["topic", "topics", "encoder"]);
  },
  async run(_, { dir, warc, labels, topic, topics, encoder, maxPages, out, json }) {
    if (out === "-") throw new InputError("The report goes to standard output. Name a file for the curves with --out.");
    if (dir !== undefined && warc !== undefined) throw new InputError("Give either --dir or --warc, not both.");
    const given = await optionsOf([], {
      topic,
      topics,
      encoder,
      examples: labels === undefined ? undefined : [labels],
    });
    const from = warc === undefined ? { dir: dir ?? DEFAULT_DIR } : { warc };
    const { compare } = await import("../../service/compare.ts");
    const { comparison, caveats } = await withProgressLine((progress) =>
      compare({ from, given, maxPages }, {
        notify: (message) => progress.notice(message),
        onProgress: (done, all) => progress.show(`Replaying: ${done} of ${all} crawls done`),
      })
    );
    const warnings = warningsAbout(comparison, caveats);
    if (json) await printJson({ ...comparison, warnings });
    else print(describeComparison(comparison));
    for (const warning of warnings) say(`warning: ${warning}`);
    if (out === undefined) return;
    const { writeChunks } = await import("../../core/export/destination.ts");
    await writeChunks([new TextEncoder().encode(curvesAsSvg(comparison))], out);
    say(`Wrote ${out}`);
  },
};
