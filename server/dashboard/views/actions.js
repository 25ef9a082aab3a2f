import { h } from "../dom.js";
import { act, crawls, deleteCrawl } from "../live.js";
import { button } from "../parts/basics.js";
import { formDialog } from "../parts/form.js";
import { askToCrawlMore, unreadDocuments } from "./crawl_more_dialog.js";
import { askToExport } from "./export_dialog.js";
import { askForLimits } from "./limits_dialog.js";
import { recrawlButton } from "./recrawl_dialog.js";
import { showSeeds } from "./seeds_dialog.js";

/** @import { Crawl } from "../types.ts" */

/**
 * A crawl's buttons. Each keeps its meaning and its focus when the state changes, and Pause and Resume keep their
 * places, so that a second press never undoes the first.
 * @param {string} id
 */
export function crawlActions(id) {
  const buttons = {
    resume: button("Resume", () => act(id, "resume"), { symbol: "play", look: "primary" }),
    pause: button("Pause", () => act(id, "pause"), { symbol: "pause" }),
    stop: button("Stop", () => act(id, "stop"), { symbol: "stop" }),
    retry: button("Try again", () => act(id, "resume", { retryFailed: true }), { symbol: "play", look: "primary" }),
    more: button("Crawl more", () => askToCrawlMore(id), { symbol: "play" }),
    recrawl: recrawlButton(id),
    limits: button("Limits", () => askForLimits(id), { symbol: "clock" }),
    seeds: button("Seeds", () => showSeeds(id), { symbol: "plus" }),
    export: button("Export", () => askToExport(id), { symbol: "download" }),
    delete: button("Delete", () => askToDelete(id), { symbol: "trash" }),
  };
  const node = h(
    "div.buttons.actions",
    { role: "group", "aria-label": "Actions", tabindex: -1 },
    Object.values(buttons),
  );
  // Unlike `disabled`, `aria-disabled` lets a button keep the focus.
  node.addEventListener("click", (event) => {
    if (/** @type {Element} */ (event.target).closest("[aria-disabled]")) event.stopPropagation();
  }, { capture: true });

  /** @param {Crawl} crawl */
  function update(crawl) {
    const shown = actionsFor(crawl);
    for (const [name, element] of Object.entries(buttons)) {
      if (!shown.includes(name) && element === document.activeElement) node.focus();
      element.hidden = !shown.includes(name);
    }
    buttons.resume.ariaDisabled = crawl.state === "paused" ? null : "true";
    buttons.pause.ariaDisabled = crawl.state === "running" ? null : "true";
  }

  return { node, update };
}

/** @param {Crawl} crawl */
function actionsFor({ state, readOnly, status }) {
  if (readOnly) return ["export"];
  if (!status) return ["delete"];
  const byState = {
    running: ["resume", "pause", "stop"],
    paused: ["resume", "pause", "stop"],
    done: ["more", "recrawl"],
    failed: unreadDocuments(status) ? ["retry", "more"] : ["retry"],
  };
  return [...byState[state], "limits", "seeds", "export", "delete"];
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
