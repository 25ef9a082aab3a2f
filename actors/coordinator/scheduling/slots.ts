import type { AgentLink } from "../../cluster/agent_link.ts";
import type { OpenLease } from "./leases.ts";

/**
 * Divides `--concurrency` among the agents. Each lease carries its agent's slots, and an agent gets only what the
 * others' open leases leave free, so the sum is never exceeded however late a message comes.
 */
export class Slots {
  readonly #held = new Map<AgentLink, number>();
  /** The agents that have lately had work, or have been waiting for slots. */
  readonly #requesters = new Set<AgentLink>();

  constructor(private readonly concurrency: number) {}

  /** The slots that an agent's next lease can have: an even share, as far as that is free. */
  available(agent: AgentLink): number {
    const requesters = this.#requesters.size + Number(!this.#requesters.has(agent));
    // With fewer slots than agents, one that kept its slot would starve the rest.
    if (requesters > this.concurrency && this.#held.has(agent)) return 0;
    let free = this.concurrency;
    for (const [other, slots] of this.#held) if (other !== agent || agent.isStateless) free -= slots;
    return Math.min(free, Math.max(1, Math.floor(this.concurrency / requesters)));
  }

  /** Notes that an agent has work, so that the others' next leases leave it a share. */
  request(agent: AgentLink): void {
    this.#requesters.add(agent);
  }

  /** Counts a new lease's slots as held. */
  hold({ agent, slots }: OpenLease): void {
    const held = this.#held.get(agent) ?? 0;
    this.request(agent);
    this.#held.set(agent, agent.isStateless ? held + slots : Math.max(held, slots));
  }

  /** Counts as held only the slots of these leases. */
  recount(leases: Iterable<OpenLease>): void {
    this.#held.clear();
    for (const lease of leases) this.hold(lease);
  }

  /** Call it every second or so, so that an agent without work stops counting. */
  forgetRequests(): void {
    this.#requesters.clear();
  }
}
