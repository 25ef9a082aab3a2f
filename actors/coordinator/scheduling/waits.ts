import type { Plan } from "../../../core/config/plan.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { PauseCause } from "../../../core/politeness/pauses.ts";
import type { Wait } from "../../../core/store/status.ts";
import { hostOf } from "../../../core/url/normalize.ts";
import { now } from "../../../core/util/clock.ts";
import type { HostAssignment, HostRegistry } from "../../cluster/host_registry.ts";
import type { RetryPolicy } from "../results/retries.ts";
import type { LeaseTable } from "./leases.ts";
import type { Outages } from "./outages.ts";
import type { Placement } from "./placement.ts";
import type { Scheduler } from "./scheduler.ts";

interface Dependencies {
  crawl: string;
  plan: Pick<Plan, "delay">;
  frontier: ReadonlyFrontier;
  leases: LeaseTable;
  hosts: HostRegistry;
  scheduler: Scheduler;
  retryPolicy: RetryPolicy;
  outages: Outages;
  placement: Placement;
}

/** `until` is on the monotonic clock, and is missing if the end is not known. */
type Cause = Pick<Wait, "cause" | "detail"> & { until?: number };

const MAX_SHOWN = 20;
/** Bounds the cost in a crawl of very many hosts. */
const MAX_EXAMINED = 500;
/** A shorter gap between two requests is the crawl's pace, and no wait. */
const LEAST_GAP_MS = 1000;
const SILENCE_MS = 5000;

const PAUSES: Record<PauseCause, string> = {
  "crawl-delay": "its robots.txt asks for a Crawl-delay",
  "retry-after": "it has asked for a pause, with Retry-After",
  "back-off": "it seems overloaded, so it is asked less often",
};

/** Says which hosts the crawl waits for, and why. It reads the scheduler's state, which records nothing for it. */
export class Waits {
  constructor(private readonly deps: Dependencies) {}

  /** One wait for each host, the longest first. */
  list(): Wait[] {
    const { frontier, leases, scheduler, retryPolicy } = this.deps;
    const causes = new Map<string, Cause>();
    const examine = (origin: string, otherwise?: Cause, hasUrls = (): boolean => true): void => {
      const host = hostOf(`${origin}/`);
      const cause = causes.has(host) ? undefined : this.#causeOn(origin) ?? otherwise;
      if (cause && causes.size < MAX_SHOWN && hasUrls()) causes.set(host, cause);
    };
    for (const { entry, until, detail } of retryPolicy.waiting.slice(0, MAX_EXAMINED)) {
      examine(entry.origin, { cause: "retry", detail: `a request failed (${detail}), and is tried again`, until });
    }
    for (const { entries, grantedAt } of leases.all.take(MAX_EXAMINED)) {
      for (const origin of new Set(entries.values().map(({ origin }) => origin))) {
        examine(origin, this.#silenceOf(origin, grantedAt));
      }
    }
    const heads = scheduler.openQueues.values().flatMap((queue) => frontier.heads.of(queue));
    for (const head of heads.take(MAX_EXAMINED)) {
      examine(head.origin, this.#turnOn(head.origin), () => frontier.best(head, 1).length > 0);
    }
    return [...causes].map(([host, { until, ...cause }]) => {
      return { host, ...cause, secondsLeft: until === undefined ? null : Math.max(0, secondsIn(until - now())) };
    }).sort((a, b) => (b.secondsLeft ?? 0) - (a.secondsLeft ?? 0));
  }

  #causeOn(origin: string): Cause | undefined {
    const { hosts, outages, placement } = this.deps;
    const assignment = hosts.assignmentOf(origin);
    if (!placement.candidatesFor(assignment).length) {
      return { cause: "no-agent", detail: "no agent that may fetch it is within reach" };
    }
    const pause = this.#pauseOf(assignment);
    const outage = outages.of(origin);
    if (!outage) return pause;
    const detail = `its robots.txt cannot be read (${outage.detail})`;
    const until = outages.nextTryAt(origin);
    const isHeldLonger = pause?.until !== undefined && pause.until > until && pause.cause !== "back-off";
    return {
      cause: "down",
      detail: isHeldLonger ? `${detail}, and ${pause.detail}` : detail,
      until: Math.max(until, pause?.until ?? 0),
    };
  }

  /** Whichever ends later: the site's pause, or a crawl's own delay. */
  #pauseOf(assignment: HostAssignment): Cause | undefined {
    const { crawl, plan, hosts } = this.deps;
    const { pausedUntil, pauseCause = "retry-after", delay, reportedAt } = assignment;
    const until = hosts.readyAt(assignment, 1000 * plan.delay);
    const gapMs = Math.round(until - (delay?.since ?? reportedAt));
    // A wait that recurs after each request stays listed while that request is under way.
    if (gapMs < LEAST_GAP_MS || until < now() - LEAST_GAP_MS) return undefined;
    if (!delay || pausedUntil >= until) return { cause: pauseCause, detail: PAUSES[pauseCause], until };
    const gap = `${Math.round(gapMs / 100) / 10} s between requests`;
    return delay.crawl === crawl || hosts.hasEnded(delay.crawl)
      ? { cause: "delay", detail: `the crawl's own delay is ${gap}`, until }
      : { cause: "other-crawl", detail: `another crawl of it has a delay of ${gap}`, until };
  }

  #silenceOf(origin: string, leasedAt: number): Cause | undefined {
    const silentMs = now() - Math.max(leasedAt, this.deps.hosts.assignmentOf(origin).reportedAt);
    if (silentMs >= SILENCE_MS) return { cause: "slow", detail: `no page has come for ${secondsIn(silentMs)} s` };
  }

  #turnOn(origin: string): Cause | undefined {
    const { hosts, leases, placement } = this.deps;
    const assignment = hosts.assignmentOf(origin);
    const { host, outstanding, holder } = assignment;
    const isTaken = outstanding > 0 && !leases.outstandingOn(host) && holder !== placement.agentFor(assignment);
    if (isTaken) return { cause: "other-crawl", detail: "another crawl has its turn, on another agent" };
  }
}

function secondsIn(ms: number): number {
  return Math.ceil(ms / 1000);
}
