import { read } from "../api.js";
import { h, outsideLink, redraw } from "../dom.js";
import { moment, sum, withoutScheme } from "../format.js";
import { placeholder, switcher, tag } from "../parts/basics.js";
import { fieldChanges, sideBySide } from "../parts/diff.js";
import { pagedList } from "../parts/paged_list.js";
import { crawlLink } from "../routes.js";
import { failedIn, lastRound } from "./last_round.js";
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
  const round = h("div", { role: "status" });
  const results = h("div");
  /** @type {ReturnType<typeof pagedList>} */
  let list;
  /** @type {string | undefined} */
  let listedRound;

  /**
   * @param {ReadableCrawl} crawl
   * @param {Route["query"]} query
   */
  function update({ status, schedule, activity }, { significant }) {
    redraw(round, { id, round: status.lastRound, isRunning: activity === "recrawling" }, lastRound);
    redraw(monitoring, { id, schedule }, monitoringControls);
    redraw(choice, { significant, any: sum(status.changes) > 0 }, ({ any }) =>
      any && switcher("Changes", [
        { text: "All", href: crawlLink(id, "changes"), isChosen: !significant },
        { text: "Significant", href: crawlLink(id, "changes", { significant: true }), isChosen: Boolean(significant) },
      ]));
    // A round's end loads the list anew, unless the user has scrolled down to read it.
    if (status.lastRound && round.getBoundingClientRect().bottom >= 0) listedRound = status.lastRound.startedAt;
    redraw(results, { significant, listedRound, advice: emptyAdvice(status, activity, significant) }, ({ advice }) => {
      list = pagedList({
        load: (cursor) => read(id, "changes", { significant, cursor, limit: 20 }),
        draw: (changes) => changes.map(drawChange),
        empty: () => advice && placeholder("refresh", advice.title, advice.text, !activity && recrawlButton(id)),
      });
      return list.node;
    });
    list.update(sum(status.changes));
  }

  return { node: h("div", h("div.toolbar", choice, monitoring), round, results), update };
}

/**
 * What stands in the place of the list, if that is empty. Only pages that were compared are known to be unchanged.
 * @param {ReadableCrawl["status"]} status
 * @param {ReadableCrawl["activity"]} activity
 * @param {string | undefined} significant
 */
function emptyAdvice({ changes, revisits, lastRound }, activity, significant) {
  if (activity === "recrawling" || changes.significant > 0 || (changes.minor > 0 && !significant)) return undefined;
  const text = "A recrawl compares pages with their stored versions.";
  if (changes.minor > 0) return { title: "No significant changes", text: "Those that were seen are minor." };
  if (failedIn(lastRound) > 0 || lastRound?.complete === false) {
    return { title: "Not every page could be compared", text };
  }
  return { title: revisits > 0 ? "No changes seen" : "No page has been compared yet", text };
}

/** @param {Change} change */
function drawChange({ url, title, at, kinds, significant, summary, diff, fields }) {
  const tags = [significant && tag("significant", "accent"), kinds.map((kind) => tag(kind))];
  const isOfField = (/** @type {string} */ line) =>
    Object.keys(fields).some((name) => line.startsWith(`[${name}] `, 2));
  return h(
    "article.card.record",
    h(
      "header",
      h("h2", title || "Untitled"),
      h("span.tags", tags, h("time.muted", { datetime: at }, moment(at))),
      outsideLink(url, withoutScheme(url)),
    ),
    h("p", { dir: "auto" }, summary),
    fieldChanges(fields),
    // The diff has a line for each field too.
    sideBySide(diff.split("\n").filter((line) => !isOfField(line)).join("\n").replace(/^…\n|\n…$/g, "")),
  );
}
