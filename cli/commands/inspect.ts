import type { CommandSpec } from "../command.ts";
import { declareCrawlFlags, REQUEST_FLAGS } from "../some_flags.ts";

export interface InspectFlags {
  model?: string;
  base?: string;
  all?: boolean;
  json?: boolean;
}

export const inspectCommand: CommandSpec<InspectFlags> = {
  usage: "inspect <URL|FILE>",
  summary: "show what Godwit sees in one page, and why it scores as it does",
  examples: [
    'inspect https://example.org/terns --topic "bird migration"',
    "inspect https://example.org/terns --dir birds    # what became of this URL in that crawl?",
    "inspect saved.html --base https://example.org/terns --json",
  ],
  declare(command) {
    command
      .option("--model <FILE>", "score with this model from `train --out` (default: that of the crawl in --dir)")
      .option("--base <URL>", "the URL that a FILE came from, for its relative links")
      .option("--all", "show all of the text, links and reasons")
      .option("--json", "print one JSON object, with everything");
    declareCrawlFlags(command, ["topic", "topics", ...REQUEST_FLAGS]);
  },
  run: async ([target], flags) => await (await import("../../service/inspect/inspect.ts")).inspect(target, flags),
};
