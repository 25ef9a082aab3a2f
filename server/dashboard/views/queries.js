import { read } from "../api.js";
import { h, outsideLink, redraw } from "../dom.js";
import { counted, number, withoutScheme } from "../format.js";
import { placeholder } from "../parts/basics.js";
import { pagedList } from "../parts/paged_list.js";
import { crawlLink } from "../routes.js";

/** @import { FormQuery, ReadableCrawl } from "../types.ts" */
/** @import { Tab } from "./crawl.js" */

const FIRST_QUERY = "A box first gets a nonsense word, which shows what a page without results looks like.";

/**
 * The tab that lists the queries that were sent through forms. Its query holds `form`, a form's action.
 * @param {ReadableCrawl} crawl
 * @returns {Tab}
 */
export function queriesTab({ id }) {
  const summary = h("p.form-count", { role: "status" });
  const results = h("div.queries");
  /** @type {ReturnType<typeof pagedList>} */
  let list;

  /** @param {string | null} form */
  function drawList(form) {
    list = pagedList({
      load: (cursor) => read(id, "queries", { form: form ?? undefined, cursor }),
      draw: (queries) => queries.map(drawQuery),
      empty: () => placeholder("form", "No query yet", "Queries show here once a search form has been found."),
    });
    return list.node;
  }

  /** @type {Tab["update"]} */
  function update({ state, status: { queries, records } }, { form = null }) {
    redraw(summary, { form, queries, records }, () => {
      if (form) return ["Through ", withoutScheme(form), ". ", h("a", { href: crawlLink(id, "queries") }, "Show all")];
      return queries > 0 && `${counted(queries, "query")}, which gave ${counted(records, "record")}. ${FIRST_QUERY}`;
    });
    redraw(results, form, drawList);
    list.update(`${state} ${queries}`);
  }

  return { node: h("div", summary, results), update };
}

/** @param {FormQuery} query */
function drawQuery({ form, values, results, new: fresh, requests, url, error }) {
  const typed = Object.entries(values).filter(([, value]) => value);
  const outcome = results ? [counted(results, "result"), ", ", h("b", `${number(fresh)} new`)] : !error && "No results";
  return h(
    "div.query",
    h(
      "span.query-values",
      typed.length ? typed.map(([name, value]) => h("span", h("code", name), " ", h("b", value))) : "Left empty",
    ),
    h("span", requests || error ? outcome : "Under way", error && h("span.query-error", error)),
    outsideLink(url, withoutScheme(form)),
    h("span.muted", counted(requests, "request")),
  );
}
