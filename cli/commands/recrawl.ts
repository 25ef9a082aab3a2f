import { Option } from "commander";
import { count, duration } from "../../core/config/quantities.ts";
import { checked, type CommandSpec, DEFAULT_DIR } from "../command.ts";
import { optionsOf } from "../flags/crawl_options.ts";
import { declareCrawlFlags, REQUEST_FLAGS } from "../some_flags.ts";

interface RecrawlFlags {
  all?: boolean;
  budget?: number;
  watch?: boolean;
  every?: number;
}

const DEFAULT_EVERY_SECONDS = 3600;

export const recrawlCommand: CommandSpec<RecrawlFlags> = {
  usage: "recrawl",
  summary: "visit a crawl's pages again, and report what has changed",
  examples: ["recrawl --all", "recrawl --budget 500", "recrawl --watch --every 6h --webhook https://example.org/hook"],
  declare(command) {
    const every = new Option("--every <D>", "the time from one round's start to the next (default: 1h)");
    command
      .addOption(new Option("--all", "visit every page now").conflicts("budget"))
      .option(
        "--budget <N>",
        "visits in a round, spent where they buy most (default: a fifth of the pages, at least 200)",
        checked(count(1)),
      )
      .option("--watch", "keep going, round after round")
      .addOption(every.argParser(checked(duration({ least: 1, mostDays: 365 }))).implies({ watch: true }));
    declareCrawlFlags(command, ["webhook", "versions", "delay", "perHost", "concurrency", ...REQUEST_FLAGS]);
    declareCrawlFlags(command, ["workers", "agent", "pin", "nats", "natsCreds", "natsCa", "natsCert", "natsKey"]);
  },
  async run(_, { dir = DEFAULT_DIR, all, budget, watch, every = DEFAULT_EVERY_SECONDS, ...flags }) {
    const given = await optionsOf([], flags);
    const { runRecrawl } = await import("../../service/recrawl.ts");
    return await runRecrawl({ dir, given, order: { all, budget }, everyMs: watch ? 1000 * every : undefined });
  },
};
