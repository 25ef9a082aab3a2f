import { fill, h } from "../dom.js";
import { button, failure } from "./basics.js";

/**
 * A list that the server hands out a part at a time. `load(cursor)` resolves to `{ items, next }`, and `draw(items)`
 * makes the elements of one part. Call `update` with anything that changes when the list would.
 */
export function pagedList({ load, draw, empty }) {
  const offer = h("div.list-offer");
  const body = h("div.list");
  const foot = h("div.list-foot");
  let version;
  let latestLoad;

  async function show(cursor) {
    const thisLoad = latestLoad = load(cursor);
    const isFirst = cursor === undefined;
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
    /** What the user is reading never moves by itself. */
    update(newVersion) {
      if (newVersion === version) return;
      version = newVersion;
      if (!body.hasChildNodes()) show();
      else if (!offer.hasChildNodes()) fill(offer, button("Refresh the list", () => show(), { symbol: "refresh" }));
    },
  };
}
