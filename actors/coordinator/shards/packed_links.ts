// A page's links as they travel: only those for one shard, in a frame that gives them the same evidence as at home.
// They are most of what shards exchange, so they are JSON, which the runtime reads and writes natively.
import { Buffer } from "node:buffer";
import type { Link } from "../../../core/html/page.ts";
import { LIMITS } from "../../../core/limits.ts";
import type { Visit } from "../../../ml/contracts.ts";
import { type ItemOf, readable } from "./messages.ts";

type Packed = [
  page: [url: string, title: string, language: string | null, depth: number, scores: number[], topics: number[]],
  targetDepth: number,
  /** For each of the page's links, its list, its place, and whether it is in the content. */
  layout: number[],
  links: [index: number, url: string, anchor: string, context: string, labels: string][],
  neighbours: [index: number, url: string][],
];

const PLACES = [undefined, "text", "item", "navigation"] as const;
/** These three bound an item's size. Of a longer page, each stretch of so many links counts as the page. */
const STRETCH = 1024;
const LINKS_PER_ITEM = 40;
const MAX_TEXT = 500;

const decoder = new TextDecoder();

/** Packs the links of `visit` that have the given rising indexes. `depth` is that of their targets. */
export function packLinks(visit: Visit, indexes: number[], depth: number): ItemOf<"links">[] {
  const { url, title, language = null, scores, topics, evidence } = visit;
  const page: Packed[0] = [url, title.slice(0, MAX_TEXT), language, visit.depth, scores, topics];
  const items: ItemOf<"links">[] = [];
  for (let at = 0; at < indexes.length;) {
    const start = indexes[at] - indexes[at] % STRETCH;
    const all = visit.links.slice(start, start + STRETCH);
    const links: Packed[3] = [];
    const neighbours: Packed[4] = [];
    for (; indexes[at] < start + STRETCH && links.length < LINKS_PER_ITEM; at++) {
      const index = indexes[at] - start;
      const { url, anchor, context, labels = "" } = all[index];
      links.push([index, url, anchor.slice(0, MAX_TEXT), context.slice(0, MAX_TEXT), labels.slice(0, MAX_TEXT)]);
    }
    links.forEach(([index], n) => {
      for (const side of [-1, 1]) {
        const next = all[index + side]?.url;
        if (next?.length <= LIMITS.urlLength && links[n + side]?.[0] !== index + side) {
          neighbours.push([index + side, next]);
        }
      }
    });
    const layout = all.map(({ inContent, place, list = -1 }) =>
      8 * (list + 1) + 2 * PLACES.indexOf(place) + Number(inContent)
    );
    const packed: Packed = [page, depth, layout, links, neighbours];
    items.push({ type: "links", evidence, json: Buffer.from(JSON.stringify(packed)) });
  }
  return items;
}

/** Undoes `packLinks`. The links that were not sent keep their place, and have no words. Throws a `JobError`. */
export function unpackLinks({ evidence, json }: ItemOf<"links">): { visit: Visit; indexes: number[]; depth: number } {
  return readable(() => {
    const [page, targetDepth, layout, sent, neighbours]: Packed = JSON.parse(decoder.decode(json));
    const [url, title, language, depth, scores, topics] = page;
    if (!Number.isInteger(targetDepth) || targetDepth < 1) throw new RangeError("a link has no depth");
    const links = layout.map((code): Link => ({
      url: "",
      anchor: "",
      context: "",
      labels: "",
      nofollow: false,
      inContent: code % 2 === 1,
      place: PLACES[code >> 1 & 3],
      list: code < 8 ? undefined : (code >> 3) - 1,
    }));
    for (const [index, url] of neighbours) links[index].url = url;
    for (const [index, url, anchor, context, labels] of sent) {
      Object.assign(links[index], { url, anchor, context, labels });
    }
    const visit = { url, title, language: language ?? undefined, depth, scores, topics, evidence, links };
    return { visit, indexes: sent.map(([index]) => index), depth: targetDepth };
  });
}
