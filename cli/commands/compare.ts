import { count } from "../../core/config/quantities.ts";
import { checked, type CommandSpec } from "../command.ts";
import { declareCrawlFlags } from "../some_flags.ts";

export interface CompareFlags {
  warc?: string;
  labels?: string;
  topic?: string[];
  topics?: string[];
  maxPages?: number;
  out?: string;
  json?: boolean;
}

export const compareCommand: CommandSpec<CompareFlags> = {
  usage: "compare",
  summary: "race the strategies offline, on a stored crawl or a WARC",
  examples: [
    "crawl example.org --max-pages 2000 --dir site    # without a topic: every page, breadth-first",
    'compare --dir site --topic "bird migration"',
    "compare --warc site.warc.gz --labels labels.csv --out curves.svg",
  ],
  declare(command) {
    command
      .option("--warc <FILE>", "take the pages from this WARC, and not from the crawl in --dir")
      .option("--labels <FILE>", "CSV url,topic of the relevant pages (default: Godwit judges them)")
      .option(
        "--max-pages <N>",
        "each crawl's budget (default: the number of relevant pages, from 20 to 300)",
        checked(count(1)),
      )
      .option("--out <FILE>", "also draw the harvest curves as SVG")
      .option("--json", "print one JSON object");
    declareCrawlFlags(command, ["topic", "topics"]);
  },
  run: async (_, flags) => await (await import("../compare/run.ts")).compare(flags),
};
