import { crawlPath, request } from "../api.js";
import { h } from "../dom.js";
import { crawls } from "../live.js";
import { field, formDialog, select } from "../parts/form.js";

/**
 * Asks what to export, and downloads it.
 * @param {string} id
 */
export function askToExport(id) {
  const records = {
    pages: "Pages",
    items: "Items",
    forms: "Forms",
    changes: "Changes",
    links: "Links",
    failures: "Failures",
  };
  formDialog({
    title: "Export",
    fields: h(
      "div.field-row",
      field("Records", select("what", records)),
      field("Format", select("format", { jsonl: "JSON Lines", csv: "CSV", warc: "WARC" })),
    ),
    submitLabel: "Download",
    async submit({ what, format }) {
      const query = { what: String(what), format: String(format) };
      // A plain link would need the token in its URL.
      const href = URL.createObjectURL(await (await request(crawlPath(id, "export"), { query })).blob());
      h("a", { href, download: `${crawls.get(id)?.name}-${what}.${format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href));
    },
  });
}
