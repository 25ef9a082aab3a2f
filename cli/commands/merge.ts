import { type CommandSpec, DEFAULT_DIR, EXIT } from "../command.ts";
import { counted, number } from "../output/format.ts";
import { printJson, say } from "../output/terminal.ts";
import { interruptSignal, outliveFileSizeLimit } from "./interrupt.ts";

/** `godwit merge`. */
export const mergeCommand: CommandSpec<{ json?: boolean }> = {
  usage: "merge <DIR...>",
  summary: "join shards, or any crawls with the same topics, into a new folder",
  examples: ["merge shard-1 shard-2 shard-3 --dir birds"],
  dirHelp: "the new folder",
  declare: (command) => void command.option("--json", "print the merged crawl's status as one JSON object"),
  async run(dirs, { dir = DEFAULT_DIR, json }) {
    const { mergeCrawls } = await import("../../service/merge.ts");
    outliveFileSizeLimit();
    using interrupt = interruptSignal();
    try {
      const { status, repeatedPages } = await mergeCrawls(dirs, dir, { notify: say, signal: interrupt.signal });
      const { pages, kept, duplicates, queued } = status;
      say(
        `Merged ${counted(dirs.length, "crawl")} into ${dir}: ${counted(pages, "page")}, ${number(kept)} kept, ` +
          `${counted(duplicates, "duplicate")}, ${counted(queued, "URL")} queued.`,
      );
      if (repeatedPages) say(`${counted(repeatedPages, "page")} gave way to a newer one of the same URL.`);
      if (json) await printJson(status);
    } catch (error) {
      if (error !== interrupt.signal.reason) throw error;
      say("Stopped. Nothing was merged.");
      return EXIT.interrupted;
    }
  },
};
