import { now } from "../../core/util/clock.ts";
import type { HostReport } from "../messages.ts";
import type { AgentLink } from "./agent_link.ts";

/** A host is first probed after this many requests, since a small site is not worth it, and then ever more rarely. */
const FIRST_GAP = 12;
const GAP_GROWTH = 8;
const MAX_GAP = 2000;
const MAX_GAP_MS = 10 * 60_000;
/** A slower holder or a new agent brings the next probe forward, but to no less than this many requests. */
const MIN_GAP = 32;
/** Where politeness sets the pace, a nearer agent gains nothing. */
const SLOWEST_PACE_MS = 2000;
const OTHERS_PER_PROBE = 3;

/** A host moves only for a clear gain, so that noise does not send it back and forth. */
export function isClearlyNearer(ms: number, thanMs: number): boolean {
  return ms < 0.7 * thanMs - 2;
}

/**
 * Measures each agent's latency to one host. Only a host's holder may send it requests, so each agent holds the host
 * in turn, for one URL and one measurement. That way measuring breaks no delay and no limit.
 */
export class LatencyProbe {
  /** By the agent's place. */
  readonly #latencies = new Map<string, { ms: number; at: number }>();
  /** The agents of the current probe that are still to measure, and those that have. */
  #remaining: AgentLink[] = [];
  #measured: AgentLink[] = [];
  #gap = FIRST_GAP;
  #sinceLast = { requests: 0, at: now() };
  /** The holder's latency just after the last probe, and how many reports in a row were far above it. */
  #usualMs = Infinity;
  #slowReports = 0;

  /** Whether the host's first probe is still to come. */
  get isPending(): boolean {
    return this.#gap === FIRST_GAP;
  }

  /** The one of `agents` that is to measure next, if a probe is under way. */
  prober(agents: AgentLink[]): AgentLink | undefined {
    return this.#remaining.find((agent) => agents.includes(agent));
  }

  /** The time to first byte from an agent's place, if it has been measured. */
  latencyOf(agent: AgentLink): number | undefined {
    return this.#latencies.get(agent.place)?.ms;
  }

  /** Records a holder's report, which may start a probe. When a probe ends, returns the agents that took part. */
  observe(agent: AgentLink, report: HostReport, agents: AgentLink[]): AgentLink[] | undefined {
    const prober = this.prober(agents);
    if (!prober) return void this.#startIfDue(agent, report, agents);
    if (agent !== prober || report.probeMs === undefined) return undefined;
    this.#latencies.set(agent.place, { ms: Math.min(report.probeMs, report.firstByteMs ?? Infinity), at: now() });
    this.#measured.push(agent);
    this.#remaining = this.#remaining.filter((other) => other !== agent && other.isAlive);
    return this.#remaining.length ? undefined : this.#measured;
  }

  #startIfDue(holder: AgentLink, { requests, firstByteMs, paceMs }: HostReport, agents: AgentLink[]): void {
    const since = this.#sinceLast.requests += requests;
    if (firstByteMs !== undefined) {
      this.#slowReports = firstByteMs > 2 * this.#usualMs + 20 ? this.#slowReports + 1 : 0;
      if (since < MIN_GAP) this.#usualMs = Math.min(this.#usualMs, firstByteMs);
    }
    const onePerPlace = new Map(agents.map((agent) => [agent.place, agent]));
    const others = [...onePerPlace.values()].filter(({ place }) => place !== holder.place);
    const hasChanged = this.#slowReports >= 3 || now() - this.#sinceLast.at > MAX_GAP_MS ||
      others.some(({ place }) => !this.#latencies.has(place));
    const gap = hasChanged ? Math.min(this.#gap, MIN_GAP) : this.#gap;
    if (!others.length || paceMs > SLOWEST_PACE_MS || since < gap) return;

    const measuredAt = ({ place }: AgentLink): number => this.#latencies.get(place)?.at ?? 0;
    this.#remaining = [holder, ...others.sort((a, b) => measuredAt(a) - measuredAt(b)).slice(0, OTHERS_PER_PROBE)];
    this.#measured = [];
    this.#gap = Math.min(this.#gap * GAP_GROWTH, MAX_GAP);
    this.#sinceLast = { requests: 0, at: now() };
    this.#usualMs = Infinity;
    this.#slowReports = 0;
  }
}
