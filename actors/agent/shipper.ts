import { now } from "../../core/util/clock.ts";
import type { HostReport, Shipment } from "../messages.ts";
import { TIMING } from "../timing.ts";

export type Result = Shipment["results"][number];

interface Load {
  requests: number;
  bytes: number;
}

const FULL_SHIPMENT: Load = { requests: 64, bytes: 1024 * 1024 };
/** Past this, no new request starts. It bounds memory, and what a kill makes the crawl fetch again. */
const MOST_UNCOMMITTED: Load = { requests: 384, bytes: 16 * 1024 * 1024 };

/** Buffers an agent's results for one crawl, and ships them in batches. */
export class Shipper {
  #results: Result[] = [];
  #load: Load = { requests: 0, bytes: 0 };
  readonly #hosts = new Set<{ report(): HostReport }>();
  readonly #uncommitted = new Map<number, Load & { sentAt: number }>();
  #lastId = 0;
  #shippedAt = now();

  constructor(
    private readonly crawl: string,
    private readonly openLeases: () => number[],
    private readonly send: (shipment: Shipment) => void,
  ) {}

  get isBackedUp(): boolean {
    const total = { ...this.#load };
    for (const { requests, bytes } of this.#uncommitted.values()) {
      total.requests += requests;
      total.bytes += bytes;
    }
    return reaches(total, MOST_UNCOMMITTED);
  }

  add(result: Result, host?: { report(): HostReport }): void {
    const { outcome } = result;
    this.#results.push(result);
    if (host) this.#hosts.add(host);
    if (outcome.type !== "deferred" && outcome.type !== "unreachable") this.#load.requests++;
    if (outcome.type === "list") this.#load.bytes += outcome.pages.length * 100;
    if (outcome.type === "page") {
      const { links, content } = outcome.stub;
      this.#load.bytes += links.length + (content ? content.body.length + content.details.length : 0);
    }
    if (reaches(this.#load, FULL_SHIPMENT) || !this.openLeases().length) this.#ship();
  }

  acknowledge(id: number): void {
    this.#uncommitted.delete(id);
  }

  tick(): void {
    const renewalIsDue = now() - this.#shippedAt >= TIMING.heartbeat && this.openLeases().length > 0;
    if (this.#results.length || renewalIsDue) this.#ship();
    // Nothing is shipped twice. If a shipment was lost, its leases expire and the coordinator grants the URLs again.
    for (const [id, { sentAt }] of this.#uncommitted) if (now() - sentAt > TIMING.patience) this.acknowledge(id);
  }

  #ship(): void {
    const id = ++this.#lastId;
    const hosts = [...this.#hosts].map((host) => host.report());
    this.send({ type: "shipment", crawl: this.crawl, id, results: this.#results, hosts, open: this.openLeases() });
    this.#uncommitted.set(id, { ...this.#load, sentAt: this.#shippedAt = now() });
    this.#results = [];
    this.#load = { requests: 0, bytes: 0 };
    this.#hosts.clear();
  }
}

function reaches(load: Load, limit: Load): boolean {
  return load.requests >= limit.requests || load.bytes >= limit.bytes;
}
