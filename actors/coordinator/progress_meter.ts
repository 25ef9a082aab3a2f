import { now } from "../../core/clock.ts";
import type { Store } from "../../core/store/store.ts";
import type { AgentLink } from "../hub/agent_link.ts";

const SAMPLE_MS = 1000;
const SAMPLES = 6;
const HOSTS_SHOWN = 20;

/** Measures a run's speed and what each agent does, and leaves that in the store for `status`. */
export class ProgressMeter {
  readonly #samples: { at: number; pages: number }[] = [];
  readonly #requests = new Map<AgentLink, number>();

  constructor(private readonly store: Store) {
    this.#sample();
  }

  count(agent: AgentLink, requests: number): void {
    this.#requests.set(agent, (this.#requests.get(agent) ?? 0) + requests);
  }

  /** Returns whether another second has passed. */
  tick(agents: AgentLink[]): boolean {
    if (now() - this.#samples.at(-1)!.at < SAMPLE_MS) return false;
    this.save(agents);
    return true;
  }

  save(agents: AgentLink[]): void {
    this.#sample();
    const first = this.#samples[0], last = this.#samples.at(-1)!;
    this.store.settings.set("progress", {
      pagesPerSecond: 1000 * (last.pages - first.pages) / Math.max(last.at - first.at, 1),
      agents: agents.map((agent) => ({
        name: agent.name,
        alive: agent.isAlive,
        hosts: agent.busyHosts.values().take(HOSTS_SHOWN).toArray(),
        requests: this.#requests.get(agent) ?? 0,
      })),
    });
  }

  #sample(): void {
    if (this.#samples.push({ at: now(), pages: this.store.tally.get("pages") }) > SAMPLES) this.#samples.shift();
  }
}
