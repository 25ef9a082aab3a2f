import { now } from "../../../core/util/clock.ts";
import type { CrawlUrl } from "../../../core/frontier/crawl_url.ts";
import { hostOf } from "../../../core/url/normalize.ts";
import type { AgentLink } from "../../cluster/agent_link.ts";
import type { HostAssignment, HostRegistry } from "../../cluster/host_registry.ts";
import type { LeaseTable, OpenLease } from "./leases.ts";
import type { Ledger } from "../ledger.ts";
import type { Placement } from "./placement.ts";
import type { Slots } from "./slots.ts";

/** A host is granted URLs for about this long ahead: enough to cover a round trip, and no more, since ranks change. */
const LOOKAHEAD_MS = 1500;
const MOST_PER_HOST = 256;
/** Before a host's pace, or its nearest agent, is known. */
const FIRST_PER_HOST = 8;

interface Parts {
  leases: LeaseTable;
  registry: HostRegistry;
  placement: Placement;
  slots: Slots;
}

/** One round of grants: who has room for which host, and the leases that result. */
export class LeaseBatch {
  /** The hosts on which no earlier lease is open, so that their state has to come along. */
  readonly handovers = new Set<string>();
  /** The hosts whose agent is to measure how near it is. */
  readonly probes = new Set<string>();
  readonly #leases = new Map<AgentLink, OpenLease>();
  readonly #time = now();

  constructor(private readonly ledger: Ledger, private readonly parts: Parts) {
    parts.slots.recount(parts.leases.all);
  }

  readonly hasRoom = (origin: string): boolean => {
    const { leases, placement, slots } = this.parts;
    if (this.ledger.outages.blocks(origin)) return false;
    const assignment = this.parts.registry.assignmentOf(origin);
    const outstanding = leases.outstandingOn(assignment.host);
    if (assignment.readyAt > this.#time + LOOKAHEAD_MS || (outstanding && outstanding >= this.#windowOf(assignment))) {
      return false;
    }
    const holder = placement.holderFor(assignment);
    if (!holder || (holder.isStateless && assignment.outstanding && !this.handovers.has(assignment.host))) return false;
    return this.#leases.has(holder) || slots.claim(holder) > 0;
  };

  /** Whether an origin is working through its queue at an ordinary pace, and so is worth waiting for. */
  isMerelyBusy(origin: string): boolean {
    const { host, paceMs = 0 } = this.parts.registry.assignmentOf(origin);
    return this.parts.leases.outstandingOn(host) > 0 && !this.ledger.outages.of(origin) &&
      paceMs <= Math.max(2000 * this.ledger.plan.delay, 1000);
  }

  /** `hasRoom` must hold for the entry's origin. */
  grant(entry: CrawlUrl): void {
    const { leases, placement, slots } = this.parts;
    const assignment = this.parts.registry.assignmentOf(entry.origin);
    const agent = placement.holderFor(assignment)!;
    let lease = this.#leases.get(agent);
    if (!lease) {
      this.#leases.set(agent, lease = leases.open(agent, slots.claim(agent)));
      slots.take(lease);
    }
    assignment.home ??= agent;
    if (!leases.outstandingOn(assignment.host)) this.handovers.add(assignment.host);
    if (assignment.probe.prober(placement.candidatesFor(assignment))) this.probes.add(assignment.host);
    this.ledger.budget.lease(entry);
    leases.add(lease, entry);
  }

  /** Ends the round, and returns its leases. */
  close(): OpenLease[] {
    for (const lease of this.#leases.values()) {
      if (!lease.agent.isStateless) continue;
      // Slots that this lease cannot use would be kept from the same agent's next one.
      const hosts = new Set(lease.entries.values().map((entry) => hostOf(entry.url)));
      lease.slots = Math.min(lease.slots, lease.entries.size, hosts.size * this.ledger.plan.perHost);
    }
    return [...this.#leases.values()];
  }

  #windowOf(assignment: HostAssignment): number {
    const { perHost, delay } = this.ledger.plan;
    const ahead = LOOKAHEAD_MS / (assignment.paceMs ?? 1000 * delay);
    const isNew = assignment.paceMs === undefined || this.parts.placement.isUnsettled(assignment);
    return Math.min(perHost + Math.ceil(isNew ? Math.min(ahead, FIRST_PER_HOST) : ahead), MOST_PER_HOST);
  }
}
