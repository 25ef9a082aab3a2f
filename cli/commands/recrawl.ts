import { Option } from "commander";
import { count } from "../../core/config/quantities.ts";
import { keepFailingDuration, roundInterval } from "../../core/config/recrawl.ts";
import type { RecrawlRun, RoundResult } from "../../service/recrawl.ts";
import { type CommandSpec, DEFAULT_DIR, EXIT } from "../command.ts";
import { declareCrawlFlags, optionsOf, REQUEST_FLAGS } from "../flags/crawl_options.ts";
import { checked } from "../flags/parsers.ts";
import { total } from "../output/format.ts";
import { ProgressLine } from "../output/progress_line.ts";
import { describeProgress, isComplete, reportRound } from "../output/recrawl.ts";
import { say } from "../output/terminal.ts";
import { interruptSignal } from "./interrupt.ts";

interface RecrawlFlags {
  all?: boolean;
  budget?: number;
  keepFailing?: number;
  watch?: boolean;
  every?: number;
}

const DEFAULT_EVERY_SECONDS = 3600;

/** `godwit recrawl`. */
export const recrawlCommand: CommandSpec<RecrawlFlags> = {
  usage: "recrawl",
  summary: "visit a crawl's pages again, and report what has changed",
  examples: ["recrawl --all", "recrawl --budget 500", "recrawl --watch --every 6h --webhook https://example.org/hook"],
  declare(command) {
    const every = new Option("--every <D>", "the time from one round's start to the next (default: 1h)");
    command
      .option("--all", "visit every page now, or as many as --budget allows")
      .option(
        "--budget <N>",
        "visits in a round, given to the pages most likely to have changed (default: a fifth of the pages, at least 200)",
        checked(count(1)),
      )
      .option(
        "--keep-failing <D>",
        "how long the pages of a failing site are kept; 0 takes them for gone now (default: 30d)",
        checked(keepFailingDuration),
      )
      .option("--watch", "keep going, round after round")
      .addOption(every.argParser(checked(roundInterval(1))).implies({ watch: true }));
    declareCrawlFlags(command, ["webhook", "webhookFormat"]);
    declareCrawlFlags(command, ["versions", "delay", "perHost", "concurrency", ...REQUEST_FLAGS]);
    declareCrawlFlags(command, ["render", "browser"]);
    declareCrawlFlags(command, ["workers", "agent", "pin", "nats", "natsCreds", "natsCa", "natsCert", "natsKey"]);
  },
  async run(_, { dir = DEFAULT_DIR, all, budget, keepFailing, watch, every = DEFAULT_EVERY_SECONDS, ...flags }) {
    const given = await optionsOf([], flags);
    const { recrawlEvery, recrawlOnce } = await import("../../service/recrawl.ts");
    using interrupt = interruptSignal();
    using progress = new ProgressLine();
    const run: RecrawlRun = {
      recrawl: { all, budget, keepFailing },
      signal: interrupt.signal,
      notify: (message) => progress.notice(message),
      onProgress: (before, now) => progress.show(describeProgress(before, now)),
      onWait: (dueAt) => say(`The next round begins at ${new Date(dueAt).toLocaleString()}. Ctrl-C stops.`),
    };
    const rounds = watch ? recrawlEvery(dir, given, 1000 * every, run) : [recrawlOnce(dir, given, run)];
    for await (const round of rounds) {
      progress.clear();
      reportRound(dir, round, Boolean(watch));
      if (!watch) return exitStatusOf(round);
    }
    return EXIT.interrupted;
  },
};

function exitStatusOf({ before, status, ending }: RoundResult): number {
  if (ending.reason === "stopped") return EXIT.interrupted;
  const hadErrors = total(status.failed) > total(before.failed) || !isComplete(ending) ||
    status.failingSites.length > 0 || Boolean(status.lastRound?.failures.length);
  const revisitedNothing = status.revisits === before.revisits;
  return ending.reason === "no-agent" || (revisitedNothing && hadErrors) ? EXIT.failed : EXIT.done;
}
