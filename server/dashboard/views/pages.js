import { all, fill, h } from "../dom.js";
import { topicNames } from "../format.js";
import { placeholder, toast } from "../parts/basics.js";
import { icon } from "../parts/icons.js";
import { listPlace } from "../parts/list_place.js";
import { crawlLink } from "../routes.js";
import { fieldNames, pageList } from "./page_list.js";
import { verdictTags } from "./page_rows.js";
import { pageToolbar } from "./page_toolbar.js";
import { reader } from "./reader.js";

/** @import { PageCard, ReadableCrawl } from "../types.ts" */
/** @import { Query, Route } from "../routes.js" */

const narrow = matchMedia("(max-width: 1040px)");

/**
 * The tab that lists, searches and reviews pages. Its query holds `q`, `topic`, `kept`, `view` (`table` or `review`),
 * `by` (`words`), and the open page's `url`.
 * @param {ReadableCrawl} crawl
 * @param {AbortSignal} signal
 */
export function pagesTab(crawl, signal) {
  /** @type {Route["query"]} */
  let query = {};
  /** @type {{ key: string, list: ReturnType<typeof pageList>, place: ReturnType<typeof listPlace> }} */
  let listed;
  /** @type {{ url?: string, page?: ReturnType<typeof reader> } | undefined} */
  let opened;
  /** @param {Query} changes */
  const linkTo = (changes) => crawlLink(crawl.id, "pages", { ...query, ...changes });
  /** @param {string | undefined} url */
  const rowOf = (url) => all(results, "[data-url]").find((row) => row.dataset.url === url);

  const toolbar = pageToolbar(linkTo, signal);
  const note = h("div.note");
  const results = h("div.results", { onkeydown: moveByArrows });
  const back = h("a.back", icon("back"), "Back to the list");
  const pane = h("div.pane", { tabindex: -1 });
  const node = h("div.pages", toolbar.node, note, results, pane);
  addEventListener("keydown", onShortcut, { signal });
  addEventListener("scroll", () => listed.place.remember(), { signal, capture: true });
  narrow.addEventListener("change", setColumns, { signal });

  function setColumns() {
    node.classList.toggle("is-single", narrow.matches || query.view === "table");
  }

  /** @param {KeyboardEvent} event */
  function onShortcut(event) {
    const isTyping = document.activeElement?.closest("input, textarea, select, dialog");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "/") {
      event.preventDefault();
      toolbar.box.focus();
    } else if (query.view !== "review") return;
    else if (key === "j" || key === "k") move(key === "j" ? 1 : -1);
    else if (!event.repeat) opened?.page?.pressKey(key);
  }

  /**
   * Opens the page after or before the open one.
   * @param {1 | -1} step
   */
  async function move(step) {
    const { list } = listed;
    const index = list.items().findIndex(({ url }) => url === query.url) + step;
    if (index >= list.items().length) await list.more();
    if (signal.aborted || list !== listed.list) return;
    const url = list.items()[index]?.url;
    if (url) location.replace(linkTo({ url }));
    else if (step > 0) toast("That was the last page to review.");
  }

  /** @param {Route["query"]} filter */
  function showList(filter) {
    const key = JSON.stringify([crawl.id, filter]);
    if (key === listed?.key) return;
    let opensFirst = filter.view === "review" && query.url === undefined;
    const list = pageList(crawl, filter, {
      linkOf: (url) => linkTo({ url }),
      onDrawn() {
        if (signal.aborted || key !== listed.key) return;
        markOpenRow();
        listed.place.restore();
        if (opensFirst && list.items().length && query.url === undefined) move(1);
        opensFirst = false;
      },
    });
    listed = { key, list, place: listPlace(results, key, list) };
    fill(note, list.note);
    fill(results, list.node);
  }

  function markOpenRow() {
    for (const row of all(results, "[data-url]")) row.ariaCurrent = row.dataset.url === query.url ? "true" : null;
  }

  /** @param {string | undefined} url */
  function showPage(url) {
    if (opened && url === opened.url) return;
    const before = opened?.url;
    const hadFocus = pane.contains(document.activeElement);
    opened?.page?.close();
    const onMark = () => query.view === "review" && move(1);
    opened = { url, page: url === undefined ? undefined : reader(crawl, url, { onMark, onRead: showVerdict }) };
    // On a narrow screen, and beside a table, the page takes the place of the list.
    listed.place.remember();
    const wasListShown = results.checkVisibility();
    node.classList.toggle("is-reading", url !== undefined);
    const advice = topicNames(crawl).length > 0 && "Mark it, and the crawl learns from you.";
    fill(pane, opened.page ? [back, opened.page.node] : placeholder("page", "Choose a page to read it", advice));
    pane.scrollTop = 0;
    markOpenRow();
    if (!results.checkVisibility()) {
      listed.place.leave();
      pane.scrollIntoView();
      pane.focus({ preventScroll: true });
    } else if (!wasListShown) {
      listed.place.restore();
      rowOf(before)?.focus({ preventScroll: true });
    } else if (query.view === "review") {
      rowOf(url)?.scrollIntoView({ block: "nearest" });
      if (hadFocus) pane.focus({ preventScroll: true });
    }
  }

  /** @param {PageCard} page */
  function showVerdict(page) {
    const tags = rowOf(page.url)?.querySelector(".verdict");
    if (tags) fill(tags, verdictTags(page));
  }

  /**
   * @param {ReadableCrawl} newCrawl
   * @param {Route["query"]} newQuery
   */
  function update(newCrawl, newQuery) {
    const { status } = crawl = newCrawl;
    const isPossible = newQuery.view === "table" ? fieldNames(crawl).length : topicNames(crawl).length;
    query = { ...newQuery, view: isPossible ? newQuery.view : undefined };
    const { url, ...filter } = query;
    toolbar.update(crawl, filter);
    setColumns();
    back.href = linkTo({ url: undefined });
    showList(filter);
    showPage(url);
    // In a review, each mark would offer a refresh.
    listed.list.update(filter.view === "review" ? status.pages : `${status.pages} ${status.kept}`);
    opened?.page?.update(crawl);
  }

  signal.addEventListener("abort", () => opened?.page?.close());
  return { node, update };
}

/** @param {KeyboardEvent & { currentTarget: Element }} event */
function moveByArrows(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const links = all(event.currentTarget, "[data-url]");
  const index = links.findIndex((link) => link === event.target);
  if (!step || index < 0) return;
  event.preventDefault();
  links[index + step]?.focus();
}
