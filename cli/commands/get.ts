import type { CommandSpec } from "../command.ts";
import { declareCrawlFlags, optionsOf, REQUEST_FLAGS } from "../flags/crawl_options.ts";
import { print, printable, printJson, say } from "../output/terminal.ts";
import { interruptSignal } from "./interrupt.ts";

/** `godwit get`. */
export const getCommand: CommandSpec<{ json?: boolean }> = {
  usage: "get <URL>",
  summary: "print one page or document as Markdown",
  examples: [
    "get https://example.org/terns",
    "get https://example.org/report.pdf --documents > report.md",
    "get https://example.org/app --render auto",
    "get https://example.org/shop --item .product --field name=h2 --field link=a@href --json",
  ],
  dirHelp: null,
  declare(command) {
    command.option("--json", "print the page's record, with its Markdown, as one JSON object");
    declareCrawlFlags(command, [
      ...["documents", "render", "browser", "content", "ignore", "field", "item"] as const,
      ...REQUEST_FLAGS,
    ]);
  },
  async run([url], { dir: _, json = false, ...flags }) {
    const options = await optionsOf([], flags);
    const { getPage } = await import("../../service/get.ts");
    using interrupt = interruptSignal();
    const page = await getPage(url, options, { notify: say, signal: interrupt.signal, readsTdmrep: json });
    if (json) return await printJson(page);
    if (options.field?.length) {
      // As front matter, so that the output is still one Markdown file.
      const { safeJson } = await import("../../core/export/write.ts");
      const values = safeJson(page.items ?? page.fields).replaceAll("<", "\\u003c");
      print(`---\n${page.items ? "items" : "fields"}: ${values}\n---\n`);
    }
    if (page.markdown) print(printableMarkdown(page.markdown));
  },
};

/** Code needs its tabs, and right-to-left text its marks. Neither can send a command or reverse other text. */
function printableMarkdown(markdown: string): string {
  return markdown.replace(/[^\t\u061c\u200e\u200f]+/g, printable);
}
