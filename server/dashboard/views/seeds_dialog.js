import { crawlPath, read, request } from "../api.js";
import { h, outsideLink } from "../dom.js";
import { reasonText, withoutScheme } from "../format.js";
import { act, remember } from "../live.js";
import { button, toast } from "../parts/basics.js";
import { field, formDialog, urlLines } from "../parts/form.js";
import { pagedList } from "../parts/paged_list.js";

/** @import { Crawl, Seed } from "../types.ts" */

const STATES = {
  queued: "Waiting",
  leased: "Being fetched",
  done: "Fetched",
  redirected: "Redirected",
  skipped: "Skipped",
  failed: "Failed",
};

/**
 * Lists a crawl's seeds, and lets the user add and remove some.
 * @param {string} id
 */
export function showSeeds(id) {
  const list = pagedList({
    load: (cursor) => read(id, "seeds", { cursor }),
    draw: (seeds) => seeds.map((seed) => drawSeed(id, seed)),
    empty: () => h("p.muted", "The crawl has no seeds."),
  });
  list.update(id);
  formDialog({
    title: "Seeds",
    text: "Removing a site's last seed ends the crawl of that site. Stored pages stay.",
    fields: [
      field("New seeds", urlLines("seeds", { rows: 3, required: true }), "One URL a line, or with spaces between."),
      h("div.seeds", list.node),
    ],
    submitLabel: "Add",
    submit: async (body) => toast(whatNewSeedsWaitFor(await act(id, "seeds", body))),
  });
}

/**
 * A button that removes a seed. It stays in place afterwards, so that a second press hits no other seed.
 * @param {string} id
 * @param {string} url
 */
export function removeSeedButton(id, url) {
  const element = button("Remove seed", async () => {
    if (element.ariaDisabled) return;
    remember(await (await request(crawlPath(id, "seeds"), { method: "DELETE", query: { url } })).json());
    Object.assign(element, { textContent: "Removed", ariaLabel: `Removed ${url}`, ariaDisabled: "true" });
  }, { look: "remove-seed" });
  element.ariaLabel = `Remove seed ${url}`;
  return element;
}

/**
 * @param {string} id
 * @param {Seed} seed
 */
function drawSeed(id, { url, state, reason }) {
  const outcome = h("span.muted", reason ? reasonText(reason) : STATES[state]);
  return h("div.seed", h("div", outsideLink(url, withoutScheme(url)), outcome), removeSeedButton(id, url));
}

/** @param {Crawl} crawl */
function whatNewSeedsWaitFor({ state, activity, status }) {
  if (status && status.requested >= status.maxPages) return "The seeds wait for a higher page budget.";
  if (activity === "crawling") return "The seeds are next in line.";
  return `The seeds wait for ${state === "done" ? "Crawl more" : "the crawl to go on"}.`;
}
