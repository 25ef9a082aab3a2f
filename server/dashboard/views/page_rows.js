// How a fetched page looks in a list, and in a table of fields.
import { h } from "../dom.js";
import { bestScore, linesAfterTitle, withoutScheme } from "../format.js";
import { tag } from "../parts/basics.js";

/** @import { ListedPage, PageCard, SearchResult } from "../types.ts" */

const REASONS = { "off-topic": "Off topic", gone: "Gone", noindex: "Noindex", pending: "Waiting" };

/**
 * Why a page was passed over, if it was.
 * @param {Partial<PageCard>} page
 */
export function reasonTag({ reason }) {
  return reason && tag(REASONS[reason], reason === "gone" ? "bad" : "plain");
}

/**
 * The tags of a page's verdict. A mark is no score, and neither is that of a page which is gone.
 * @param {Partial<PageCard>} page
 */
export function verdictTags(page) {
  const { reason, mark, topics } = page;
  const score = reason !== "gone" && bestScore(page);
  const marked = mark && tag(mark.length ? "Marked relevant" : "Marked not relevant", "accent");
  if (marked) return [reason !== "off-topic" && reasonTag(page), marked];
  return [reasonTag(page), score && tag(score, topics?.length && !reason ? "good" : "plain")];
}

/**
 * A search result, or a page of the list.
 * @param {ListedPage} page
 * @param {string} href
 */
export function listRow(page, href) {
  const { url, title } = page;
  return h(
    "a.result",
    { href, "data-url": url },
    h("strong", title || "Untitled"),
    h("span.verdict", verdictTags(page)),
    h("span.url", withoutScheme(url)),
    h("p", "snippet" in page ? highlighted(page) : linesAfterTitle(page.excerpt, title).join(" ")),
  );
}

/**
 * One row for each of a page's items, or else one for the page.
 * @param {ListedPage} page
 * @param {string} href
 * @param {string[]} fields
 */
export function tableRows({ url, title, rows = [] }, href, fields) {
  const link = h("a", { href, "data-url": url, title: url }, title || withoutScheme(url));
  return (rows.length ? rows : [{}]).map((row, index, { length }) => {
    const cells = fields.map((name) => h("td", { dir: "auto" }, h("div", Object.hasOwn(row, name) && row[name])));
    return h("tr", index === 0 && h("th", { scope: "row", rowspan: length }, link), cells);
  });
}

/** @param {SearchResult} result */
function highlighted({ snippet, highlights }) {
  const parts = highlights.map(([start, end], index) => {
    return [snippet.slice(highlights[index - 1]?.[1] ?? 0, start), h("mark", snippet.slice(start, end))];
  });
  return [parts, snippet.slice(highlights.at(-1)?.[1] ?? 0)];
}
