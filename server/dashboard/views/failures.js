import { read } from "../api.js";
import { h, outsideLink } from "../dom.js";
import { reasonText, sum, withoutScheme } from "../format.js";
import { placeholder } from "../parts/basics.js";
import { pagedList } from "../parts/paged_list.js";
import { removeSeedButton } from "./seeds_dialog.js";

/** @import { Failure, ReadableCrawl } from "../types.ts" */

/** @import { Tab } from "./crawl.js" */

/** The API's limit. Any further ones can be removed under Seeds. */
const REMOVABLE_SEEDS = 200;

/**
 * The tab that lists the URLs that failed.
 * @param {ReadableCrawl} crawl
 * @returns {Tab}
 */
export function failuresTab({ id, readOnly }) {
  let seeds = new Set();
  const list = pagedList({
    async load(cursor) {
      const { items } = await read(id, "seeds", { failed: true, limit: REMOVABLE_SEEDS });
      seeds = new Set(readOnly ? [] : items.map(({ url }) => url));
      return read(id, "failures", { cursor });
    },
    draw: (failures) =>
      failures.map((failure) => drawFailure(failure, seeds.has(failure.url) && removeSeedButton(id, failure.url))),
    empty: () =>
      placeholder("check", "Nothing has failed", "URLs that are given up or refused show here, with the reason."),
  });
  return { node: h("div.failures", list.node), update: ({ status }) => list.update(sum(status.failed)) };
}

/**
 * @param {Failure} failure
 * @param {Node | false} action
 */
function drawFailure({ url, reason, detail }, action) {
  const text = reasonText(reason);
  const addsDetail = detail.toLowerCase() !== text.toLowerCase();
  const last = h("span.failure-end", h("span.muted", addsDetail && detail), action);
  return h("div.failure", outsideLink(url, withoutScheme(url)), h("span", text), last);
}
