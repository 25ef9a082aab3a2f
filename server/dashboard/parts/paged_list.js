import { fill, h } from "../dom.js";
import { button, failure } from "./basics.js";

/** @import { Paged } from "../types.ts" */
/** @import { Child } from "../dom.js" */

/**
 * A list that is loaded a part at a time. Call `update` with anything that changes when the list would.
 * @template Item
 * @param {object} options
 * @param {(cursor?: number) => Promise<Paged<Item>>} options.load
 * @param {(items: Item[]) => Child} options.draw
 * @param {() => Child} options.empty
 * @param {string[]} [options.columns] Makes the list a table, whose rows `draw` gives.
 * @param {() => void} [options.onDrawn] Is called after each part.
 */
export function pagedList({ load, draw, empty, columns, onDrawn }) {
  const offer = h("div.list-offer");
  const body = columns ? h("table") : h("div.list");
  const foot = h("div.list-foot");
  const head = columns && h("thead", h("tr", columns.map((name) => h("th", { scope: "col" }, name))));
  /** @type {unknown} */
  let version;
  /** @type {Promise<Paged<Item>> | undefined} */
  let latestLoad;
  /** @type {Item[]} */
  let listed = [];
  /** @type {number | null} */
  let nextCursor = null;

  /** @param {number} [cursor] */
  async function show(cursor) {
    const thisLoad = latestLoad = load(cursor);
    /** @type {Partial<Paged<Item>> & { error?: Error }} */
    const { items = [], next = null, error } = await thisLoad.catch((error) => ({ error }));
    if (thisLoad !== latestLoad) return;
    if (cursor === undefined) {
      listed = [];
      fill(offer);
      fill(body, items.length > 0 && head);
    }
    listed.push(...items);
    nextCursor = next;
    const hadFocus = foot.contains(document.activeElement);
    const part = fill(columns ? h("tbody") : h("div"), items.length > 0 && draw(items));
    if (items.length) body.append(part);
    if (error) fill(foot, failure(error, () => show(cursor)));
    else if (next !== null) fill(foot, button("Show more", () => show(next)));
    else fill(foot, !listed.length && empty());
    if (hadFocus) part.querySelector("a")?.focus();
    onDrawn?.();
  }

  return {
    node: h("div", offer, columns ? h("div.columns", { tabindex: 0 }, body) : body, foot),
    /** The items that are loaded. */
    items: () => listed,
    hasMore: () => nextCursor !== null,
    more: () => nextCursor === null ? Promise.resolve() : show(nextCursor),
    /**
     * Offers a refresh, since a list must not move while the user reads it.
     * @param {unknown} newVersion
     */
    update(newVersion) {
      if (newVersion === version) return;
      version = newVersion;
      if (!listed.length) show();
      else if (!offer.hasChildNodes()) fill(offer, button("Refresh the list", () => show(), { symbol: "refresh" }));
    },
  };
}
