import { h } from "../dom.js";
import { counted, sum } from "../format.js";
import { act, crawls } from "../live.js";
import { checkbox, field, formDialog } from "../parts/form.js";
// @ts-types="../../../core/config/read_quantity.js"
import { readQuantity } from "../read_quantity.js";
import { showSeeds } from "./seeds_dialog.js";

/** @import { Status } from "../types.ts" */

/**
 * The documents that a crawl has met, and would read with that option.
 * @param {Status} status
 */
export function unreadDocuments({ skipped, failed }) {
  return (skipped.document ?? 0) + (failed.document ?? 0);
}

/**
 * Asks for a new budget, and offers each option that would bring more pages.
 * @param {string} id
 */
export function askToCrawlMore(id) {
  const { status, options } = crawls.get(id) ?? {};
  if (!status) return;
  const { requested, maxPages, shells } = status;
  const waiting = status.queued + status.promoted;
  const [documents, tooDeep, failed] = [unreadDocuments(status), status.skipped["too-deep"], sum(status.failed)];
  const mayQuery = Boolean(options?.submitForms) && status.state !== "exhausted";
  // A site that was down is tried again in any case.
  const hasWork = waiting > 0 || mayQuery || status.failed["site-down"] > 0;
  const offers = [
    shells > 0 && checkbox("render", `Run the scripts of ${counted(shells, "empty page")}, in the server's browser`),
    documents > 0 && checkbox("documents", `Read ${counted(documents, "document")}, such as PDFs`),
    status.forms > 0 && !options?.submitForms &&
    checkbox("submitForms", `Query ${counted(status.forms, "search form")} for the records behind`),
    tooDeep > 0 && checkbox("deeper", `Go one link deeper, to ${counted(tooDeep, "URL")}`),
    failed > 0 && checkbox("retryFailed", `Give ${counted(failed, "failed URL")} another try`),
  ].filter(Boolean);
  if (!hasWork && !offers.length) {
    const text = "Nothing is left to crawl: every link that it may follow has been fetched. New seeds would bring " +
      "more pages, and a recrawl finds those that have appeared since.";
    return formDialog({ title: "Crawl more", text, submitLabel: "Add seeds", submit: () => showSeeds(id) });
  }
  const budget = h("input", { name: "maxPages", value: requested < maxPages ? maxPages : 2 * requested });
  formDialog({
    title: "Crawl more",
    text: (waiting ? `${counted(waiting, "URL")} in the queue.` : "No URL is left in the queue.") +
      (mayQuery ? " The search forms may have more records." : ""),
    fields: [
      field("Page budget", budget, `For the whole crawl, which has spent ${counted(requested, "page")}.`),
      offers,
    ],
    submitLabel: "Go on",
    async submit({ maxPages, render, documents, submitForms, deeper, retryFailed }) {
      const isFree = render || retryFailed;
      if (!hasWork && !isFree && !documents && !submitForms && !deeper) {
        throw new Error("That would fetch nothing. Tick a box, or add seeds.");
      }
      // The API lets an unchanged budget pass, even if it is spent.
      const wanted = readQuantity(String(maxPages ?? status.maxPages), { isWhole: true });
      if (!isFree && requested >= status.maxPages && wanted === status.maxPages) {
        throw new Error(`That would fetch nothing. The budget must be above the ${counted(requested, "page")} spent.`);
      }
      await act(id, "resume", {
        maxPages,
        retryFailed,
        ...render && { render: "auto" },
        ...documents && { documents },
        ...submitForms && { submitForms },
        ...deeper && { maxDepth: (options?.maxDepth ?? 0) + 1 },
      });
    },
  });
}
