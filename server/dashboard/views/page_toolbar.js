import { h, redraw } from "../dom.js";
import { topicNames } from "../format.js";
import { switcher } from "../parts/basics.js";
import { searchBox } from "../parts/search_box.js";
import { fieldNames } from "./page_list.js";

/** @import { ReadableCrawl } from "../types.ts" */
/** @import { Query, Route } from "../routes.js" */

/**
 * The search box and the filters of the Pages tab.
 * @param {(changes: Query) => string} linkTo
 * @param {AbortSignal} signal
 */
export function pageToolbar(linkTo, signal) {
  /** @type {Route["query"]} */
  let filter = {};
  /** A review has no search, verdict or layout. */
  const outOfReview = () => filter.view === "review" && { view: undefined };
  /** @param {string} q */
  const find = (q) => location.replace(linkTo({ q, url: undefined, ...outOfReview() }));
  const search = searchBox("Search the pages", find, signal);
  const box = /** @type {HTMLInputElement} */ (search.node.querySelector("input"));
  const filters = h("div.buttons");

  /** @param {{ topics: string[], hasRejected: boolean, hasFields: boolean, hasEncoder: boolean }} crawl */
  function drawFilters({ topics, hasRejected, hasFields, hasEncoder }) {
    const { q, topic, kept, view, by } = filter;
    const isReview = view === "review";
    /** @type {(text: string, changes: Query, isChosen: boolean) => Parameters<typeof switcher>[1][number]} */
    const choice = (text, changes, isChosen) => ({ text, isChosen, href: linkTo({ ...changes, url: undefined }) });
    const byTopic = [undefined, ...topics].map((name) => choice(name ?? "All topics", { topic: name }, name === topic));
    return [
      (topics.length > 0 || hasRejected) && switcher("Verdict", [
        choice("Kept", { kept: undefined, ...outOfReview() }, !kept && !isReview),
        choice("Passed over", { kept: "false", topic: undefined, ...outOfReview() }, Boolean(kept)),
        ...topics.length ? [choice("To review", { view: "review", kept: undefined, q: undefined }, isReview)] : [],
      ]),
      topics.length > 1 && !kept && switcher("Topic", byTopic),
      hasFields && !isReview && switcher("Layout", [
        choice("List", { view: undefined }, !view),
        choice("Table", { view: "table" }, view === "table"),
      ]),
      hasEncoder && Boolean(q) && !kept && switcher("Search by", [
        choice("Meaning and words", { by: undefined }, by !== "words"),
        choice("Words only", { by: "words" }, by === "words"),
      ]),
    ];
  }

  return {
    node: h("div.toolbar", search.node, filters),
    box,
    /**
     * @param {ReadableCrawl} crawl
     * @param {Route["query"]} newFilter
     */
    update(crawl, newFilter) {
      const { status, options } = crawl;
      if (newFilter.q !== filter.q) search.show(newFilter.q);
      filter = newFilter;
      box.placeholder = box.ariaLabel = `Search the ${filter.kept ? "passed-over" : "kept"} pages`;
      redraw(filters, {
        filter,
        topics: topicNames(crawl),
        hasRejected: status.pages > status.kept,
        hasFields: fieldNames(crawl).length > 0,
        hasEncoder: Boolean(options.encoder),
      }, drawFilters);
    },
  };
}
