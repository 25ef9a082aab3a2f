import { read } from "../api.js";
import { h } from "../dom.js";
import { counted } from "../format.js";
import { placeholder } from "../parts/basics.js";
import { pagedList } from "../parts/paged_list.js";
import { listRow, tableRows } from "./page_rows.js";

/** @import { ListedPage, Paged, ReadableCrawl } from "../types.ts" */
/** @import { Route } from "../routes.js" */

/** The values of a table are read from each page's body, so its parts are smaller. */
const TABLE_PAGES = 20;

/**
 * The names of a crawl's fields.
 * @param {ReadableCrawl} crawl
 */
export function fieldNames({ options }) {
  return (options.field ?? []).map((field) => field.split("=")[0].trim());
}

/**
 * The pages that a route's filter asks for, and above them a line that says what they are.
 * @param {ReadableCrawl} crawl
 * @param {Route["query"]} filter
 * @param {{ linkOf(url: string): string, onDrawn(): void }} options
 */
export function pageList(crawl, { q, topic, kept, view, by }, { linkOf, onDrawn }) {
  const { id } = crawl;
  const fields = view === "table" && fieldNames(crawl);
  const count = h("strong", { role: "status" });
  const values = fields && { rows: true, limit: TABLE_PAGES };

  /** @type {(cursor?: number) => Promise<Paged<ListedPage>>} */
  async function load(cursor) {
    if (view === "review") return await loadUnsure(cursor !== undefined);
    if (!q) return await read(id, "pages", { topic, kept, cursor, ...values });
    const found = await read(id, "search", { q, topic, kept, cursor, meaning: by !== "words", ...values });
    count.textContent = `${counted(found.total, "page")} ${found.total === 1 ? "matches" : "match"}. `;
    return found;
  }

  /**
   * Each mark takes a page out of the server's list, and moves the others, so its own cursor would skip some.
   * @param {boolean} isMore
   * @returns {Promise<Paged<ListedPage>>}
   */
  async function loadUnsure(isMore) {
    const listed = isMore ? list.items() : [];
    const urls = new Set(listed.map(({ url }) => url));
    /** @type {number | null | undefined} */
    let cursor = 0;
    while (true) {
      /** @type {Paged<ListedPage>} */
      const { items, next } = await read(id, "pages", { topic, unsure: true, cursor });
      const fresh = items.filter(({ url }) => !urls.has(url));
      if (fresh.length || typeof next !== "number") return { items: fresh, next };
      cursor = next;
    }
  }

  function empty() {
    if (view === "review") return placeholder("check", "No page is left to review", "Pages show as they arrive.");
    if (q) return placeholder("search", "No page matches", 'Try fewer words, a "phrase" or a prefix*.');
    return placeholder("page", kept ? "No page was passed over" : "No page is kept yet", "Pages show as they arrive.");
  }

  const list = pagedList({
    ...{ load, empty, onDrawn },
    columns: fields ? ["Page", ...fields] : undefined,
    draw: (/** @type {ListedPage[]} */ pages) =>
      pages.map((page) => fields ? tableRows(page, linkOf(page.url), fields) : listRow(page, linkOf(page.url))),
  });
  const advice = view === "review" ? reviewAdvice(crawl) : q && searchAdvice(crawl, { kept, by });
  return { ...list, note: advice && h("p.list-note", count, advice) };
}

/**
 * @param {ReadableCrawl} crawl
 * @param {Route["query"]} filter
 */
function searchAdvice({ options: { encoder } }, { kept, by }) {
  if (kept) {
    return "A page whose text was not stored is searched only by its title, its address and its main words, and comes last.";
  }
  const how = [
    "To search by meaning too, set “Match by” in a new crawl, or resume this one with ",
    h("code", "--encoder multilingual"),
    ".",
  ];
  return !encoder ? how : [by !== "words" && `Found by words and by meaning, with the encoder ${encoder}.`];
}

/** @param {ReadableCrawl} crawl */
function reviewAdvice({ options: { topics = [] } }) {
  const keys = {
    ...topics.length > 1 ? { [`1–${Math.min(topics.length, 9)}`]: "a topic" } : { Y: "relevant" },
    ...{ N: "not relevant", U: "clear", J: "next", K: "previous" },
  };
  return [
    "The least sure come first, and a mark opens the next. ",
    h("span.keys", Object.entries(keys).map(([key, action]) => h("span", h("kbd", key), ` ${action} `))),
  ];
}
