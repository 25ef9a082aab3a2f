import type { Plan } from "../../../core/config/plan.ts";
import { isRanked, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import { originOf } from "../../../core/url/normalize.ts";
import { normalizeWithRoute } from "../../../core/url/routes.ts";
import type { Discovery } from "../discovery/links.ts";
import type { Redirects } from "../discovery/redirects.ts";
import type { Seeds } from "../discovery/seeds.ts";
import type { Sitemaps } from "../discovery/sitemaps.ts";
import type { Item, ItemOf } from "./messages.ts";
import { unpackLinks } from "./packed_links.ts";
import type { PageSharing } from "./page_sharing.ts";

/** The parts that take in other shards' items. */
export interface InboxParts {
  plan: Pick<Plan, "topics">;
  urls: UrlStates;
  discovery: Discovery;
  seeds: Seeds;
  sitemaps: Sitemaps;
  redirects: Redirects;
  sharing: PageSharing;
}

/** The priority of a record whose form is on another shard, so that nothing here can estimate its relevance. */
const RECORD_PRIORITY = 0.5;

/** Hands an item from another shard to the part that would have had it in a crawl without shards. */
export function applyItem(item: Item, parts: InboxParts): void {
  const { discovery, seeds, sitemaps, redirects, sharing } = parts;
  if ("url" in item && item.type !== "url" && normalizeWithRoute(item.url) !== item.url) return;
  switch (item.type) {
    case "url":
      return void discovery.offer(item.url, item.depth, { skipReason: item.skipReason });
    case "links": {
      const { visit, indexes, depth } = unpackLinks(item);
      return discovery.followFromShard(visit, indexes, depth);
    }
    case "record":
      return addRecord(item, parts);
    case "list":
      return void sitemaps.add(item.url, item.hops, item.guessed);
    case "redirect":
      return redirects.arrive(item);
    case "seed":
      return seeds.addFromShard(item);
    case "site":
      return seeds.addSiteFromShard(originOf(item.url));
    case "example":
      return seeds.setExample(item, item.label);
    case "page":
      return sharing.receive(item.page);
  }
}

function addRecord({ url, depth }: ItemOf<"record">, { plan, urls, discovery }: InboxParts): void {
  const entry = discovery.offer(url, depth);
  if (!entry || !isRanked(entry)) return;
  const priority = plan.topics.length ? RECORD_PRIORITY : 1;
  urls.rank(entry, { queue: QUEUES.records, priority, evidence: entry.evidence });
}
