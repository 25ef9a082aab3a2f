import { read } from "../api.js";
import { h, outsideLink } from "../dom.js";
import { reasonText, sum, withoutScheme } from "../format.js";
import { placeholder } from "../parts/basics.js";
import { pagedList } from "../parts/paged_list.js";

/** @import { Failure, ReadableCrawl } from "../types.ts" */

/** @import { Tab } from "./crawl.js" */

/**
 * The tab that lists the URLs that failed.
 * @param {ReadableCrawl} crawl
 * @returns {Tab}
 */
export function failuresTab({ id }) {
  const list = pagedList({
    load: (cursor) => read(id, "failures", { cursor }),
    draw: (failures) => failures.map(drawFailure),
    empty: () =>
      placeholder("check", "Nothing has failed", "URLs that are given up or refused show here, with the reason."),
  });
  return { node: h("div.failures", list.node), update: ({ status }) => list.update(sum(status.failed)) };
}

/** @param {Failure} failure */
function drawFailure({ url, reason, detail }) {
  const text = reasonText(reason);
  const addsDetail = detail.toLowerCase() !== text.toLowerCase();
  return h("div.failure", outsideLink(url, withoutScheme(url)), h("span", text), h("span.muted", addsDetail && detail));
}
