import { fill, h, redraw } from "../dom.js";
import { badgeOf, explanation, number, sum, topicNames } from "../format.js";
import { stateBadge, tag } from "../parts/basics.js";
import { crawlLink } from "../routes.js";
import { crawlActions } from "./actions.js";
import { changesTab } from "./changes.js";
import { failuresTab } from "./failures.js";
import { formsTab } from "./forms.js";
import { overviewTab } from "./overview.js";
import { pagesTab } from "./pages.js";
import { queriesTab } from "./queries.js";

/** @import { Crawl, ReadableCrawl, Status } from "../types.ts" */
/** @import { Route } from "../routes.js" */

/** @typedef {{ node: Node, update(crawl: ReadableCrawl, query: Route["query"]): void }} Tab */
/** @typedef {(crawl: ReadableCrawl, signal: AbortSignal) => Tab} OpenTab */

/**
 * The signal that `open` gets aborts when the user leaves the tab.
 * @type {Record<string, { label: string, open: OpenTab, count?: (status: Status) => number }>}
 */
const TABS = {
  overview: { label: "Overview", open: overviewTab },
  pages: { label: "Pages", open: pagesTab, count: (status) => status.kept },
  forms: { label: "Forms", open: formsTab, count: (status) => status.forms },
  queries: { label: "Queries", open: queriesTab, count: (status) => status.queries },
  changes: { label: "Changes", open: changesTab, count: (status) => sum(status.changes) },
  failures: { label: "Failures", open: failuresTab, count: (status) => sum(status.failed) },
};

/**
 * A crawl's page: its title, buttons and tabs.
 * @param {string} id
 */
export function crawlPage(id) {
  const title = h("div.title");
  const actions = crawlActions(id);
  // It follows the buttons, which must not move when it changes.
  const why = h("p.why.muted");
  const advice = h("p.advice");
  const problems = h("div.alert");
  const panel = h("div.panel");
  const links = Object.values(TABS).map(({ label }) => h("a", label, h("span.count")));
  const tabs = h("nav.tabs", { "aria-label": "Sections" }, links);
  /** @type {Tab & { key: string, leaving: AbortController } | undefined} */
  let shown;

  /**
   * @param {Crawl} crawl
   * @param {Route} route
   */
  function update(crawl, { tab, query }) {
    const { name, status, options } = crawl;
    redraw(title, { name, ...badgeOf(crawl), topics: topicNames(crawl) }, drawTitle);
    redraw(why, explanation(crawl), (text) => text);
    actions.update(crawl);
    redraw(advice, crawl.advice, (text) => text);
    redraw(problems, crawl.problems, (lines) => lines.map((line) => h("p", line)));
    tabs.hidden = panel.hidden = !status;
    if (!status || !options) return;
    const readable = { ...crawl, status, options };

    const current = Object.hasOwn(TABS, tab) ? tab : "overview";
    Object.entries(TABS).forEach(([key, { count }], index) => {
      Object.assign(links[index], { href: crawlLink(id, key), ariaCurrent: key === current ? "page" : null });
      links[index].hidden = key === "queries" && key !== current && !options.submitForms && !status.queries;
      redraw(links[index].children[0], count?.(status) ?? 0, (count) => count > 0 && number(count));
    });
    if (shown?.key !== current) {
      shown?.leaving.abort();
      const leaving = new AbortController();
      shown = { key: current, leaving, ...TABS[current].open(readable, leaving.signal) };
      fill(panel, shown.node);
    }
    shown.update(readable, query);
  }

  const node = h("div.page", h("header.crawl-head", title, actions.node, why), problems, advice, tabs, panel);
  return { node, update, close: () => shown?.leaving.abort() };
}

/** @param {ReturnType<typeof badgeOf> & { name: string, topics: string[] }} title */
function drawTitle({ name, topics, ...crawl }) {
  return [
    h("h1", name),
    stateBadge(crawl),
    topics.length > 0 && h("p.subtitle", topics.map((topic) => tag(topic, "good"))),
  ];
}
