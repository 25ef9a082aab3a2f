import { Option } from "commander";
import { checkOptions } from "../../core/config/options.ts";
import { flagOf, InputError } from "../../core/errors.ts";
import { EXPORT_FORMATS, type FormatName } from "../../core/export/kinds.ts";
import { type ExportRequest, exportRequestSchema } from "../../core/export/request.ts";
import { counted } from "../output/format.ts";
import { say } from "../output/terminal.ts";
import { type CommandSpec, DEFAULT_DIR } from "../command.ts";
import { checked, collect } from "../flags/parsers.ts";

/** `godwit export`. */
export const exportCommand: CommandSpec<ExportRequest & { out?: string; sync?: boolean }> = {
  usage: "export",
  summary: "write out a crawl's pages, chunks, items, links, forms, queries, changes or failures",
  examples: [
    "export > pages.jsonl",
    "export --top 300 --no-duplicates --format markdown --out corpus",
    "export --format markdown --out corpus --sync",
    'export --search "arctic tern" --out terns.zip',
    "export --what chunks --chunk-size 1000 --since 1d --out chunks.parquet",
    "export --use ai-train --out training.jsonl",
    "export --out pages.warc.gz",
    "export --what items --item .product --field name=h2 --field link=a@href --out products.csv",
    "export --what changes --since 7d",
    "export --what changes --out changes.atom",
    "export --what failures --format csv",
  ],
  declare(command) {
    const { what, format, chunkSize, markdown, field, item } = exportRequestSchema.shape;
    const { search, type, form, topic, region, minScore, top, since, significant, use } = exportRequestSchema.shape;
    command
      .addOption(new Option("--what <WHAT>", what.description).choices(what.unwrap().options).default("pages"))
      .addOption(new Option("--format <FORMAT>", format.description).choices(format.unwrap().options))
      .option("--out <PATH>", "a file, or for markdown a folder or a .zip (default: standard output)")
      .option("--sync", "in a markdown folder, write only what has changed, and remove the pages that have left")
      .option("--chunk-size <N>", chunkSize.description!, checked(chunkSize))
      .option("--markdown", markdown.description)
      .option("--field <NAME=SELECTOR>", `${field.description}; repeatable`, collect)
      .option("--item <SELECTOR>", item.description)
      .option("--search <QUERY>", search.description!, checked(search))
      .option("--no-meaning", "search by words alone, though the crawl has an encoder")
      .addOption(new Option("--type <TYPE>", type.description).choices(type.unwrap().options))
      .option("--form <ACTION>", form.description)
      .option("--topic <NAME>", topic.description)
      .option("--region <TLD>", region.description)
      .option("--min-score <S>", minScore.description!, checked(minScore))
      .option("--top <N>", top.description!, checked(top))
      .addOption(new Option("--use <USE>", use.description).choices(use.unwrap().options))
      .option("--since <WHEN>", since.description!, checked(since))
      .option("--significant", significant.description)
      .option("--no-significant", "also put minor changes in an atom feed")
      .option("--no-duplicates", "leave out pages that are marked as duplicates");
  },
  async run(_, { dir = DEFAULT_DIR, out, sync, ...flags }) {
    if (flags.field) flags.field = checkOptions({ field: flags.field }, flagOf).field;
    const format = flags.format ?? formatOf(out, sync ? "markdown" : "jsonl");
    if (sync && format !== "markdown") throw new InputError("--sync goes only with --format markdown.");
    if (format === "markdown" && (!out || out === "-")) {
      throw new InputError("--format markdown writes a folder or a .zip. Name it with --out.");
    }
    const isZip = /\.zip(\.gz)?$/i.test(out ?? "");
    if (isZip && sync) throw new InputError("--sync keeps a folder in step, and no zip. Name a folder with --out.");
    if (isZip && format === "markdown" && /gz$/i.test(out!)) {
      throw new InputError("A zip is compressed already. Drop the .gz.");
    }
    if (format === "parquet" && /\.gz$/i.test(out ?? "")) {
      throw new InputError(
        "A Parquet file is compressed already, and readers cannot open a gzipped one. Drop the .gz.",
      );
    }
    if (format === "parquet" && (!out || out === "-") && Deno.stdout.isTerminal()) {
      throw new InputError("Parquet is not text. Name a file with --out.");
    }
    const { exportMarkdown, exportToFile, syncMarkdown } = await import("../../service/export.ts");
    if (sync) {
      const { written, unchanged, removed, skipped } = await syncMarkdown(dir, { ...flags, format }, out!, {
        notify: say,
      });
      const others = skipped.length ? `, left ${skipped.length.toLocaleString("en")} alone` : "";
      const [kept, gone] = [unchanged, removed].map((count) => count.toLocaleString("en"));
      return say(`Synced ${out}: wrote ${counted(written, "file")}, kept ${kept} unchanged, removed ${gone}${others}`);
    }
    if (format === "markdown" && !isZip) {
      const { pages, lacksUnkeptPages } = await exportMarkdown(dir, { ...flags, format }, out!, { notify: say });
      const hint = lacksUnkeptPages ? ". A crawl with --keep all also keeps the less relevant ones." : "";
      return say(`Wrote ${counted(pages, "page")} to ${out}${hint}`);
    }
    await exportToFile(dir, { ...flags, format }, out, { notify: say });
    if (out && out !== "-") say(`Wrote ${out}`);
  },
};

function formatOf(out: string = "", otherwise: FormatName): FormatName {
  const name = out.toLowerCase().replace(/\.gz$/, "");
  const formats = Object.keys(EXPORT_FORMATS) as FormatName[];
  return formats.find((format) => name.endsWith(`.${EXPORT_FORMATS[format].extension}`)) ?? otherwise;
}
