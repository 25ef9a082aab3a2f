import { now } from "../../../core/util/clock.ts";
import type { CrawlUrl } from "../../../core/frontier/crawl_url.ts";
import { hostOf } from "../../../core/url/normalize.ts";
import type { AgentLink } from "../../cluster/agent_link.ts";
import type { HostRegistry } from "../../cluster/host_registry.ts";

export interface OpenLease {
  readonly id: number;
  readonly agent: AgentLink;
  slots: number;
  /** The URLs that are still to come back, by their ids. */
  readonly entries: Map<number, CrawlUrl>;
  readonly grantedAt: number;
  deadline: number;
}

/** The leases of one crawl. They live in memory only: a restart voids them all. */
export class LeaseTable {
  readonly #open = new Map<number, OpenLease>();
  readonly #perHost = new Map<string, number>();
  #lastId = 0;
  #outstanding = 0;

  constructor(private readonly registry: HostRegistry) {}

  get outstanding(): number {
    return this.#outstanding;
  }

  get all(): IteratorObject<OpenLease> {
    return this.#open.values();
  }

  /** Of the leases that were granted after `time`. */
  outstandingSince(time: number): number {
    return this.all.reduce((sum, { grantedAt, entries }) => sum + (grantedAt > time ? entries.size : 0), 0);
  }

  outstandingOn(host: string): number {
    return this.#perHost.get(host) ?? 0;
  }

  open(agent: AgentLink, slots: number): OpenLease {
    const lease = {
      id: ++this.#lastId,
      agent,
      slots,
      entries: new Map(),
      grantedAt: now(),
      deadline: now() + agent.leaseMs,
    };
    this.#open.set(lease.id, lease);
    return lease;
  }

  add(lease: OpenLease, entry: CrawlUrl): void {
    const host = hostOf(entry.url);
    lease.entries.set(entry.id, entry);
    this.#outstanding++;
    this.#perHost.set(host, this.outstandingOn(host) + 1);
    this.registry.grant(host, lease.agent);
  }

  /** Nothing if the lease has ended or is another agent's: a late or doubled result is refused by this. */
  find(id: number, agent: AgentLink): OpenLease | undefined {
    const lease = this.#open.get(id);
    return lease?.agent === agent ? lease : undefined;
  }

  /** Takes a URL off its lease, which ends with its last one. */
  remove(lease: OpenLease, entry: CrawlUrl): void {
    const host = hostOf(entry.url);
    const left = this.outstandingOn(host) - 1;
    lease.entries.delete(entry.id);
    this.#outstanding--;
    if (left) this.#perHost.set(host, left);
    else this.#perHost.delete(host);
    this.registry.release(host);
    if (!lease.entries.size) this.#open.delete(lease.id);
  }

  /** Ends the leases that `isVoid` picks, and returns their URLs. */
  void(isVoid: (lease: OpenLease) => boolean): CrawlUrl[] {
    return this.all.filter(isVoid).toArray().flatMap((lease) => {
      const entries = [...lease.entries.values()];
      for (const entry of entries) this.remove(lease, entry);
      return entries;
    });
  }
}
