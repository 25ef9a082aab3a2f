import { read } from "../api.js";
import { all, fill, h, redraw } from "../dom.js";
import { bestScore, linesAfterTitle, topicNames, withoutScheme } from "../format.js";
import { placeholder, switcher, tag } from "../parts/basics.js";
import { icon } from "../parts/icons.js";
import { pagedList } from "../parts/paged_list.js";
import { crawlLink } from "../routes.js";
import { reader } from "./reader.js";

/** @import { PageCard, Paged, ReadableCrawl, SearchResult } from "../types.ts" */
/** @import { Query, Route } from "../routes.js" */

const TYPING_REST_MS = 200;

/**
 * The tab that lists and searches pages. Its query holds `q`, `topic`, `kept`, and the open page's `url`.
 * @param {ReadableCrawl} crawl
 * @param {AbortSignal} signal
 */
export function pagesTab(crawl, signal) {
  const { id } = crawl;
  const topics = topicNames(crawl);
  /** @type {Route["query"]} */
  let query;
  /** @type {ReturnType<typeof pagedList>} */
  let list;
  /** @type {string | undefined} */
  let listKey;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let typing;
  /** @param {Query} changes */
  const linkTo = (changes) => crawlLink(id, "pages", { ...query, ...changes });

  const search = () => location.replace(linkTo({ q: box.value.trim(), kept: undefined, url: undefined }));
  /** @type {HTMLInputElement} */
  const box = h("input", {
    ...{ type: "search", placeholder: "Search the kept pages", "aria-label": "Search the kept pages" },
    oninput() {
      clearTimeout(typing);
      typing = setTimeout(search, TYPING_REST_MS);
    },
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => (event.preventDefault(), clearTimeout(typing), search());
  const filters = h("div.buttons");
  const results = h("div.results", { onkeydown: moveByArrows });
  const pane = h("div.pane");
  const toolbar = h("div.toolbar", h("form.search", { role: "search", onsubmit }, icon("search"), box), filters);
  const node = h("div.pages", toolbar, results, pane);
  signal.addEventListener("abort", () => clearTimeout(typing));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || document.activeElement?.matches("input, textarea, select")) return;
    event.preventDefault();
    box.focus();
  }, { signal });

  /** @param {Route["query"]} filter */
  function drawFilters({ topic, kept }) {
    /**
     * @param {string} text
     * @param {Query} changes
     * @param {boolean} isChosen
     */
    const choice = (text, changes, isChosen) => ({ text, isChosen, href: linkTo({ ...changes, url: undefined }) });
    const byTopic = [undefined, ...topics].map((name) => choice(name ?? "All topics", { topic: name }, name === topic));
    return [
      topics.length > 1 && !kept && switcher("Topic", byTopic),
      topics.length > 0 && switcher("Verdict", [
        choice("Kept", { kept: undefined }, !kept),
        choice("Passed over", { kept: "false", q: undefined, topic: undefined }, Boolean(kept)),
      ]),
    ];
  }

  /** @param {Route["query"]} filter */
  function makeList({ q, topic, kept }) {
    return pagedList({
      /** @returns {Promise<Paged<PageCard | SearchResult>>} */
      load: (cursor) => q ? read(id, "search", { q, topic }) : read(id, "pages", { topic, kept, cursor }),
      draw: (pages) => pages.map((page) => result(page, linkTo({ url: page.url }), page.url === query.url)),
      empty: () =>
        q
          ? placeholder("search", "No page matches", 'Try fewer words, a "phrase" or a prefix*.')
          : placeholder("page", kept ? "No page was passed over" : "No page is kept yet", "Pages show as they arrive."),
    });
  }

  /**
   * @param {ReadableCrawl} crawl
   * @param {Route["query"]} newQuery
   */
  function update({ status }, newQuery) {
    const { url, ...filter } = query = newQuery;
    if (listKey !== JSON.stringify(filter)) {
      listKey = JSON.stringify(filter);
      fill(results, (list = makeList(filter)).node);
      if (document.activeElement !== box) box.value = filter.q ?? "";
    }
    list.update(`${status.pages} ${status.kept}`);
    redraw(filters, filter, drawFilters);
    for (const link of all(results, ".result")) link.ariaCurrent = link.dataset.url === url ? "true" : null;
    const listHadFocus = results.contains(document.activeElement);
    node.classList.toggle("is-reading", url !== undefined);
    redraw(pane, { url, back: linkTo({ url: undefined }) }, (place) => reader({ id, topics, ...place }));
    // On a narrow screen the page takes the place of the list.
    if (listHadFocus && !results.checkVisibility()) pane.querySelector("a")?.focus();
  }

  return { node, update };
}

/**
 * A search result, or a page of the list.
 * @param {PageCard | SearchResult} page
 * @param {string} href
 * @param {boolean} isOpen
 */
function result(page, href, isOpen) {
  const { url, title } = page;
  const score = bestScore(page);
  return h(
    "a.result",
    { href, "data-url": url, "aria-current": isOpen && "true" },
    h("strong", title || "Untitled"),
    score && tag(score, "kept" in page && page.kept ? "good" : "plain"),
    h("span.url", withoutScheme(url)),
    h("p", "snippet" in page ? highlighted(page) : linesAfterTitle(page.excerpt, title).join(" ")),
  );
}

/** @param {SearchResult} result */
function highlighted({ snippet, highlights }) {
  const parts = highlights.map(([start, end], index) => {
    return [snippet.slice(highlights[index - 1]?.[1] ?? 0, start), h("mark", snippet.slice(start, end))];
  });
  return [parts, snippet.slice(highlights.at(-1)?.[1] ?? 0)];
}

/** @param {KeyboardEvent & { currentTarget: Element }} event */
function moveByArrows(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const links = all(event.currentTarget, ".result");
  links[links.findIndex((link) => link === event.target) + step]?.focus();
}
