// A page's links as they travel: only those for one shard, in a frame that gives them the same evidence as at home.
import type { Link } from "../../../core/html/page.ts";
import { LIMITS } from "../../../core/limits.ts";
import type { Visit } from "../../../ml/contracts.ts";
import type { ItemOf } from "./messages.ts";

const PLACES = [undefined, "text", "item", "navigation"] as const;
/** These three bound an item's size. Of a longer page, each stretch of so many links counts as the page. */
const STRETCH = 1024;
const LINKS_PER_ITEM = 50;
const MAX_TEXT = 500;

/** Packs the links of `visit` that have the given rising indexes. `depth` is that of their targets. */
export function* packLinks(visit: Visit, indexes: number[], depth: number): Generator<ItemOf<"links">> {
  const { url, title, language, scores, topics, evidence } = visit;
  const page = { url, title: title.slice(0, MAX_TEXT), language, scores, topics, evidence, depth: visit.depth };
  for (const [stretch, all] of Map.groupBy(indexes, (index) => Math.floor(index / STRETCH))) {
    const links = visit.links.slice(stretch * STRETCH, (stretch + 1) * STRETCH);
    const layout = links.map(({ inContent, place, list = -1 }) =>
      8 * (list + 1) + 2 * PLACES.indexOf(place) + Number(inContent)
    );
    while (all.length) {
      const own = new Set(all.splice(0, LINKS_PER_ITEM).map((index) => index % STRETCH));
      const next = new Set([...own].flatMap((index) => [index - 1, index + 1])).difference(own);
      yield {
        ...{ type: "links", depth, page, layout },
        links: Array.from(own, (index) => {
          const { url, anchor, context, labels = "" } = links[index];
          return [index, url, anchor.slice(0, MAX_TEXT), context.slice(0, MAX_TEXT), labels.slice(0, MAX_TEXT)];
        }),
        neighbours: [...next].filter((index) => links[index]?.url.length <= LIMITS.urlLength)
          .map((index) => [index, links[index].url]),
      };
    }
  }
}

/** Undoes `packLinks`. The links that were not sent keep their place, and have no words. */
export function unpackLinks({ page, layout, links, neighbours }: ItemOf<"links">): { visit: Visit; indexes: number[] } {
  const all = layout.map((code): Link => ({
    ...{ url: "", anchor: "", context: "", labels: "", nofollow: false },
    inContent: code % 2 === 1,
    place: PLACES[code >> 1 & 3],
    list: code < 8 ? undefined : (code >> 3) - 1,
  }));
  for (const [index, url] of neighbours) if (all[index]) all[index].url = url;
  const sent = links.filter(([index]) => all[index]);
  for (const [index, url, anchor, context, labels] of sent) Object.assign(all[index], { url, anchor, context, labels });
  return { visit: { ...page, links: all }, indexes: sent.map(([index]) => index) };
}
