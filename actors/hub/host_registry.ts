import { now } from "../../core/clock.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { HostReport } from "../messages.ts";
import type { AgentLink } from "./agent_link.ts";
import { Survey } from "./survey.ts";

/** Who holds a host, and the host's politeness clock as last reported. */
export interface Seat {
  readonly host: string;
  readonly survey: Survey;
  /** The agent that has the host's URLs now, or last had them. */
  holder?: AgentLink;
  /** The agent that the host belongs to. It differs from the holder while a survey or a move is under way. */
  home?: AgentLink;
  /** URLs that are leased, over all crawls. */
  outstanding: number;
  readyAt: number;
  slowdownMs: number;
  paceMs?: number;
  /** An agent has refused the host for its private address. */
  isPrivate?: boolean;
}

const FORGET_AFTER_MS = 10 * 60_000;
const LONGEST_WAIT_MS = 24 * 3600 * 1000;

/** Gives each host to one agent at a time, whichever crawls ask for it, so that politeness is that agent's alone. */
export class HostRegistry {
  readonly #seats = new Map<string, Seat>();
  #sweptAt = now();

  seat(host: string): Seat {
    let seat = this.#seats.get(host);
    if (!seat) {
      this.#seats.set(host, seat = { host, survey: new Survey(), outstanding: 0, readyAt: now(), slowdownMs: 0 });
    }
    return seat;
  }

  seatOf(origin: string): Seat {
    return this.seat(hostOf(`${origin}/`));
  }

  /** The agent must be the holder, unless nothing is outstanding. */
  grant(host: string, agent: AgentLink): void {
    const seat = this.seat(host);
    seat.holder = agent;
    seat.outstanding++;
    agent.busyHosts.add(host);
  }

  release(host: string): void {
    const seat = this.seat(host);
    if (--seat.outstanding === 0) seat.holder!.busyHosts.delete(host);
  }

  report({ host, waitMs, slowdownMs, paceMs }: HostReport): void {
    const seat = this.seat(host), readyAt = now() + Math.min(waitMs, LONGEST_WAIT_MS);
    Object.assign(seat, { readyAt: Math.max(seat.readyAt, readyAt), slowdownMs, paceMs });
  }

  /** Forgets, now and then, the hosts that have long been idle. */
  sweep(): void {
    const longAgo = now() - FORGET_AFTER_MS;
    if (this.#sweptAt > longAgo) return;
    this.#sweptAt = now();
    for (const { host, outstanding, readyAt } of this.#seats.values()) {
      if (!outstanding && readyAt < longAgo) this.#seats.delete(host);
    }
  }
}
