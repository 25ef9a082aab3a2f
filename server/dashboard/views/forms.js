import { read } from "../api.js";
import { h, outsideLink } from "../dom.js";
import { percent, withoutScheme } from "../format.js";
import { placeholder, tag } from "../parts/basics.js";
import { pagedList } from "../parts/paged_list.js";

/** @import { ReadableCrawl, SearchForm } from "../types.ts" */

/** @import { Tab } from "./crawl.js" */

const OPTIONS_SHOWN = 6;

/**
 * The tab that lists searchable forms.
 * @param {ReadableCrawl} crawl
 * @returns {Tab}
 */
export function formsTab({ id, options }) {
  const advice = options.goal === "forms"
    ? "Search forms on sites about the topic show here, the best first."
    : "To hunt for them, start a crawl that looks for searchable forms.";
  const list = pagedList({
    load: (cursor) => read(id, "forms", { cursor }),
    draw: (forms) => forms.map(drawForm),
    empty: () => placeholder("form", "No searchable forms", advice),
  });
  return { node: list.node, update: ({ state, status }) => list.update(`${state} ${status.forms}`) };
}

/**
 * The form is described, never built, so it cannot be submitted from here.
 * @param {SearchForm} form
 */
function drawForm({ page, title, site, type, action, method, template, fields, topics, score }) {
  const inputs = fields.filter(({ type }) => !["hidden", "submit", "button"].includes(type));
  const kind = type === "database" ? tag("database", "accent") : tag("search box");
  return h(
    "article.card.record",
    h(
      "header",
      h("h2", title || site),
      h("span.tags", kind, topics.map((topic) => tag(topic, "good")), h("b", percent(score))),
      outsideLink(page, withoutScheme(page)),
    ),
    h("p.request", h("b", method.toUpperCase()), h("code", template ?? action)),
    inputs.length > 0 && h("ul.form-fields", inputs.map(drawField)),
  );
}

/** @param {SearchForm["fields"][number]} field */
function drawField({ label, name, type, options = [] }) {
  return h("li", label && h("b", label), h("code", name), h("span.muted", choicesOf(options) || type));
}

/** @param {NonNullable<SearchForm["fields"][number]["options"]>} options */
function choicesOf(options) {
  const shown = options.slice(0, OPTIONS_SHOWN).map(({ label, value }) => label || value).join(", ");
  return options.length > OPTIONS_SHOWN ? `${shown} and ${options.length - OPTIONS_SHOWN} more` : shown;
}
