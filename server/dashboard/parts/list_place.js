// Keeps the user's place in a list while it is hidden, and across a reload.
import { all } from "../dom.js";

/** @typedef {{ key: string, url?: string, offset: number, count: number }} Place */

const STORED_AS = "godwit-list-place";
/** A running crawl pushes rows down. The search for the place gives up after this many more. */
const MAX_NEW_ROWS = 200;

/**
 * A place is the first row in view and its offset, since rows above it may come and go. Rows have `data-url`.
 * @param {HTMLElement} box What holds the list. On a wide screen it scrolls, and on a narrow one the window does.
 * @param {string} key Tells this list from others.
 * @param {{ items(): unknown[], hasMore(): boolean, more(): unknown }} list
 */
export function listPlace(box, key, list) {
  /** @type {Place | null} */
  const stored = JSON.parse(sessionStorage.getItem(STORED_AS) ?? "null");
  let place = stored?.key === key ? stored : undefined;
  let isRestored = !place;
  const rows = () => all(box, "[data-url]");
  const scrollsItself = () => getComputedStyle(box).overflowY === "auto";
  const top = () => scrollsItself() ? box.getBoundingClientRect().top : 0;

  return {
    remember() {
      if (!isRestored || !box.checkVisibility()) return;
      const edge = top();
      const row = rows().find((row) => row.getBoundingClientRect().bottom > edge);
      const offset = (row?.getBoundingClientRect().top ?? 0) - edge;
      // At its start, a list shows the newest rows.
      const url = (scrollsItself() ? box.scrollTop : scrollY) > 0 ? row?.dataset.url : undefined;
      place = { key, url, offset, count: list.items().length };
      sessionStorage.setItem(STORED_AS, JSON.stringify(place));
    },
    leave() {
      isRestored = !place;
    },
    /** Call it when the list comes into view, and after each of its parts. */
    restore() {
      if (isRestored || !place || !list.items().length) return;
      const { url, offset, count } = place;
      const row = rows().find((row) => row.dataset.url === url);
      const wanted = row || !url ? count : count + MAX_NEW_ROWS;
      if (list.items().length < wanted && list.hasMore()) return void list.more();
      if (!box.checkVisibility()) return;
      isRestored = true;
      const scroller = scrollsItself() ? box : globalThis;
      if (row) scroller.scrollBy(0, row.getBoundingClientRect().top - top() - offset);
      else scroller.scrollTo(0, 0);
    },
  };
}
