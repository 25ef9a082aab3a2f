import { now } from "../../core/util/clock.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { HostReport } from "../messages.ts";
import type { AgentLink } from "./agent_link.ts";
import { LatencyProbe } from "./latency_probe.ts";

/** Who holds a host, and the host's politeness clock as last reported. */
export interface HostAssignment {
  readonly host: string;
  readonly probe: LatencyProbe;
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
  readonly #assignments = new Map<string, HostAssignment>();
  #sweptAt = now();

  assignment(host: string): HostAssignment {
    let assignment = this.#assignments.get(host);
    if (!assignment) {
      this.#assignments.set(
        host,
        assignment = { host, probe: new LatencyProbe(), outstanding: 0, readyAt: now(), slowdownMs: 0 },
      );
    }
    return assignment;
  }

  assignmentOf(origin: string): HostAssignment {
    return this.assignment(hostOf(`${origin}/`));
  }

  /** The agent must be the holder, unless nothing is outstanding. */
  grant(host: string, agent: AgentLink): void {
    const assignment = this.assignment(host);
    assignment.holder = agent;
    assignment.outstanding++;
    agent.busyHosts.add(host);
  }

  release(host: string): void {
    const assignment = this.assignment(host);
    if (--assignment.outstanding === 0) assignment.holder!.busyHosts.delete(host);
  }

  report({ host, waitMs, slowdownMs, paceMs }: HostReport): void {
    const assignment = this.assignment(host);
    const readyAt = now() + Math.min(waitMs, LONGEST_WAIT_MS);
    Object.assign(assignment, { readyAt: Math.max(assignment.readyAt, readyAt), slowdownMs, paceMs });
  }

  /** Forgets, now and then, the hosts that have long been idle. */
  sweep(): void {
    const longAgo = now() - FORGET_AFTER_MS;
    if (this.#sweptAt > longAgo) return;
    this.#sweptAt = now();
    for (const { host, outstanding, readyAt } of this.#assignments.values()) {
      if (!outstanding && readyAt < longAgo) this.#assignments.delete(host);
    }
  }
}
