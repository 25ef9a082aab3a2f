import { h } from "../dom.js";
import { counted } from "../format.js";
import { act, crawls, deleteCrawl } from "../live.js";
import { button, toast } from "../parts/basics.js";
import { checkbox, field, formDialog, select, textLines } from "../parts/form.js";
import { askToExport } from "./export_dialog.js";
import { recrawlButton } from "./recrawl_dialog.js";

/** @import { Crawl } from "../types.ts" */

/**
 * The buttons that make sense in a crawl's state.
 * @param {Pick<Crawl, "id" | "state" | "readOnly"> & { isReadable: boolean }} crawl
 */
export function actionsOf({ id, state, readOnly, isReadable }) {
  const exporting = button("Export", () => askToExport(id), { symbol: "download" });
  const deleting = button("Delete", () => askToDelete(id), { symbol: "trash" });
  if (readOnly) return exporting;
  if (!isReadable) return deleting;
  /** @param {string} label */
  const resume = (label) => button(label, () => act(id, "resume"), { symbol: "play", look: "primary" });
  const stop = button("Stop", () => act(id, "stop"), { symbol: "stop" });
  const byState = {
    running: [button("Pause", () => act(id, "pause"), { symbol: "pause" }), stop],
    paused: [resume("Resume"), stop],
    done: [button("Crawl more", () => askToGoOn(id), { symbol: "play" }), recrawlButton(id)],
    failed: [button("Try again", () => act(id, "resume", { retryFailed: true }), { symbol: "play", look: "primary" })],
  };
  return [byState[state], button("Add seeds", () => askForSeeds(id), { symbol: "plus" }), exporting, deleting];
}

/** @param {string} id */
function askToGoOn(id) {
  const { requested, maxPages, shells } = crawls.get(id)?.status ?? { requested: 0, maxPages: 0, shells: 0 };
  const budget = h("input", { name: "maxPages", value: requested < maxPages ? maxPages : 2 * requested });
  formDialog({
    title: "Crawl more",
    fields: [
      field("Page budget", budget, `For the whole crawl, which has spent ${counted(requested, "page")}.`),
      shells > 0 && field(
        "Run scripts",
        select("render", { auto: "On pages that need them", never: "Never" }),
        `Only scripts would fill ${counted(shells, "page")}. That needs Chromium, Chrome or Edge on the server.`,
      ),
      checkbox("retryFailed", "Give the URLs that failed another try"),
    ],
    submitLabel: "Go on",
    submit: (options) => act(id, "resume", options),
  });
}

/** @param {string} id */
function askForSeeds(id) {
  formDialog({
    title: "Add seeds",
    fields: field("Seeds", textLines("seeds", { rows: 5, required: true }), "One URL a line."),
    submitLabel: "Add",
    async submit(body) {
      const { activity } = await act(id, "seeds", body);
      toast(activity === "crawling" ? "The seeds are next in line." : "The seeds wait for the crawl to go on.");
    },
  });
}

/** @param {string} id */
function askToDelete(id) {
  formDialog({
    title: `Delete ${crawls.get(id)?.name}?`,
    text: "Its pages and all that it has learned are removed from the disk. This cannot be undone.",
    submitLabel: "Delete the crawl",
    look: "danger",
    async submit() {
      await deleteCrawl(id);
      location.hash = "#/";
    },
  });
}
