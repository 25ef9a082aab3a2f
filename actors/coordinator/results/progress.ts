import type { AgentStatus, Migration, Wait } from "../../../core/store/status.ts";
import type { Store } from "../../../core/store/store.ts";
import { now } from "../../../core/util/clock.ts";
import type { AgentLink } from "../../cluster/agent_link.ts";
import type { HostReport } from "../../messages.ts";

interface AgentTraffic extends Pick<AgentStatus, "requests" | "fetchedBytes" | "shippedBytes"> {
  /** The hosts that this agent was the last to report on, the newest last. */
  hosts: Set<string>;
}

const SAMPLE_MS = 1000;
const SAMPLES = 6;
const HOSTS_SHOWN = 20;
const MIGRATIONS_SHOWN = 20;

/** Measures a run's speed and each agent's traffic, and stores them for `status`. */
export class ProgressMeter {
  readonly #samples: { at: number; pages: number }[] = [];
  readonly #traffic = new Map<AgentLink, AgentTraffic>();
  #migrations: Migration[];

  constructor(private readonly store: Pick<Store, "settings" | "counters">) {
    this.#migrations = store.settings.get("progress")?.recentMigrations ?? [];
    this.#sample();
  }

  /** Whether a second has passed since the last `save`. */
  get isDue(): boolean {
    return now() - this.#samples.at(-1)!.at >= SAMPLE_MS;
  }

  recordShipment(agent: AgentLink, bytes: number): void {
    this.#trafficOf(agent).shippedBytes += bytes;
  }

  recordHost(agent: AgentLink, { host, requests, decodedBytes }: HostReport): void {
    for (const { hosts } of this.#traffic.values()) hosts.delete(host);
    const traffic = this.#trafficOf(agent);
    traffic.requests += requests;
    traffic.fetchedBytes += decodedBytes;
    if (traffic.hosts.add(host).size > HOSTS_SHOWN) traffic.hosts.delete(traffic.hosts.values().next().value!);
  }

  recordMigration(migration: Omit<Migration, "at">): void {
    this.#migrations = [...this.#migrations, { ...migration, at: new Date().toISOString() }].slice(-MIGRATIONS_SHOWN);
    this.store.counters.add("migrations");
  }

  save(agents: AgentLink[], waits: Wait[] = []): void {
    this.#sample();
    const first = this.#samples[0];
    const last = this.#samples.at(-1)!;
    this.store.settings.set("progress", {
      pagesPerSecond: 1000 * (last.pages - first.pages) / Math.max(last.at - first.at, 1),
      agents: agents.map((agent) => {
        const { name, kind, labels } = agent.profile;
        const { hosts, ...traffic } = this.#trafficOf(agent);
        return { name, kind, labels, alive: agent.isAlive, hosts: [...hosts], ...traffic };
      }),
      recentMigrations: this.#migrations,
      waits,
    });
  }

  #trafficOf(agent: AgentLink): AgentTraffic {
    let traffic = this.#traffic.get(agent);
    if (!traffic) {
      this.#traffic.set(agent, traffic = { hosts: new Set(), requests: 0, fetchedBytes: 0, shippedBytes: 0 });
    }
    return traffic;
  }

  #sample(): void {
    if (this.#samples.push({ at: now(), pages: this.store.counters.get("pages") }) > SAMPLES) this.#samples.shift();
  }
}
