import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { ShardPlace } from "../../../core/config/cluster.ts";
import type { Reason } from "../../../core/fetch_error.ts";
import type { Link } from "../../../core/html/page.ts";
import { LIMITS } from "../../../core/limits.ts";
import type { ShardOutboxTable } from "../../../core/store/shard_tables.ts";
import { hostOf } from "../../../core/url/normalize.ts";
import { siteOf } from "../../../core/url/site.ts";
import type { Visit } from "../../../ml/contracts.ts";
import { encodeMessage } from "../../message_pack.ts";
import type { Item } from "./messages.ts";
import { packLinks } from "./packed_links.ts";

/** What has been sent of one URL. */
interface Sent {
  depth: number;
  /** How many links outside menus, and the best score of a page with any link. */
  links: number;
  score: number;
}

/** The size at which a batch is closed. With one more item it still fits a message. */
export const BATCH_BYTES = 256 * 1024;

const REMEMBERED_URLS = 100_000;
const REMEMBERED_HOSTS = 10_000;
/** So many links to a URL are sent. A further one is sent if its page is better than theirs by this much. */
const LINKS_PER_URL = 4;
const BETTER_BY = 0.1;

/** The index of the shard that owns a site. Released folders depend on it, so it must never change. */
export function ownerOfSite(site: string, count: number): number {
  return createHash("sha256").update(site).digest().readUInt32BE() % count;
}

/** Says which shard owns a URL, and collects a step's items for the others. `flush` stores them in the outbox. */
export class Router {
  readonly #owners = new Map<string, number>();
  /** By URL; a URL that is to be skipped, or is of another kind, has that before it. A restart forgets these. */
  readonly #sent = new LRUCache<string, Sent>({ max: REMEMBERED_URLS });
  readonly #batches = new Map<number, { items: Uint8Array[]; bytes: number }>();

  /** `serials` has the last serial for each shard, and is raised in place. */
  constructor(
    readonly place: ShardPlace,
    private readonly outbox: ShardOutboxTable,
    private readonly serials: number[],
    private readonly usesEvidence: boolean,
  ) {}

  /** Whether another shard owns the URL. One that is too long or malformed stays here, to be refused. */
  isForeign(url: string): boolean {
    return url.length <= LIMITS.urlLength && this.#ownerOf(url) !== this.place.index;
  }

  /** Whether the URL has lately been sent as one to fetch, at this depth or less. */
  hasSent(url: string, depth: number): boolean {
    const sent = this.#sent.get(url);
    return sent !== undefined && sent.depth <= depth;
  }

  /** Sends an item to the owner of its URL. */
  send(item: Extract<Item, { url: string }>): void {
    this.#add(this.#ownerOf(item.url), encodeMessage(item));
  }

  /** Sends an item unless its URL has lately been sent under `label`, at no greater depth. Returns whether it does. */
  sendOnce(label: string, item: Extract<Item, { url: string }>, depth: number = 0): boolean {
    const key = label ? `${label} ${item.url}` : item.url;
    const sent = this.#sent.get(key);
    if (sent && sent.depth <= depth) return false;
    this.#sent.set(key, { links: 0, score: -1, ...sent, depth });
    this.send(item);
    return true;
  }

  /** Sends a URL without evidence. `reason` is why this shard would skip it; the owner applies its own filter. */
  sendUrl(url: string, depth: number, skipReason?: Reason, reason?: Reason): void {
    this.sendOnce(reason ? `${reason} ${skipReason}` : "", { type: "url", url, depth, skipReason }, depth);
  }

  /** Sends those of a page's links with the given indexes that tell their owners something new. */
  sendLinks(visit: Visit, indexes: number[], depth: number): void {
    if (!this.usesEvidence) return indexes.forEach((index) => this.sendUrl(visit.links[index].url, depth));
    const score = Math.max(0, ...visit.scores);
    const news = new Map<number, number[]>();
    for (const index of indexes) {
      const link = visit.links[index];
      if (this.#noteLink(link, depth, score)) news.getOrInsert(this.#ownerOf(link.url), []).push(index);
    }
    for (const [owner, own] of news) {
      for (const item of packLinks(visit, own, depth)) this.#add(owner, encodeMessage(item));
    }
  }

  /** Sends an item to all other shards. */
  broadcast(item: Item): void {
    const bytes = encodeMessage(item);
    for (let shard = 0; shard < this.place.count; shard++) if (shard !== this.place.index) this.#add(shard, bytes);
  }

  /** Call it before each commit. Returns whether there was anything to store. */
  flush(): boolean {
    const receivers = [...this.#batches.keys()];
    for (const receiver of receivers) this.#store(receiver);
    return receivers.length > 0;
  }

  /** Returns whether the link is worth sending. */
  #noteLink({ url, place }: Link, depth: number, score: number): boolean {
    const sent = this.#sent.get(url) ?? { depth, links: 0, score: -1 };
    const isInMenu = place === "navigation";
    const isBetter = isInMenu ? sent.score < 0 : sent.links < LINKS_PER_URL || score > sent.score + BETTER_BY;
    if (!isBetter && depth >= sent.depth) return false;
    this.#sent.set(url, {
      depth: Math.min(depth, sent.depth),
      links: sent.links + Number(!isInMenu),
      score: Math.max(isInMenu ? 0 : score, sent.score),
    });
    return true;
  }

  #add(receiver: number, item: Uint8Array): void {
    if ((this.#batches.get(receiver)?.bytes ?? -Infinity) + item.length > BATCH_BYTES) this.#store(receiver);
    const batch = this.#batches.getOrInsertComputed(receiver, () => ({ items: [], bytes: 0 }));
    batch.items.push(item);
    batch.bytes += item.length;
  }

  #store(receiver: number): void {
    this.outbox.add(receiver, ++this.serials[receiver], Buffer.concat(this.#batches.get(receiver)!.items));
    this.#batches.delete(receiver);
  }

  #ownerOf(url: string): number {
    const known = this.#owners.get(hostOf(url));
    if (known !== undefined) return known;
    const host = URL.parse(url)?.host;
    if (host !== hostOf(url)) return this.place.index;
    if (this.#owners.size >= REMEMBERED_HOSTS) this.#owners.clear();
    const owner = ownerOfSite(siteOf(url), this.place.count);
    this.#owners.set(host, owner);
    return owner;
  }
}
