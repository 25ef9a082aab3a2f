import type { Plan } from "../../../core/config/plan.ts";
import type { OriginCapacity } from "../../../core/frontier/by_priority.ts";
import type { CrawlUrl } from "../../../core/frontier/crawl_url.ts";
import { hostOf } from "../../../core/url/normalize.ts";
import { now } from "../../../core/util/clock.ts";
import type { AgentLink } from "../../cluster/agent_link.ts";
import type { HostAssignment, HostRegistry } from "../../cluster/host_registry.ts";
import type { LeaseTable, OpenLease } from "./leases.ts";
import type { Outages } from "./outages.ts";
import type { Placement } from "./placement.ts";
import type { Slots } from "./slots.ts";

interface Dependencies {
  crawl: string;
  plan: Pick<Plan, "delay" | "perHost">;
  leases: LeaseTable;
  hosts: HostRegistry;
  placement: Placement;
  slots: Slots;
  outages: Outages;
}

/** A host is granted URLs for about this long ahead: enough to cover a round trip, and no more, since ranks change. */
const LOOKAHEAD_MS = 1500;
const MAX_PER_HOST = 256;
/** The limit while a host's pace, or its nearest agent, is unknown. */
const FIRST_PER_HOST = 8;

/** The leases that one step grants, at most one for each agent. */
export class LeaseBatch implements OriginCapacity {
  /** The hosts on which no earlier lease is open, so that their state has to be sent along. */
  readonly handovers = new Set<string>();
  /** The hosts whose agent is to measure its latency. */
  readonly probes = new Set<string>();
  readonly #leases = new Map<AgentLink, OpenLease>();
  readonly #hosts = new Set<string>();
  readonly #time = now();

  constructor(private readonly deps: Dependencies) {
    deps.slots.recount(deps.leases.all);
  }

  hasRoom(origin: string): boolean {
    const assignment = this.deps.hosts.assignmentOf(origin);
    const agent = this.#agentFor(origin, assignment);
    return agent !== undefined && this.#isHostFree(assignment, agent) && this.#hasSlots(agent);
  }

  /** Asks for what an origin lacks: a turn on its host, or slots for its agent. */
  waitFor(origin: string): void {
    const { crawl, hosts, slots } = this.deps;
    const assignment = hosts.assignmentOf(origin);
    const agent = this.#agentFor(origin, assignment);
    if (!agent) return;
    if (this.#isHostFree(assignment, agent)) slots.request(agent);
    else assignment.turns.join(crawl);
  }

  /** Whether an origin is working through its URLs at a usual pace, and so is worth waiting for. */
  isMerelyBusy(origin: string): boolean {
    const { hosts, leases, outages, plan } = this.deps;
    const { host, paceMs = 0 } = hosts.assignmentOf(origin);
    return leases.outstandingOn(host) > 0 && !outages.of(origin) && paceMs <= Math.max(2000 * plan.delay, 1000);
  }

  /** Leases a URL. `hasRoom` must hold for its origin. */
  grant(entry: CrawlUrl): void {
    const { crawl, hosts, leases, placement, slots } = this.deps;
    const assignment = hosts.assignmentOf(entry.origin);
    const { host } = assignment;
    const agent = placement.agentFor(assignment)!;
    let lease = this.#leases.get(agent);
    if (!lease) {
      this.#leases.set(agent, lease = leases.open(agent, slots.available(agent)));
      slots.hold(lease);
    }
    if (!leases.outstandingOn(host)) this.handovers.add(host);
    if (placement.isProbing(assignment)) this.probes.add(host);
    else placement.assign(assignment, agent);
    assignment.turns.leave(crawl);
    this.#hosts.add(host);
    leases.add(lease, entry);
  }

  /** Ends the batch, and returns its leases. */
  close(): OpenLease[] {
    for (const lease of this.#leases.values()) {
      if (!lease.agent.isStateless) continue;
      // Slots that this lease cannot use would be kept from the same agent's next one.
      const hosts = new Set(lease.entries.values().map((entry) => hostOf(entry.url)));
      lease.slots = Math.min(lease.slots, lease.entries.size, hosts.size * this.deps.plan.perHost);
    }
    return [...this.#leases.values()];
  }

  /** The agent for an origin's next URL. There is none while the origin is down, or has enough URLs leased. */
  #agentFor(origin: string, assignment: HostAssignment): AgentLink | undefined {
    const { outages, leases, placement } = this.deps;
    const outstanding = leases.outstandingOn(assignment.host);
    if (outages.isBackingOff(origin) || (outstanding && outstanding >= this.#limitFor(assignment))) return undefined;
    return placement.agentFor(assignment);
  }

  /** A host changes agents only once all its URLs are back, so two agents never ask it at the same time. */
  #isHostFree(assignment: HostAssignment, agent: AgentLink): boolean {
    const { host, turns, outstanding, holder } = assignment;
    if (this.deps.hosts.readyAt(assignment, 1000 * this.deps.plan.delay) > this.#time + LOOKAHEAD_MS) return false;
    if (!this.#hosts.has(host) && !turns.isNext(this.deps.crawl)) return false;
    if (!outstanding) return true;
    // A stateless agent cannot keep one delay across two leases, and a probe is for one URL.
    return holder === agent && (!agent.isStateless || this.#hosts.has(host)) &&
      !this.deps.placement.isProbing(assignment);
  }

  #hasSlots(agent: AgentLink): boolean {
    return this.#leases.has(agent) || this.deps.slots.available(agent) > 0;
  }

  #limitFor(assignment: HostAssignment): number {
    const { plan: { perHost, delay }, placement } = this.deps;
    const ahead = LOOKAHEAD_MS / (assignment.paceMs ?? 1000 * delay);
    const isNew = assignment.paceMs === undefined || placement.mayMoveSoon(assignment);
    return Math.min(perHost + Math.ceil(isNew ? Math.min(ahead, FIRST_PER_HOST) : ahead), MAX_PER_HOST);
  }
}
