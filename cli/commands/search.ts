import { count } from "../../core/config/quantities.ts";
import { type CommandSpec, DEFAULT_DIR } from "../command.ts";
import { checked } from "../flags/parsers.ts";
import { describeSearchResult } from "../output/search_result.ts";
import { print, printJson, say } from "../output/terminal.ts";

interface SearchFlags {
  topic?: string;
  region?: string;
  limit: number;
  duplicates?: boolean;
  json?: boolean;
}

/** `godwit search`. */
export const searchCommand: CommandSpec<SearchFlags> = {
  usage: "search <QUERY...>",
  summary: "search the pages that a crawl has kept",
  examples: ["search arctic tern", `search '"stopover site" migrat* -goose'`, "search tides --region uk --json"],
  declare(command) {
    command
      .option("--topic <NAME>", "only pages of this topic")
      .option("--region <TLD>", "only pages under this top-level domain")
      .option("--limit <N>", "how many results", checked(count(1)), 10)
      .option("--duplicates", "also show pages that are marked as duplicates")
      .option("--json", "print one JSON object a line");
  },
  async run(words, { dir = DEFAULT_DIR, topic, region, limit, duplicates = false, json }) {
    const { runQuery } = await import("../../service/queries.ts");
    const results = await runQuery(dir, "search", words.join(" "), { topic, region, duplicates }, limit);
    if (!results.length) say("No page matches.");
    for (const result of results) {
      if (json) await printJson({ ...result, highlights: undefined });
      else print(describeSearchResult(result));
    }
  },
};
