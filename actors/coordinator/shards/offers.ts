// What a shard could spend budget on, in a form that is small enough to tell all others several times a second.
import { isFree, isTopicQueue, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import { sampleOfLinks, topPriorities } from "../../../core/store/shard_tables.ts";
import type { Store } from "../../../core/store/store.ts";
import type { BlockedHosts } from "../scheduling/outages.ts";
import type { Scheduler } from "../scheduling/scheduler.ts";
import type { ShardState } from "./messages.ts";

/** Priorities, highest first, each with the number of queued URLs that have about that one. */
export type Offers = ShardState["offers"];

/** The parts that know what a shard could fetch. */
export interface OfferParts {
  store: Pick<Store, "db" | "counters">;
  frontier: ReadonlyFrontier;
  scheduler: Pick<Scheduler, "openQueues">;
  blockedHosts: BlockedHosts;
}

const TOP_LINKS = 32;
const SAMPLE = 256;
/** Seeds, refetches, queries and records go before any link. */
const BEFORE_LINKS = Number.MAX_VALUE;
/** Each step of the offers holds up to this share of all those before it. */
const STEP = 0.25;

/** Estimates a shard's offers from a sample of its URLs. With `isExact`, its best links are looked up too. */
export function offersOf(parts: OfferParts, isExact: boolean): Offers {
  const { store: { db, counters }, frontier, scheduler, blockedHosts } = parts;
  const queues = scheduler.openQueues.filter((queue) => !isFree(queue));
  const first = queues.filter((queue) =>
    !isTopicQueue(queue) && frontier.heads.of(queue).some(({ origin }) => !blockedHosts.has(origin))
  ).reduce((sum, queue) => sum + counters.get(`${queue === QUEUES.queries ? "query" : "page"}:queued:${queue}`), 0);
  const offers: Offers = first ? [[BEFORE_LINKS, first]] : [];
  if (!queues.some(isTopicQueue)) return offers;

  const top = isExact ? bestLinks(parts, queues.filter(isTopicQueue)) : [];
  const stride = Math.ceil(frontier.lastId / SAMPLE);
  const sample = isExact && top.length < TOP_LINKS ? [] : sampleOfLinks(db, stride, frontier.lastId);
  const rest = sample.filter(({ origin }) => !blockedHosts.has(origin)).slice(Math.round(top.length / stride));
  const links: Offers = top.map((priority) => [priority, 1]);
  for (const { priority } of rest) links.push([Math.min(priority, top.at(-1) ?? priority), stride]);
  return [...offers, ...inSteps(links)];
}

function bestLinks({ store, frontier, blockedHosts }: OfferParts, queues: number[]): number[] {
  let best: number[] = [];
  // A head's priority is an upper bound.
  for (const head of queues.flatMap((queue) => frontier.heads.of(queue)).sort((a, b) => b.priority - a.priority)) {
    if (head.priority <= best[TOP_LINKS - 1]) break;
    if (blockedHosts.has(head.origin)) continue;
    best = [...best, ...topPriorities(store.db, head.queue, head.origin, TOP_LINKS)].sort((a, b) => b - a)
      .slice(0, TOP_LINKS);
  }
  return best;
}

function inSteps(links: Offers): Offers {
  const steps: Offers = [];
  let total = 0;
  for (const [priority, count] of links) {
    const last = steps.at(-1);
    if (last && (last[0] === priority || last[1] + count <= STEP * total)) last[1] += count;
    else steps.push([priority, count]);
    total += count;
  }
  return steps;
}
