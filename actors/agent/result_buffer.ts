import { now } from "../../core/util/clock.ts";
import type { HostReport, Shipment } from "../messages.ts";
import { TIMING } from "../timing.ts";

/** The outcome of one task, with the ids of its lease and task. */
export type Result = Shipment["results"][number];

interface Size {
  requests: number;
  bytes: number;
}

const FULL_BATCH: Size = { requests: 64, bytes: 1024 * 1024 };
/** Past this, no new request starts. It bounds memory, and how much is fetched again after a crash. */
const MAX_UNCOMMITTED: Size = { requests: 384, bytes: 16 * 1024 * 1024 };

/** Buffers an agent's results for one crawl, and sends them in batches: the `shipment` messages. */
export class ResultBuffer {
  #results: Result[] = [];
  #size: Size = { requests: 0, bytes: 0 };
  readonly #hosts = new Set<{ report(): HostReport }>();
  readonly #uncommitted = new Map<number, Size & { sentAt: number }>();
  #lastId = 0;
  #sentAt = now();

  constructor(
    private readonly crawl: string,
    private readonly openLeases: () => number[],
    private readonly send: (shipment: Shipment) => void,
  ) {}

  /** Whether so much is uncommitted that no new request may start. */
  get isFull(): boolean {
    const total = { ...this.#size };
    for (const { requests, bytes } of this.#uncommitted.values()) {
      total.requests += requests;
      total.bytes += bytes;
    }
    return reaches(total, MAX_UNCOMMITTED);
  }

  /** Buffers a result. The report of `host` goes out with it. */
  add(result: Result, host?: { report(): HostReport }): void {
    const { outcome } = result;
    this.#results.push(result);
    if (host) this.#hosts.add(host);
    if (outcome.type !== "deferred" && outcome.type !== "unreachable") this.#size.requests++;
    if (outcome.type === "list") this.#size.bytes += outcome.pages.length * 100;
    if (outcome.type === "page") {
      const { links, content } = outcome.stub;
      this.#size.bytes += links.length + (content ? content.body.length + content.details.length : 0);
    }
    if (reaches(this.#size, FULL_BATCH) || !this.openLeases().length) this.#flush();
  }

  /** Stops counting a batch as uncommitted. */
  acknowledge(id: number): void {
    this.#uncommitted.delete(id);
  }

  /** Sends the buffered results, or an empty batch if the leases are due for renewal. */
  tick(): void {
    const renewalIsDue = now() - this.#sentAt >= TIMING.heartbeat && this.openLeases().length > 0;
    if (this.#results.length || renewalIsDue) this.#flush();
    // A batch is never resent. If it was lost, its leases expire and the coordinator leases the URLs again.
    for (const [id, { sentAt }] of this.#uncommitted) if (now() - sentAt > TIMING.maxQueueWait) this.acknowledge(id);
  }

  #flush(): void {
    const id = ++this.#lastId;
    const hosts = [...this.#hosts].map((host) => host.report());
    this.send({ type: "shipment", crawl: this.crawl, id, results: this.#results, hosts, open: this.openLeases() });
    this.#uncommitted.set(id, { ...this.#size, sentAt: this.#sentAt = now() });
    this.#results = [];
    this.#size = { requests: 0, bytes: 0 };
    this.#hosts.clear();
  }
}

function reaches(load: Size, limit: Size): boolean {
  return load.requests >= limit.requests || load.bytes >= limit.bytes;
}
