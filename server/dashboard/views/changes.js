import { read } from "../api.js";
import { fill, h, outsideLink, redraw } from "../dom.js";
import { moment, sum, withoutScheme } from "../format.js";
import { placeholder, switcher, tag } from "../parts/basics.js";
import { sideBySide } from "../parts/diff.js";
import { pagedList } from "../parts/paged_list.js";
import { crawlLink } from "../routes.js";
import { recrawlButton } from "./recrawl_dialog.js";
import { monitoringControls } from "./monitoring.js";

/** @import { Change, ReadableCrawl } from "../types.ts" */
/** @import { Route } from "../routes.js" */

/**
 * The tab that lists what recrawls saw change.
 * @param {ReadableCrawl} crawl
 */
export function changesTab({ id }) {
  const choice = h("div");
  const monitoring = h("div.monitoring");
  const results = h("div");
  /** @type {ReturnType<typeof pagedList> | undefined} */
  let list;
  /** @type {string | undefined} */
  let listed;

  /**
   * @param {ReadableCrawl} crawl
   * @param {Route["query"]} query
   */
  function update({ status, schedule }, { significant }) {
    redraw(monitoring, { id, schedule }, monitoringControls);
    redraw(choice, { significant, any: sum(status.changes) > 0 }, ({ any }) =>
      any && switcher("Changes", [
        { text: "All", href: crawlLink(id, "changes"), isChosen: !significant },
        { text: "Significant", href: crawlLink(id, "changes", { significant: true }), isChosen: Boolean(significant) },
      ]));
    if (!list || listed !== significant) {
      listed = significant;
      list = pagedList({
        load: (cursor) => read(id, "changes", { significant, cursor, limit: 20 }),
        draw: (changes) => changes.map(drawChange),
        empty: () =>
          placeholder(
            "refresh",
            "No changes seen",
            "A recrawl compares pages with their stored versions.",
            recrawlButton(id),
          ),
      });
      fill(results, list.node);
    }
    list.update(sum(status.changes));
  }

  return { node: h("div", h("div.toolbar", choice, monitoring), results), update };
}

/** @param {Change} change */
function drawChange({ url, title, at, kinds, significant, summary, diff }) {
  const tags = [significant && tag("significant", "accent"), kinds.map((kind) => tag(kind))];
  return h(
    "article.card.record",
    h(
      "header",
      h("h2", title || "Untitled"),
      h("span.tags", tags, h("time.muted", { datetime: at }, moment(at))),
      outsideLink(url, withoutScheme(url)),
    ),
    h("p", summary),
    sideBySide(diff),
  );
}
