import { now } from "../../core/clock.ts";
import type { Entry } from "../../core/frontier/entry.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { AgentLink } from "../hub/agent_link.ts";
import type { HostRegistry, Seat } from "../hub/host_registry.ts";
import type { LeaseTable, OpenLease } from "./lease_table.ts";
import type { Ledger } from "./ledger.ts";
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
export class Round {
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
    const seat = this.parts.registry.seatOf(origin), outstanding = leases.outstandingOn(seat.host);
    if (seat.readyAt > this.#time + LOOKAHEAD_MS || (outstanding && outstanding >= this.#windowOf(seat))) return false;
    const holder = placement.holderFor(seat);
    if (!holder || (holder.isStateless && seat.outstanding && !this.handovers.has(seat.host))) return false;
    return this.#leases.has(holder) || slots.claim(holder) > 0;
  };

  /** Whether an origin is working through its queue at an ordinary pace, and so is worth waiting for. */
  isMerelyBusy(origin: string): boolean {
    const { host, paceMs = 0 } = this.parts.registry.seatOf(origin);
    return this.parts.leases.outstandingOn(host) > 0 && !this.ledger.outages.of(origin) &&
      paceMs <= Math.max(2000 * this.ledger.plan.delay, 1000);
  }

  /** `hasRoom` must hold for the entry's origin. */
  grant(entry: Entry): void {
    const { leases, placement, slots } = this.parts;
    const seat = this.parts.registry.seatOf(entry.origin), agent = placement.holderFor(seat)!;
    let lease = this.#leases.get(agent);
    if (!lease) {
      this.#leases.set(agent, lease = leases.open(agent, slots.claim(agent)));
      slots.take(lease);
    }
    seat.home ??= agent;
    if (!leases.outstandingOn(seat.host)) this.handovers.add(seat.host);
    if (seat.survey.prober(placement.candidatesFor(seat))) this.probes.add(seat.host);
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

  #windowOf(seat: Seat): number {
    const { perHost, delay } = this.ledger.plan, ahead = LOOKAHEAD_MS / (seat.paceMs ?? 1000 * delay);
    const isNew = seat.paceMs === undefined || this.parts.placement.isUnsettled(seat);
    return Math.min(perHost + Math.ceil(isNew ? Math.min(ahead, FIRST_PER_HOST) : ahead), MOST_PER_HOST);
  }
}
