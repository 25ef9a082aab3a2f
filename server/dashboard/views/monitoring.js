// The controls for following a crawl's changes unattended: its schedule and its feed.
import { crawlPath, request } from "../api.js";
import { h } from "../dom.js";
import { interval, moment } from "../format.js";
import { setSchedule } from "../live.js";
import { button, toast } from "../parts/basics.js";
import { checkbox, field, formDialog } from "../parts/form.js";
import { BUDGET_HINT } from "./recrawl_dialog.js";

/** @import { Crawl } from "../types.ts" */

const WAITS = {
  resume: "Rounds wait until the crawl is resumed.",
  run: "The next begins when this run ends.",
  lock: "The next begins when the other process ends.",
};

/**
 * A line on the schedule, and the buttons for it and for the feed.
 * @param {Pick<Crawl, "id" | "schedule">} crawl
 */
export function monitoringControls({ id, schedule }) {
  const next = schedule?.waitsFor ? WAITS[schedule.waitsFor] : schedule?.nextAt && `Next: ${moment(schedule.nextAt)}.`;
  return [
    h("span.muted", schedule && `Recrawls every ${interval(schedule.every)}. ${next}`),
    button("Schedule", () => askForSchedule(id, schedule), { symbol: "clock" }),
    button("Feed", () => showFeed(id), { symbol: "feed" }),
  ];
}

/**
 * @param {string} id
 * @param {Crawl["schedule"]} schedule
 */
function askForSchedule(id, schedule) {
  const every = h("input", { name: "every", value: schedule ? interval(schedule.every) : "1d", required: true });
  const budget = h("input", { name: "budget", value: schedule?.budget, placeholder: "Automatic" });
  formDialog({
    title: "Schedule",
    text: "The server recrawls round after round, also after a restart.",
    fields: [
      field("Every", every, "From one round's start to the next, such as 30min, 6h or 1d."),
      field("Most page requests", budget, BUDGET_HINT),
      checkbox("all", "Revisit every page in each round", Boolean(schedule?.all)),
    ],
    submitLabel: "Save",
    submit: (values) => setSchedule(id, { keepFailing: schedule?.keepFailing, ...values }),
    undo: schedule ? { label: "Clear the schedule", work: () => setSchedule(id, null) } : undefined,
  });
}

/** @param {string} id */
async function showFeed(id) {
  const { path } = await (await request(crawlPath(id, "feed"), { method: "POST" })).json();
  const address = h("input", { name: "address", value: new URL(path, document.baseURI).href, readonly: true });
  formDialog({
    title: "Atom feed",
    text: "Add this address to a feed reader to follow the significant changes.",
    fields: field("Address", address, "Whoever has it can read this crawl's changes, and nothing else."),
    submitLabel: "Copy",
    async submit() {
      address.select();
      // Browsers offer the clipboard only on localhost and over TLS.
      if (!navigator.clipboard) throw new Error("This browser lets the page copy nothing. Copy the selected address.");
      await navigator.clipboard.writeText(address.value);
      toast("The address is copied.");
    },
    undo: { label: "Revoke the address", work: () => request(crawlPath(id, "feed"), { method: "DELETE" }) },
  });
  address.select();
}
