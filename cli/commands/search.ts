import { count } from "../../core/config/quantities.ts";
import type { SearchResult } from "../../core/store/search.ts";
import { checked, type CommandSpec, DEFAULT_DIR } from "../command.ts";
import { print, printable, say, styled } from "../output/terminal.ts";

interface SearchFlags {
  topic?: string;
  region?: string;
  limit: number;
  duplicates?: boolean;
  json?: boolean;
}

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
    using store = await (await import("../../core/store/folder.ts")).openForReading(dir);
    const { safeJson } = await import("../../core/export/write.ts");
    const results = store.corpus.search(words.join(" "), { topic, region, duplicates }, limit);
    if (!results.length) say("No page matches.");
    for (const result of results) print(json ? safeJson({ ...result, highlights: undefined }) : describe(result));
  },
};

function describe({ url, title, snippet, highlights }: SearchResult): string {
  let marked = "";
  let end = 0;
  for (const [from, to] of highlights) {
    marked += printable(snippet.slice(end, from)) + styled("yellow", printable(snippet.slice(from, to)));
    end = to;
  }
  return `${styled("bold", printable(title || "(no title)"))}\n${styled("cyan", printable(url))}\n` +
    `${marked}${printable(snippet.slice(end))}\n`;
}
