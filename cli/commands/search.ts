import { count } from "../../core/config/quantities.ts";
import { type CommandSpec, DEFAULT_DIR } from "../command.ts";
import { checked } from "../flags/parsers.ts";
import { counted } from "../output/format.ts";
import { describeSearchResult } from "../output/search_result.ts";
import { print, printJson, say } from "../output/terminal.ts";

interface SearchFlags {
  topic?: string;
  region?: string;
  limit: number;
  offset: number;
  passages?: boolean;
  duplicates?: boolean;
  rejected?: boolean;
  meaning: boolean;
  json?: boolean;
}

/** `godwit search`. */
export const searchCommand: CommandSpec<SearchFlags> = {
  usage: "search <QUERY...>",
  summary: "search the pages that a crawl has kept",
  examples: [
    "search arctic tern",
    `search '"stopover site" migrat* -goose'`,
    "search why do birds migrate --passages --json",
  ],
  declare(command) {
    command
      .option("--topic <NAME>", "only pages of this topic")
      .option("--region <TLD>", "only pages under this top-level domain")
      .option("--limit <N>", "how many results", checked(count(1)), 10)
      .option("--offset <N>", "how many results to pass over", checked(count(0)), 0)
      .option("--passages", "show each page's best passage, with the link to its section")
      .option("--duplicates", "also show pages that are marked as duplicates")
      .option("--rejected", "search the pages that were fetched and not kept")
      .option("--no-meaning", "rank by words alone, though the crawl has an encoder")
      .option("--json", "print one JSON object a line");
  },
  async run(words, flags) {
    const { dir = DEFAULT_DIR, topic, region, limit, offset, passages, duplicates = false, rejected, meaning, json } =
      flags;
    const { runQuery } = await import("../../service/queries.ts");
    const request = {
      topic,
      region,
      duplicates,
      kept: !rejected,
      limit,
      cursor: offset,
      passages,
      meaning,
      notify: say,
    };
    const { items, next, total } = await runQuery(dir, "search", words.join(" "), request);
    for (const result of items) {
      if (json) await printJson({ ...result, highlights: undefined });
      else print(describeSearchResult(result));
    }
    if (!total) say("No page matches.");
    else if (next !== null) say(`${counted(total, "page")} match. For the next ones, add --offset ${next}.`);
    else if (!json || !items.length) say(`${counted(total, "page")} in all.`);
  },
};
