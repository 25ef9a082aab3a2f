import { read } from "../api.js";
import { fill, h, outsideLink, redraw } from "../dom.js";
import { counted, number, percent, topicNames, withoutScheme } from "../format.js";
import { placeholder, switcher, tag } from "../parts/basics.js";
import { pagedList } from "../parts/paged_list.js";
import { searchBox } from "../parts/search_box.js";
import { crawlLink } from "../routes.js";

/** @import { ReadableCrawl, SearchForm } from "../types.ts" */
/** @import { Query, Route } from "../routes.js" */

/** @import { Tab } from "./crawl.js" */

const OPTIONS_SHOWN = 6;
const TYPES = { "database": "Databases", "search-box": "Search boxes" };

/**
 * The tab that lists searchable forms. Its query holds `q`, `type` and `topic`.
 * @param {ReadableCrawl} crawl
 * @param {AbortSignal} signal
 * @returns {Tab}
 */
export function formsTab(crawl, signal) {
  const { id, options } = crawl;
  const topics = topicNames(crawl);
  const advice = options.goal === "forms"
    ? "Search forms on sites about the topic show here, the best first."
    : "To hunt for them, start a crawl that looks for searchable forms.";
  /** @type {Route["query"]} */
  let query;
  /** @type {ReturnType<typeof pagedList>} */
  let list;
  /** @param {Query} changes */
  const linkTo = (changes) => crawlLink(id, "forms", { ...query, ...changes });
  const search = searchBox("Search the forms", (q) => location.replace(linkTo({ q })), signal);
  const filters = h("div.buttons");
  const count = h("p.form-count", { role: "status" });
  const results = h("div");

  /** @param {Route["query"]} filter */
  function drawFilters(filter) {
    /** @type {(label: string, name: string, choices: [string | undefined, string][]) => Node} */
    const choose = (label, name, choices) =>
      switcher(
        label,
        choices.map(([value, text]) => ({ text, href: linkTo({ [name]: value }), isChosen: value === filter[name] })),
      );
    return [
      choose("Type", "type", [[undefined, "All types"], ...Object.entries(TYPES)]),
      topics.length > 1 && choose("Topic", "topic", [undefined, ...topics].map((name) => [name, name ?? "All topics"])),
    ];
  }

  /** @param {Route["query"]} filter */
  function drawList({ q, type, topic }) {
    const isFiltered = Boolean(q || type || topic);
    const drawn = list = pagedList({
      async load(cursor) {
        const { total, ...part } = await read(id, "forms", { search: q, type, topic, cursor });
        const text = isFiltered ? `${number(total)} of ${counted(crawl.status.forms, "form")}` : counted(total, "form");
        if (drawn === list) fill(count, total > 0 && (total > 1 ? `${text}, the best first` : text));
        return part;
      },
      draw: (forms) => forms.map((form) => drawForm(id, form)),
      empty: () =>
        isFiltered
          ? placeholder("search", "No form matches", "Try fewer words, or another filter.")
          : placeholder("form", "No searchable forms", advice),
    });
    return list.node;
  }

  /** @type {Tab["update"]} */
  function update(newCrawl, newQuery) {
    crawl = newCrawl;
    query = newQuery;
    search.show(query.q);
    redraw(filters, query, drawFilters);
    redraw(results, query, drawList);
    list.update(`${crawl.state} ${crawl.status.forms} ${crawl.status.records}`);
  }

  return { node: h("div", h("div.toolbar", search.node, filters), count, results), update };
}

/**
 * The form is described, never built, so it cannot be submitted from here.
 * @param {string} id
 * @param {SearchForm} form
 */
function drawForm(id, { page, title, site, type, action, method, template, fields, topics, score, records, closed }) {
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
    (records > 0 || closed) && h(
      "p.form-yield",
      records > 0 &&
        [h("a", { href: crawlLink(id, "queries", { form: action }) }, `Gave ${counted(records, "record")}`), ". "],
      closed && h("span.muted", `${records ? "No longer queried" : "Not queried"}: ${closed}.`),
    ),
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
