import { read } from "../api.js";
import { h, redraw } from "../dom.js";
import { withoutScheme } from "../format.js";
import { card } from "../parts/basics.js";
import { refresher } from "../parts/refresher.js";
import { crawlLink } from "../routes.js";
import { verdictTags } from "./page_rows.js";

/** @import { PageCard, ReadableCrawl } from "../types.ts" */

const SHOWN = 5;

/**
 * The pages that were kept last.
 * @param {ReadableCrawl} crawl
 * @param {AbortSignal} signal
 */
export function latestPages({ id }, signal) {
  const list = h("ul.latest");
  /** @param {PageCard} page */
  const drawPage = (page) => {
    const href = crawlLink(id, "pages", { url: page.url });
    return h("li", h("a", { href }, page.title || withoutScheme(page.url)), verdictTags(page));
  };
  const refresh = refresher(async () => {
    const { items } = await read(id, "pages", { limit: SHOWN });
    redraw(list, items, () => items.length ? items.map(drawPage) : h("li.muted", "No page is kept yet."));
  }, signal);
  return {
    node: card("Latest pages", list),
    update: (/** @type {ReadableCrawl} */ { status }) => refresh(status.kept),
  };
}
