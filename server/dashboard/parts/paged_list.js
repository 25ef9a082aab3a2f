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
 */
export function pagedList({ load, draw, empty }) {
  const offer = h("div.list-offer");
  const body = h("div.list");
  const foot = h("div.list-foot");
  /** @type {unknown} */
  let version;
  /** @type {Promise<Paged<Item>> | undefined} */
  let latestLoad;

  /** @param {number} [cursor] */
  async function show(cursor) {
    const thisLoad = latestLoad = load(cursor);
    const isFirst = cursor === undefined;
    /** @type {Partial<Paged<Item>> & { error?: Error }} */
    const { items = [], next = null, error } = await thisLoad.catch((error) => ({ error }));
    if (thisLoad !== latestLoad) return;
    if (isFirst) fill(offer), fill(body);
    const hadFocus = foot.contains(document.activeElement);
    const part = fill(h("div"), items.length > 0 && draw(items));
    if (items.length) body.append(part);
    if (error) fill(foot, failure(error, () => show(cursor)));
    else if (next !== null) fill(foot, button("Show more", () => show(next)));
    else fill(foot, !body.hasChildNodes() && empty());
    if (hadFocus) part.querySelector("a")?.focus();
  }

  return {
    node: h("div", offer, body, foot),
    /**
     * Offers a refresh, since a list must not move while the user reads it.
     * @param {unknown} newVersion
     */
    update(newVersion) {
      if (newVersion === version) return;
      version = newVersion;
      if (!body.hasChildNodes()) show();
      else if (!offer.hasChildNodes()) fill(offer, button("Refresh the list", () => show(), { symbol: "refresh" }));
    },
  };
}
