import { fill, h } from "../dom.js";
import { crawls, live } from "../live.js";
import { placeholder } from "../parts/basics.js";
import { crawlLink, currentRoute, NEW_CRAWL } from "../routes.js";
import { crawlPage } from "./crawl.js";
import { newCrawl } from "./new_crawl.js";
import { sidebar } from "./sidebar.js";

/** The sidebar, and beside it the page that the address names. */
export function shell() {
  const side = sidebar();
  const main = h("main", { tabindex: -1 });
  const offline = h("p.offline", { role: "alert" });
  const skip = h("button.button.skip", { onclick: () => main.focus() }, "Skip to the content");
  /** @type {{ key?: string, page?: { node: Node } & Partial<ReturnType<typeof crawlPage>> }} */
  let shown = {};

  function update() {
    fill(offline, live.connection === "lost" && "The server cannot be reached. Trying again…");
    const route = currentRoute();
    const crawl = crawls.get(route.id);
    side.update(route);
    if (live.connection !== "open" && !crawls.size) return;
    if (!route.id && location.hash !== NEW_CRAWL) return location.replace(firstPlace());

    const key = crawl ? `crawl ${crawl.id}` : route.id ? "missing" : "new";
    if (key !== shown.key) {
      const hadPage = shown.key !== undefined;
      shown.page?.close?.();
      const page = crawl ? crawlPage(crawl.id) : { node: route.id ? missing() : newCrawl(crawls.size === 0) };
      shown = { key, page };
      fill(main, page.node);
      document.title = crawl ? `${crawl.name} · Godwit` : "Godwit";
      if (hadPage) main.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    if (crawl) shown.page?.update?.(crawl, route);
  }

  const node = h("div.shell", skip, side.node, h("div.stage", offline, main));
  return { node, update, close: () => shown.page?.close?.() };
}

function firstPlace() {
  const all = [...crawls.values()];
  const first = all.find(({ state }) => state === "running") ?? all[0];
  return first ? crawlLink(first.id) : NEW_CRAWL;
}

function missing() {
  const link = h("a.button", { href: "#/" }, "Back to the crawls");
  return placeholder("search", "There is no such crawl", "It may have been deleted.", link);
}
