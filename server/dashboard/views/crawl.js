import { fill, h, redraw } from "../dom.js";
import { explanation, number, sum, topicNames } from "../format.js";
import { stateBadge, tag } from "../parts/basics.js";
import { crawlLink } from "../routes.js";
import { actionsOf } from "./actions.js";
import { changesTab } from "./changes.js";
import { failuresTab } from "./failures.js";
import { formsTab } from "./forms.js";
import { overviewTab } from "./overview.js";
import { pagesTab } from "./pages.js";

/** `open(crawl, signal)` gives `{ node, update(crawl, query) }`. The signal fires when the tab is left. */
const TABS = {
  overview: { label: "Overview", open: overviewTab },
  pages: { label: "Pages", open: pagesTab, count: (status) => status.kept },
  forms: { label: "Forms", open: formsTab },
  changes: { label: "Changes", open: changesTab, count: (status) => sum(status.changes) },
  failures: { label: "Failures", open: failuresTab, count: (status) => sum(status.failed) },
};

export function crawlPage() {
  const title = h("div.title");
  const actions = h("div.buttons");
  const problems = h("div.alert");
  const panel = h("div.panel");
  const links = Object.values(TABS).map(({ label }) => h("a", label, h("span.count")));
  const tabs = h("nav.tabs", { "aria-label": "Sections" }, links);
  let shown;

  function update(crawl, { tab, query }) {
    const { id, name, state, activity, readOnly, status } = crawl;
    redraw(title, { name, state, activity, topics: topicNames(crawl), why: explanation(crawl) }, drawTitle);
    redraw(actions, { id, state, readOnly, isReadable: status !== null }, actionsOf);
    redraw(problems, crawl.problems, (lines) => lines.map((line) => h("p", line)));
    tabs.hidden = panel.hidden = !status;
    if (!status) return;

    const current = Object.hasOwn(TABS, tab) ? tab : "overview";
    Object.entries(TABS).forEach(([key, { count }], index) => {
      Object.assign(links[index], { href: crawlLink(id, key), ariaCurrent: key === current ? "page" : null });
      redraw(links[index].lastChild, count?.(status) ?? 0, (count) => count > 0 && number(count));
    });
    if (shown?.key !== current) {
      shown?.leaving.abort();
      const leaving = new AbortController();
      shown = { key: current, leaving, ...TABS[current].open(crawl, leaving.signal) };
      fill(panel, shown.node);
    }
    shown.update(crawl, query);
  }

  const node = h("div.page", h("header.crawl-head", title, actions), problems, tabs, panel);
  return { node, update, close: () => shown?.leaving.abort() };
}

function drawTitle({ name, topics, why, ...crawl }) {
  return [
    h("h1", name),
    stateBadge(crawl),
    h("p.subtitle", topics.map((topic) => tag(topic, "good")), why && h("span.muted", why)),
  ];
}
