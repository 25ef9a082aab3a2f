import { type CommandSpec, DEFAULT_DIR } from "../command.ts";
import { describeStatus } from "../output/status.ts";
import { print, printable, printJson } from "../output/terminal.ts";

/** `godwit status`. */
export const statusCommand: CommandSpec<{ json?: boolean }> = {
  usage: "status",
  summary: "show a crawl's counts, hosts and agents, also while it runs",
  examples: ["status", "status --dir birds --json"],
  declare: (command) => void command.option("--json", "print one JSON object"),
  async run(_, { dir = DEFAULT_DIR, json }) {
    const status = await (await import("../../service/queries.ts")).statusOf(dir);
    if (json) await printJson(status);
    else print(printable(describeStatus(dir, status)));
  },
};
