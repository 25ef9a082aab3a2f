import { now } from "../../core/clock.ts";
import type { Entry } from "../../core/frontier/entry.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { AgentLink } from "../hub/agent_link.ts";
import type { HostRegistry, Seat } from "../hub/host_registry.ts";
import type { LeaseTable, OpenLease } from "./lease_table.ts";
import type { Ledger } from "./ledger.ts";

/** A host is granted URLs for about this long ahead: enough to cover a round trip, and no more, since ranks change. */
const LOOKAHEAD_MS = 1500;
const MOST_PER_HOST = 128;
/** Before a host's pace is known. */
const FIRST_PER_HOST = 8;

/** One round of grants: who has room for which host, and the leases that result. */
export class Round {
  readonly leases = new Map<AgentLink, OpenLease>();
  /** The hosts on which no earlier lease is open, so that their state has to come along. */
  readonly handovers = new Set<string>();
  readonly #slots = new Map<AgentLink, number>();
  readonly #time = now();

  constructor(
    private readonly ledger: Ledger,
    private readonly table: LeaseTable,
    private readonly registry: HostRegistry,
    private readonly agents: AgentLink[],
    /** The agents that have lately had work, or were turned down for lack of slots. The round adds to them. */
    private readonly claimants: Set<AgentLink>,
  ) {
    for (const { agent, slots } of table.all) {
      this.#slots.set(agent, Math.max(slots, this.#slots.get(agent) ?? 0));
      claimants.add(agent);
    }
  }

  readonly hasRoom = (origin: string): boolean => {
    if (this.ledger.outages.blocks(origin)) return false;
    const seat = this.#seatOf(origin);
    if (seat.readyAt > this.#time + LOOKAHEAD_MS || this.table.outstandingOn(seat.host) >= this.#windowOf(seat)) {
      return false;
    }
    const holder = this.registry.holderFor(seat, this.agents);
    if (!holder) return false;
    this.claimants.add(holder);
    return this.leases.has(holder) || this.#slotsFor(holder) > 0;
  };

  /** Whether an origin is working through its queue at an ordinary pace, and so is worth waiting for. */
  isMerelyBusy(origin: string): boolean {
    const { host, paceMs = 0 } = this.#seatOf(origin);
    return this.table.outstandingOn(host) > 0 && !this.ledger.outages.of(origin) &&
      paceMs <= Math.max(2000 * this.ledger.plan.delay, 1000);
  }

  /** `hasRoom` must hold for the entry's origin. */
  grant(entry: Entry): void {
    const seat = this.#seatOf(entry.origin), agent = this.registry.holderFor(seat, this.agents)!;
    let lease = this.leases.get(agent);
    if (!lease) {
      this.leases.set(agent, lease = this.table.open(agent, this.#slotsFor(agent)));
      this.#slots.set(agent, Math.max(lease.slots, this.#slots.get(agent) ?? 0));
    }
    if (!this.table.outstandingOn(seat.host)) this.handovers.add(seat.host);
    this.ledger.budget.lease(entry);
    this.table.add(lease, entry);
  }

  #seatOf(origin: string): Seat {
    return this.registry.seat(hostOf(`${origin}/`));
  }

  #windowOf({ paceMs }: Seat): number {
    const { perHost, delay } = this.ledger.plan;
    const ahead = paceMs === undefined
      ? Math.min(FIRST_PER_HOST, LOOKAHEAD_MS / (1000 * delay))
      : LOOKAHEAD_MS / paceMs;
    return Math.min(perHost + Math.ceil(ahead), MOST_PER_HOST);
  }

  /** An even share of `--concurrency`, as far as the others' open leases leave it free. So the sum never passes it. */
  #slotsFor(agent: AgentLink): number {
    const { concurrency } = this.ledger.plan;
    let free = concurrency;
    for (const [other, slots] of this.#slots) if (other !== agent) free -= slots;
    return Math.min(free, Math.max(1, Math.floor(concurrency / this.claimants.size)));
  }
}
