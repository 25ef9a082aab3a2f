import { now } from "../../../core/util/clock.ts";
import type { AgentStatus, Migration } from "../../../core/store/status.ts";
import type { Store } from "../../../core/store/store.ts";
import type { AgentLink } from "../../cluster/agent_link.ts";

type Traffic = Pick<AgentStatus, "requests" | "fetchedBytes" | "shippedBytes">;

const SAMPLE_MS = 1000;
const SAMPLES = 6;
const HOSTS_SHOWN = 20;
const MIGRATIONS_SHOWN = 20;

/** Measures a run's speed and what each agent does, and leaves that in the store for `status`. */
export class ProgressMeter {
  readonly #samples: { at: number; pages: number }[] = [];
  readonly #traffic = new Map<AgentLink, Traffic>();
  /** The hosts that each agent was the last to report on, the newest last. */
  readonly #hosts = new Map<AgentLink, Set<string>>();
  #migrations: Migration[];

  constructor(private readonly store: Store) {
    this.#migrations = store.settings.get("progress")?.recentMigrations ?? [];
    this.#sample();
  }

  trafficOf(agent: AgentLink): Traffic {
    if (!this.#traffic.has(agent)) this.#traffic.set(agent, { requests: 0, fetchedBytes: 0, shippedBytes: 0 });
    return this.#traffic.get(agent)!;
  }

  sawHost(agent: AgentLink, host: string): void {
    for (const hosts of this.#hosts.values()) hosts.delete(host);
    const hosts = this.#hosts.get(agent) ?? new Set();
    this.#hosts.set(agent, hosts.add(host));
    if (hosts.size > HOSTS_SHOWN) hosts.delete(hosts.values().next().value!);
  }

  moved(host: string, from: AgentLink, to: AgentLink, cause: string): void {
    const migration = { host, from: from.profile.name, to: to.profile.name, cause, at: new Date().toISOString() };
    this.#migrations = [...this.#migrations, migration].slice(-MIGRATIONS_SHOWN);
    this.store.counters.add("migrations");
  }

  /** Returns whether another second has passed. */
  tick(agents: AgentLink[]): boolean {
    if (now() - this.#samples.at(-1)!.at < SAMPLE_MS) return false;
    this.save(agents);
    return true;
  }

  save(agents: AgentLink[]): void {
    this.#sample();
    const first = this.#samples[0];
    const last = this.#samples.at(-1)!;
    this.store.settings.set("progress", {
      pagesPerSecond: 1000 * (last.pages - first.pages) / Math.max(last.at - first.at, 1),
      agents: agents.map((agent) => {
        const { name, kind, labels } = agent.profile;
        const hosts = [...this.#hosts.get(agent) ?? []];
        return { name, kind, labels, alive: agent.isAlive, hosts, ...this.trafficOf(agent) };
      }),
      recentMigrations: this.#migrations,
    });
  }

  #sample(): void {
    if (this.#samples.push({ at: now(), pages: this.store.counters.get("pages") }) > SAMPLES) this.#samples.shift();
  }
}
