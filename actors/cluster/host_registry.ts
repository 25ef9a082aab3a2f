import { hostOf } from "../../core/url/normalize.ts";
import { now } from "../../core/util/clock.ts";
import type { HostReport } from "../messages.ts";
import type { AgentLink } from "./agent_link.ts";
import { LatencyProbe } from "./latency_probe.ts";
import { TurnQueue } from "./turn_queue.ts";

/** Which agent holds a host, and the host's politeness state as last reported. All crawls share it. */
export interface HostAssignment {
  readonly host: string;
  readonly probe: LatencyProbe;
  readonly turns: TurnQueue;
  /** The agent that has the host's URLs now, or last had them. */
  holder?: AgentLink;
  /** The agent that crawls use unless their pins forbid it, and why it was chosen. */
  preferred?: { agent: AgentLink; cause: "nearer" | "load" };
  /** The number of leased URLs. */
  outstanding: number;
  /** When the next request may start, on the monotonic clock. */
  readyAt: number;
  slowdownMs: number;
  paceMs?: number;
  /** An agent has refused the host for its private address. */
  isPrivate?: boolean;
}

const EVICT_AFTER_MS = 10 * 60_000;
const MAX_DELAY_MS = 24 * 3600 * 1000;

/** Gives each host to one agent at a time, whichever crawls ask for it, so that this agent alone enforces politeness. */
export class HostRegistry {
  readonly #assignments = new Map<string, HostAssignment>();
  #evictedAt = now();

  assignment(host: string): HostAssignment {
    let assignment = this.#assignments.get(host);
    if (!assignment) {
      const unused = { outstanding: 0, readyAt: now(), slowdownMs: 0 };
      this.#assignments.set(host, assignment = { host, probe: new LatencyProbe(), turns: new TurnQueue(), ...unused });
    }
    return assignment;
  }

  assignmentOf(origin: string): HostAssignment {
    return this.assignment(hostOf(`${origin}/`));
  }

  /** Counts one more leased URL. The agent must be the holder, unless nothing is outstanding. */
  acquire(host: string, agent: AgentLink): void {
    const assignment = this.assignment(host);
    assignment.holder = agent;
    assignment.outstanding++;
    agent.busyHosts.add(host);
  }

  release(host: string): void {
    const assignment = this.assignment(host);
    if (--assignment.outstanding === 0) assignment.holder!.busyHosts.delete(host);
  }

  /** Lets no request to a host start for this long. */
  delay(host: string, ms: number): void {
    const assignment = this.assignment(host);
    assignment.readyAt = Math.max(assignment.readyAt, now() + Math.min(ms, MAX_DELAY_MS));
  }

  update({ host, waitMs, slowdownMs, paceMs }: HostReport): void {
    this.delay(host, waitMs);
    Object.assign(this.assignment(host), { slowdownMs, paceMs });
  }

  /** Forgets, now and then, the hosts that have long been idle. */
  evictIdle(): void {
    const longAgo = now() - EVICT_AFTER_MS;
    if (this.#evictedAt > longAgo) return;
    this.#evictedAt = now();
    for (const { host, outstanding, readyAt } of this.#assignments.values()) {
      if (!outstanding && readyAt < longAgo) this.#assignments.delete(host);
    }
  }
}
