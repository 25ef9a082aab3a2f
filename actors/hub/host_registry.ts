import { now } from "../../core/clock.ts";
import type { HostReport } from "../messages.ts";
import type { AgentLink } from "./agent_link.ts";

/** Who holds a host, and the host's politeness clock as last reported. */
export interface Seat {
  readonly host: string;
  holder?: AgentLink;
  /** The agent that takes over once the holder's URLs are back. Until then the host is granted no more. */
  successor?: AgentLink;
  /** URLs that are leased, over all crawls. */
  outstanding: number;
  readyAt: number;
  slowdownMs: number;
  paceMs?: number;
}

const FORGET_AFTER_MS = 10 * 60_000;

/** Gives each host to one agent at a time, whichever crawls ask for it, so that politeness is that agent's alone. */
export class HostRegistry {
  readonly #seats = new Map<string, Seat>();
  #sweptAt = now();

  seat(host: string): Seat {
    let seat = this.#seats.get(host);
    if (!seat) this.#seats.set(host, seat = { host, outstanding: 0, readyAt: now(), slowdownMs: 0 });
    return seat;
  }

  /** Which of `agents` may be granted a URL of this host now, if any. */
  holderFor(seat: Seat, agents: AgentLink[]): AgentLink | undefined {
    if (!seat.outstanding) {
      return [seat.successor, seat.holder].find((agent) => agent && agents.includes(agent)) ?? leastBusy(agents);
    }
    if (!agents.includes(seat.holder!)) seat.successor ??= leastBusy(agents);
    return seat.successor ? undefined : seat.holder;
  }

  grant(seat: Seat, agent: AgentLink): void {
    seat.holder = agent;
    seat.successor = undefined;
    seat.outstanding++;
    agent.busyHosts.add(seat.host);
  }

  release(host: string): void {
    const seat = this.seat(host);
    if (--seat.outstanding === 0) seat.holder!.busyHosts.delete(host);
  }

  report({ host, waitMs, slowdownMs, paceMs }: HostReport): void {
    const seat = this.seat(host);
    Object.assign(seat, { readyAt: Math.max(seat.readyAt, now() + waitMs), slowdownMs, paceMs });
  }

  /** Starts to move a host from the busiest agent to the idlest, if that evens them out. */
  rebalance(agents: AgentLink[]): void {
    this.#sweep();
    const idlest = leastBusy(agents), busiest = agents.toSorted((a, b) => b.busyHosts.size - a.busyHosts.size)[0];
    if (!idlest || busiest.busyHosts.size < 1.25 * idlest.busyHosts.size + 2) return;
    const seats = [...busiest.busyHosts].map((host) => this.seat(host)), staying = seats.filter((s) => !s.successor);
    const leaving = seats.length - staying.length;
    if (staying.length >= idlest.busyHosts.size + leaving + 2) staying[0].successor = idlest;
  }

  #sweep(): void {
    const longAgo = now() - FORGET_AFTER_MS;
    if (this.#sweptAt > longAgo) return;
    this.#sweptAt = now();
    for (const seat of this.#seats.values()) {
      if (!seat.outstanding && seat.readyAt < longAgo) this.#seats.delete(seat.host);
    }
  }
}

function leastBusy(agents: AgentLink[]): AgentLink | undefined {
  return agents.reduce((best, agent) => agent.busyHosts.size < best.busyHosts.size ? agent : best, agents[0]);
}
