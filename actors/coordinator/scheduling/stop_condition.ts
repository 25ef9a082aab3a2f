import { now } from "../../../core/util/clock.ts";
import { countQueued, type Ending } from "../../../core/store/status.ts";
import { hostOf } from "../../../core/url/normalize.ts";
import type { Channel } from "../../cluster/cluster.ts";
import type { Job } from "../jobs/job.ts";
import type { Scheduler } from "./scheduler.ts";
import type { LeaseTable } from "./leases.ts";
import type { Ledger } from "../ledger.ts";
import type { BlockedHosts } from "./blocked_hosts.ts";
import type { Placement } from "./placement.ts";
import type { RetryPolicy } from "../results/retries.ts";

const OUTAGE_PATIENCE_MS = 18_000;
const AGENT_PATIENCE_MS = 30_000;
const MOST_OBSTACLES = 5;

interface Parts {
  leases: LeaseTable;
  obstacles: BlockedHosts;
  placement: Placement;
  channels: Channel[];
  scheduler: Scheduler;
  retryPolicy: RetryPolicy;
  jobs: Job[];
}

/** Decides when a crawl is over, and why. */
export class StopCondition {
  #blockedSince: number | undefined;
  readonly #told = new Map<Channel, string | undefined>();

  constructor(private readonly ledger: Ledger, private readonly parts: Parts) {}

  /** Lets the chores do their work, and gives the ending if neither they nor the frontier have any left. */
  check(): Ending | undefined {
    const { jobs, retryPolicy } = this.parts;
    this.#tellOfTroubles();
    const blocked = retryPolicy.areCooling ? undefined : this.#blockedOrigins();
    this.#blockedSince = blocked ? this.#blockedSince ?? now() : undefined;
    this.ledger.outages.hurried = blocked !== undefined;
    const agentless = blocked?.filter((origin) => this.parts.obstacles.lacksAgent(origin)) ?? [];
    const isIdle = blocked !== undefined && !agentless.length;
    const isDone = jobs.reduce((idleSoFar, job) => job.step(idleSoFar) && idleSoFar, isIdle);
    if (agentless.length) return this.#giveUpOnAgents(agentless);
    if (!isDone) return undefined;
    if (blocked!.length) return this.#giveUpOn(blocked!);
    return { reason: countQueued(this.ledger.store.counters) ? "budget" : "exhausted", obstacles: [] };
  }

  /** The origins with work left, if none of them can be worked on. */
  #blockedOrigins(): string[] | undefined {
    const { frontier, outages } = this.ledger;
    const { leases, scheduler } = this.parts;
    const blocked = new Set<string>();
    for (const { origin } of leases.all.flatMap((lease) => lease.entries.values())) {
      if (!outages.of(origin)) return undefined;
      blocked.add(origin);
    }
    frontier.flush();
    for (const head of scheduler.openQueues.flatMap((queue) => frontier.heads.of(queue))) {
      if (blocked.has(head.origin)) continue;
      if (!frontier.best(head, 1).length) frontier.heads.remove(head);
      else if (this.parts.obstacles.block(head.origin)) blocked.add(head.origin);
      else return undefined;
    }
    return [...blocked];
  }

  #giveUpOnAgents(origins: string[]): Ending | undefined {
    const { channels: [_local, ...remote], placement } = this.parts;
    const isHopeless = this.ledger.plan.workers === 0 && remote.every(({ problem }) => problem?.lasting);
    if (!isHopeless && now() - this.#blockedSince! < AGENT_PATIENCE_MS) return undefined;
    const labels = new Set(origins.flatMap((origin) => placement.labelOf(hostOf(`${origin}/`)) ?? []));
    const silent = remote.filter(({ agents }) => !agents.values().some((agent) => agent.isAlive));
    return {
      reason: "no-agent",
      obstacles: [
        ...silent.map(({ name, problem }) => `${name}: ${problem?.detail ?? "no agent answers"}`),
        ...[...labels].map((label) => `hosts are pinned to "${label}", and no agent within reach has that label`),
      ],
    };
  }

  #tellOfTroubles(): void {
    for (const channel of this.parts.channels) {
      const detail = channel.problem?.detail;
      if (detail && !this.#told.get(channel)) {
        this.ledger.notices.say(channel.name, `warning: ${channel.name}: ${detail}.`);
      }
      this.#told.set(channel, detail);
    }
  }

  #giveUpOn(origins: string[]): Ending | undefined {
    const { outages } = this.ledger;
    const failing = origins.flatMap((origin) => outages.of(origin) ?? []);
    // A name that is unknown, or a certificate that is bad, will be so in twenty seconds too.
    const mayMend = failing.some(({ reason, failures }) => failures < 2 || (reason !== "dns" && reason !== "tls"));
    if (mayMend && now() - this.#blockedSince! < OUTAGE_PATIENCE_MS) return undefined;
    const obstacles = origins.slice(0, MOST_OBSTACLES).map((origin) => this.parts.obstacles.describe(origin));
    if (origins.length > MOST_OBSTACLES) obstacles.push(`and ${origins.length - MOST_OBSTACLES} more`);
    return { reason: failing.length ? "unreachable" : "paused", obstacles };
  }
}
