import { read } from "../api.js";
import { h, redraw } from "../dom.js";
import { bestScore, withoutScheme } from "../format.js";
import { card, tag } from "../parts/basics.js";
import { refresher } from "../parts/refresher.js";
import { crawlLink } from "../routes.js";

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
    const score = bestScore(page);
    return h("li", h("a", { href }, page.title || withoutScheme(page.url)), score && tag(score, "good"));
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
