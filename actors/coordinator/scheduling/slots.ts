import type { AgentLink } from "../../cluster/agent_link.ts";
import type { OpenLease } from "./leases.ts";

/**
 * Divides `--concurrency` among the agents. Slots ride on leases, and an agent gets only what the others' open leases
 * leave free, so the sum is never passed however late a message comes.
 */
export class Slots {
  readonly #held = new Map<AgentLink, number>();
  /** The agents that have lately had work, or were turned down for lack of slots. */
  readonly #claimants = new Set<AgentLink>();

  constructor(private readonly concurrency: number) {}

  /** Starts a round from the leases that are open. */
  recount(leases: Iterable<OpenLease>): void {
    this.#held.clear();
    for (const lease of leases) this.take(lease);
  }

  /** The slots for an agent's next lease: an even share, as far as that is free. */
  claim(agent: AgentLink): number {
    this.#claimants.add(agent);
    let free = this.concurrency;
    for (const [other, slots] of this.#held) if (other !== agent || agent.isStateless) free -= slots;
    // With fewer slots than agents, one that holds its slot for ever would starve the rest.
    const othersWait = this.#claimants.size > this.concurrency && this.#held.has(agent);
    return othersWait ? 0 : Math.min(free, Math.max(1, Math.floor(this.concurrency / this.#claimants.size)));
  }

  take({ agent, slots }: OpenLease): void {
    const held = this.#held.get(agent) ?? 0;
    this.#claimants.add(agent);
    this.#held.set(agent, agent.isStateless ? held + slots : Math.max(held, slots));
  }

  /** To be called every second or so, so that an agent without work stops counting. */
  forgetClaims(): void {
    this.#claimants.clear();
  }
}
