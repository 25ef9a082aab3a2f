import { type CommandSpec, DEFAULT_DIR } from "../command.ts";
import { declareCrawlFlags, optionsOf, REQUEST_FLAGS } from "../flags/crawl_options.ts";
import { describeInspection } from "../output/inspection.ts";
import { print, printJson, say } from "../output/terminal.ts";
import { onInterrupt } from "./interrupt.ts";

interface InspectFlags {
  model?: string;
  base?: string;
  all?: boolean;
  json?: boolean;
}

/** `godwit inspect`. */
export const inspectCommand: CommandSpec<InspectFlags> = {
  usage: "inspect <URL|FILE>",
  summary: "show what Godwit sees in one page, and why it scores as it does",
  examples: [
    'inspect https://example.org/terns --topic "bird migration"',
    "inspect https://example.org/terns --dir birds    # what became of this URL in that crawl?",
    "inspect saved.html --base https://example.org/terns --json",
    "inspect https://example.org/shop --item .product --field name=h2 --field link=a@href",
    "inspect report.pdf --documents --all",
  ],
  declare(command) {
    command
      .option("--model <FILE>", "score with this model from `train --out` (default: that of the crawl in --dir)")
      .option("--base <URL>", "the URL that a FILE came from, for its relative links")
      .option("--all", "show all of the text, links, items and reasons")
      .option("--json", "print one JSON object, with everything");
    declareCrawlFlags(command, [
      ...["topic", "topics", "encoder", "documents", "render", "browser"] as const,
      ...["content", "ignore", "field", "item"] as const,
      ...REQUEST_FLAGS,
    ]);
  },
  async run([target], { dir, model, base, all = false, json, ...flags }) {
    const given = await optionsOf([], flags);
    const { inspect } = await import("../../service/inspect/inspect.ts");
    const { hasCrawl } = await import("../../service/queries.ts");
    if (hasCrawl(DEFAULT_DIR)) dir ??= DEFAULT_DIR;
    const hooks = { notify: say, onFetch: onInterrupt };
    const { error, ...inspection } = await inspect({ target, dir, model, base, given }, hooks);
    if (json) await printJson(inspection);
    else print(describeInspection(inspection, all));
    if (error) throw error;
  },
};
