import { LRUCache } from "lru-cache";
import { endOfDelay, type OwnDelay, type PauseCause } from "../../core/politeness/pauses.ts";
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
  /** When the pause that the site is due ends, on the monotonic clock. */
  pausedUntil: number;
  pauseCause?: PauseCause;
  delay?: OwnDelay;
  reportedAt: number;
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
  readonly #endedRuns = new LRUCache<string, true>({ max: 1024 });
  #evictedAt = now();

  assignment(host: string): HostAssignment {
    let assignment = this.#assignments.get(host);
    if (!assignment) {
      const unused = { outstanding: 0, pausedUntil: now(), reportedAt: now(), slowdownMs: 0 };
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

  /** When a crawl with this delay of its own may start a request, on the monotonic clock. */
  readyAt({ pausedUntil, delay }: HostAssignment, ownDelayMs: number): number {
    if (!delay?.ms) return pausedUntil;
    return Math.max(pausedUntil, endOfDelay(delay, this.hasEnded(delay.crawl), ownDelayMs));
  }

  /** Lets no request to a host start for this long. */
  pause(host: string, ms: number, cause?: PauseCause): void {
    const assignment = this.assignment(host);
    const until = now() + Math.min(ms, MAX_DELAY_MS);
    if (ms <= 0 || until <= assignment.pausedUntil) return;
    assignment.pausedUntil = until;
    assignment.pauseCause = cause ?? assignment.pauseCause;
  }

  /** Records the delay that follows a request, unless a later request is known. */
  noteRequest(host: string, { crawl, since, ms }: OwnDelay): void {
    const assignment = this.assignment(host);
    if (since < (assignment.delay?.since ?? -Infinity)) return;
    assignment.delay = { crawl, since, ms: Math.min(ms, MAX_DELAY_MS) };
  }

  /** From now on, this run's own delay holds up no other. */
  noteEnded(crawl: string): void {
    this.#endedRuns.set(crawl, true);
  }

  hasEnded(crawl: string): boolean {
    return this.#endedRuns.has(crawl);
  }

  update({ host, waitMs, pauseCause, delay, slowdownMs, paceMs }: HostReport): void {
    this.pause(host, waitMs, pauseCause);
    if (delay) this.noteRequest(host, { ...delay, since: now() - delay.elapsedMs });
    Object.assign(this.assignment(host), { slowdownMs, paceMs, reportedAt: now() });
  }

  /** Forgets, now and then, the hosts that have long been idle. */
  evictIdle(): void {
    const longAgo = now() - EVICT_AFTER_MS;
    if (this.#evictedAt > longAgo) return;
    this.#evictedAt = now();
    for (const [host, assignment] of this.#assignments) {
      const idleSince = Math.max(assignment.reportedAt, this.readyAt(assignment, Infinity));
      if (!assignment.outstanding && idleSince < longAgo) this.#assignments.delete(host);
    }
  }
}
