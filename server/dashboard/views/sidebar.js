import { fill, h, redraw } from "../dom.js";
import { badgeOf, counted, number } from "../format.js";
import { crawls } from "../live.js";
import { brand, button, stateBadge } from "../parts/basics.js";
import { icon } from "../parts/icons.js";
import { crawlLink, NEW_CRAWL } from "../routes.js";
import { signOut } from "../token.js";

/** @import { Crawl } from "../types.ts" */
/** @import { Route } from "../routes.js" */

/** The list of crawls. */
export function sidebar() {
  const list = h("nav.crawl-list", { "aria-label": "Crawls", onclick: () => open(false) });
  /** @type {HTMLButtonElement} */
  const toggle = h(
    "button.button.toggle",
    { "aria-expanded": "false", onclick: () => open(toggle.ariaExpanded === "false") },
    icon("menu"),
    "Crawls",
  );
  /** @type {(isOpen: boolean) => string} */
  const open = (isOpen) => toggle.ariaExpanded = String(isOpen);
  const node = h(
    "aside.sidebar",
    brand(),
    toggle,
    h("a.button.primary", { href: NEW_CRAWL, onclick: () => open(false) }, icon("plus"), "New crawl"),
    list,
    h("footer", h("a", { href: "openapi.json", target: "_blank" }, "API description"), button("Sign out", signOut)),
  );

  /** @param {Route} route */
  function update(route) {
    const all = [...crawls.values()].sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
    // The links stay while their counts change, so that they can be clicked and keep the focus.
    redraw(list, all.map(({ id }) => id), (ids) => {
      return ids.length ? ids.map((id) => h("a", { href: crawlLink(id) })) : h("p.muted", "No crawls yet.");
    });
    all.forEach((crawl, index) => {
      const link = list.children[index];
      link.ariaCurrent = crawl.id === route.id ? "page" : null;
      fill(link, h("strong", crawl.name), stateBadge(badgeOf(crawl)), h("span.muted", pageCounts(crawl)));
    });
  }

  return { node, update };
}

/** @param {Crawl} crawl */
function pageCounts({ status }) {
  if (!status) return "Unreadable";
  const { pages, relevant, harvestRate } = status;
  return harvestRate === null ? counted(pages, "page") : `${number(relevant)} relevant of ${counted(pages, "page")}`;
}
