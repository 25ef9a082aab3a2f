import { moment } from "../../core/config/moment.ts";
import { describeChange } from "../output/change.ts";
import { print, say } from "../output/terminal.ts";
import { type CommandSpec, DEFAULT_DIR } from "../command.ts";
import { checked } from "../flags/parsers.ts";

/** `godwit changes`. */
export const changesCommand: CommandSpec<{ since?: number; topic?: string; minor?: boolean }> = {
  usage: "changes",
  summary: "read the changes that recrawls have seen",
  examples: ["changes --since 7d", "changes --since 2030-01-31 --minor"],
  declare(command) {
    command
      .option("--since <WHEN>", "a date, a time, or an age such as 7d", checked(moment))
      .option("--topic <NAME>", "only pages of this topic")
      .option("--minor", "also show changes that a reader would not care about");
  },
  async run(_, { dir = DEFAULT_DIR, since, topic, minor }) {
    const { readChanges, statusOf } = await import("../../service/queries.ts");
    let shown = 0;
    for await (const change of readChanges(dir, { since, topic, significant: !minor })) {
      print(describeChange(change));
      shown++;
    }
    if (!shown) {
      say((await statusOf(dir)).revisits ? "No such change was seen." : "This crawl has not been recrawled yet.");
    }
  },
};
