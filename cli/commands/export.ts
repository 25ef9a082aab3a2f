import { Option } from "commander";
import { checkOptions } from "../../core/config/options.ts";
import { flagOf, InputError } from "../../core/errors.ts";
import { type ExportRequest, exportRequestSchema } from "../../core/export/request.ts";
import { counted } from "../output/format.ts";
import { say } from "../output/terminal.ts";
import { type CommandSpec, DEFAULT_DIR } from "../command.ts";
import { checked, collect } from "../flags/parsers.ts";

/** `godwit export`. */
export const exportCommand: CommandSpec<ExportRequest & { out?: string }> = {
  usage: "export",
  summary: "write out a crawl's pages, items, links, forms, changes or failures",
  examples: [
    "export > pages.jsonl",
    "export --top 300 --no-duplicates --format markdown --out corpus",
    "export --out pages.warc.gz",
    "export --what items --item .product --field name=h2 --field link=a@href --out products.csv",
    "export --what changes --since 7d",
    "export --what changes --out changes.atom",
    "export --what failures --format csv",
  ],
  declare(command) {
    const { what, format, field, item, topic, region, minScore, top, since, significant } = exportRequestSchema.shape;
    command
      .addOption(new Option("--what <WHAT>", what.description).choices(what.unwrap().options).default("pages"))
      .addOption(new Option("--format <FORMAT>", format.description).choices(format.unwrap().options))
      .option("--out <PATH>", "a file, or for markdown a folder (default: standard output)")
      .option("--field <NAME=SELECTOR>", `${field.description}; repeatable`, collect)
      .option("--item <SELECTOR>", item.description)
      .option("--topic <NAME>", topic.description)
      .option("--region <TLD>", region.description)
      .option("--min-score <S>", minScore.description!, checked(minScore))
      .option("--top <N>", top.description!, checked(top))
      .option("--since <WHEN>", since.description!, checked(since))
      .option("--significant", significant.description)
      .option("--no-significant", "also put minor changes in an atom feed")
      .option("--no-duplicates", "leave out pages that are marked as duplicates");
  },
  async run(_, { dir = DEFAULT_DIR, out, ...flags }) {
    if (flags.field) flags.field = checkOptions({ field: flags.field }, flagOf).field;
    const format = flags.format ?? formatOf(out);
    if (format === "markdown" && (!out || out === "-")) {
      throw new InputError("--format markdown writes a folder. Name it with --out.");
    }
    const { exportMarkdown, exportToFile } = await import("../../service/export.ts");
    if (format === "markdown") {
      const { pages, lacksUnkeptPages } = await exportMarkdown(dir, { ...flags, format }, out!, { notify: say });
      const hint = lacksUnkeptPages ? ". A crawl with --keep all also keeps the less relevant ones." : "";
      return say(`Wrote ${counted(pages, "page")} to ${out}${hint}`);
    }
    await exportToFile(dir, { ...flags, format }, out, { notify: say });
    if (out && out !== "-") say(`Wrote ${out}`);
  },
};

function formatOf(out: string = ""): NonNullable<ExportRequest["format"]> {
  const name = out.toLowerCase().replace(/\.gz$/, "");
  return (["csv", "warc", "atom"] as const).find((format) => name.endsWith(`.${format}`)) ?? "jsonl";
}
