import type { Plan } from "../../../core/config/plan.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { Counters } from "../../../core/store/counters.ts";
import type { Ending } from "../../../core/store/status.ts";
import { hostOf } from "../../../core/url/normalize.ts";
import type { Channel } from "../../cluster/cluster.ts";
import type { RetryPolicy } from "../results/retries.ts";
import type { LeaseTable } from "./leases.ts";
import type { BlockedHosts, Outages } from "./outages.ts";
import type { Placement } from "./placement.ts";
import type { Scheduler } from "./scheduler.ts";

interface Dependencies {
  counters: Counters;
  plan: Pick<Plan, "workers" | "maxPages" | "submitForms">;
  frontier: ReadonlyFrontier;
  leases: LeaseTable;
  scheduler: Scheduler;
  retryPolicy: RetryPolicy;
  outages: Outages;
  blockedHosts: BlockedHosts;
  placement: Placement;
  channels: Channel[];
}

/** The state of a crawl that has nothing that it can fetch. */
export interface Stall {
  /** The origins that still have URLs to fetch. */
  blocked: string[];
  /** Those of them that no agent may fetch. */
  withoutAgent: string[];
}

const OUTAGE_TIMEOUT_MS = 18_000;
const AGENT_TIMEOUT_MS = 30_000;
const OBSTACLES_SHOWN = 5;

/** Says whether a crawl is over, and why. It changes nothing. */
export class StopCondition {
  constructor(private readonly deps: Dependencies) {}

  /** Returns nothing while any URL is being fetched, or can be soon. */
  stall(): Stall | undefined {
    const { frontier, leases, scheduler, retryPolicy, outages, blockedHosts } = this.deps;
    if (retryPolicy.waiting.length) return undefined;
    const blocked = new Set<string>();
    for (const { origin } of leases.all.flatMap((lease) => lease.entries.values())) {
      if (!outages.of(origin)) return undefined;
      blocked.add(origin);
    }
    for (const head of scheduler.openQueues.flatMap((queue) => frontier.heads.of(queue))) {
      if (blocked.has(head.origin) || !frontier.best(head, 1).length) continue;
      if (!blockedHosts.has(head.origin)) return undefined;
      blocked.add(head.origin);
    }
    return { blocked: [...blocked], withoutAgent: [...blocked].filter((origin) => blockedHosts.lacksAgent(origin)) };
  }

  /** How a stalled crawl ends, or nothing if it should wait longer. */
  ending({ blocked, withoutAgent }: Stall, areJobsDone: boolean): Ending | undefined {
    if (withoutAgent.length) return this.#endingWithoutAgent(withoutAgent);
    if (!areJobsDone) return undefined;
    if (blocked.length) return this.#endingWhenBlocked(blocked);
    return this.#usualEnding;
  }

  /** How a run ends that only stored seeds or options. What cut the last run short still stands, but for new seeds. */
  endingAfterEdit(last: Ending | null | undefined, hasNewSeeds: boolean): Ending {
    if (!last) return { reason: "stopped", obstacles: [] };
    // Only a run can tell whether the forms have more to give.
    if (last.reason === "budget" && this.deps.plan.submitForms) return last;
    const wasComplete = last.reason === "budget" || last.reason === "exhausted";
    return wasComplete || (hasNewSeeds && this.deps.counters.queuedPages > 0) ? this.#usualEnding : last;
  }

  get #usualEnding(): Ending {
    const { counters, plan } = this.deps;
    // A form's next query is not queued until there is budget for it.
    const mayAskMore = plan.submitForms && counters.sum("spent") >= plan.maxPages;
    const hasMore = counters.queuedPages > 0 || counters.get("page:leased") > 0 || mayAskMore;
    return { reason: hasMore ? "budget" : "exhausted", obstacles: [] };
  }

  #endingWithoutAgent(origins: string[]): Ending | undefined {
    const { channels: [_local, ...remote], placement, plan, outages } = this.deps;
    const isPermanent = plan.workers === 0 && remote.every(({ problem }) => problem?.permanent);
    if (!isPermanent && outages.stalledMs < AGENT_TIMEOUT_MS) return undefined;
    const pins = new Set(origins.flatMap((origin) => placement.pinOf(hostOf(`${origin}/`)) ?? []));
    const silent = remote.filter(({ agents }) => !agents.values().some((agent) => agent.isAlive));
    return {
      reason: "no-agent",
      obstacles: [
        ...silent.map(({ name, problem }) => `${name}: ${problem?.detail ?? "no agent answers"}`),
        ...[...pins].map((label) => `hosts are pinned to "${label}", and no agent within reach has that label`),
        ...origins.filter((origin) => placement.needsBrowser(hostOf(`${origin}/`))).slice(0, OBSTACLES_SHOWN)
          .map((origin) => `${origin} needs rendering, and no agent that may fetch it has a browser`),
      ],
    };
  }

  #endingWhenBlocked(origins: string[]): Ending | undefined {
    const { outages, blockedHosts } = this.deps;
    const failing = origins.flatMap((origin) => outages.of(origin) ?? []);
    // An unknown name or a bad certificate will not be mended within seconds.
    const mayRecover = failing.some(({ reason, failures }) => failures < 2 || (reason !== "dns" && reason !== "tls"));
    if (mayRecover && outages.stalledMs < OUTAGE_TIMEOUT_MS) return undefined;
    const obstacles = origins.slice(0, OBSTACLES_SHOWN).map((origin) => blockedHosts.describe(origin));
    if (origins.length > OBSTACLES_SHOWN) obstacles.push(`and ${origins.length - OBSTACLES_SHOWN} more`);
    return { reason: failing.length ? "unreachable" : "paused", obstacles };
  }
}
