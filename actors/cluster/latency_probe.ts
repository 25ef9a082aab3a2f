import { now } from "../../core/util/clock.ts";
import type { HostReport } from "../messages.ts";
import type { AgentLink } from "./agent_link.ts";

/** A host is surveyed after this many requests, since a small site is not worth it, and then ever more rarely. */
const FIRST_GAP = 12;
const GAP_GROWTH = 8;
const LONGEST_GAP = 2000;
const LONGEST_GAP_MS = 10 * 60_000;
/** A slower holder or a new agent brings the next survey forward, but to no less than this many requests. */
const SHORTEST_GAP = 32;
/** Where politeness sets the pace, nearness gains nothing and each probe costs a page. */
const SLOWEST_PACE_MS = 2000;
const RIVALS_PER_PROBE = 3;

/** A host moves only for a clear gain, so that noise does not send it back and forth. */
export function isClearlyNearer(ms: number, thanMs: number): boolean {
  return ms < 0.7 * thanMs - 2;
}

/**
 * Finds the agent that is nearest to one host. Only a host's holder may ask it anything, so each agent holds the host
 * in turn, for one URL and a probe. That way measuring breaks no delay and no limit.
 */
export class LatencyProbe {
  readonly #measures = new Map<string, { ms: number; at: number }>();
  /** The agents that are still to probe, and those that have. The first of all was the holder. */
  #route: AgentLink[] = [];
  #visited: AgentLink[] = [];
  #gap = FIRST_GAP;
  #since = { requests: 0, at: now() };
  /** How quickly the holder got its pages just after the last survey, and how many reports in a row were far slower. */
  #usualMs = Infinity;
  #slowReports = 0;

  /** Whether the host's first survey is still to come. */
  get isPending(): boolean {
    return this.#gap === FIRST_GAP;
  }

  /** The agent whose turn it is to probe. Those that are gone lose theirs. */
  prober(agents: AgentLink[]): AgentLink | undefined {
    if (this.#route.length) this.#route = this.#route.filter((agent) => agents.includes(agent));
    return this.#route[0];
  }

  /** The time to first byte from an agent's place, if it has been measured. */
  distanceOf(agent: AgentLink): number | undefined {
    return this.#measures.get(agent.place)?.ms;
  }

  /** Takes in a holder's report. When a survey ends, returns the agents that took part, the first holder first. */
  observe(agent: AgentLink, report: HostReport, agents: AgentLink[]): AgentLink[] | undefined {
    if (!this.prober(agents)) return void this.#watch(agent, report, agents);
    if (agent !== this.#route[0] || report.probeMs === undefined) return undefined;
    this.#measures.set(agent.place, { ms: Math.min(report.probeMs, report.firstByteMs ?? Infinity), at: now() });
    this.#visited.push(this.#route.shift()!);
    return this.#route.length ? undefined : this.#visited;
  }

  #watch(holder: AgentLink, { requests, firstByteMs, paceMs }: HostReport, agents: AgentLink[]): void {
    const since = this.#since.requests += requests;
    if (firstByteMs !== undefined) {
      this.#slowReports = firstByteMs > 2 * this.#usualMs + 20 ? this.#slowReports + 1 : 0;
      if (since < SHORTEST_GAP) this.#usualMs = Math.min(this.#usualMs, firstByteMs);
    }
    const rivals = [...new Map(agents.map((agent) => [agent.place, agent])).values()].filter((a) =>
      a.place !== holder.place
    );
    const hasChanged = this.#slowReports >= 3 || now() - this.#since.at > LONGEST_GAP_MS ||
      rivals.some((rival) => !this.#measures.has(rival.place));
    if (
      !rivals.length || paceMs > SLOWEST_PACE_MS || since < Math.min(this.#gap, hasChanged ? SHORTEST_GAP : Infinity)
    ) return;

    const age = (agent: AgentLink): number => this.#measures.get(agent.place)?.at ?? 0;
    this.#route = [holder, ...rivals.sort((a, b) => age(a) - age(b)).slice(0, RIVALS_PER_PROBE)];
    this.#visited = [];
    this.#gap = Math.min(this.#gap * GAP_GROWTH, LONGEST_GAP);
    this.#since = { requests: 0, at: now() };
    this.#usualMs = Infinity;
    this.#slowReports = 0;
  }
}
