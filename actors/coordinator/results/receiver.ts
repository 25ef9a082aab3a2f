import type { Plan } from "../../../core/config/plan.ts";
import { usageRulesIn } from "../../../core/politeness/robots.ts";
import type { Store } from "../../../core/store/store.ts";
import { hostOf } from "../../../core/url/normalize.ts";
import { now, wallClock } from "../../../core/util/clock.ts";
import type { AgentLink } from "../../cluster/agent_link.ts";
import type { HostRegistry } from "../../cluster/host_registry.ts";
import type { HostReport, OutcomeOf, Shipment } from "../../messages.ts";
import type { Notices } from "../notices.ts";
import type { LossGuard } from "../recrawl/guard.ts";
import type { LeaseTable } from "../scheduling/leases.ts";
import type { Placement } from "../scheduling/placement.ts";
import type { ProgressMeter } from "./progress.ts";
import type { SessionWatch } from "./sessions.ts";
import type { SubstituteFilter } from "./substitutes.ts";
import { validateResult, type ValidOutcome } from "./validate.ts";

interface Dependencies {
  store: Pick<Store, "counters" | "hosts" | "rights">;
  plan: Pick<Plan, "topics" | "maxBytes" | "documents">;
  leases: LeaseTable;
  hosts: HostRegistry;
  placement: Placement;
  substitutes: SubstituteFilter;
  sessions: SessionWatch;
  guard: LossGuard;
  meter: ProgressMeter;
  notices: Notices;
  mayBePrivate(host: string): boolean;
}

/** Checks an agent's results against its open leases, and passes on only those that a lease covers. */
export class ResultReceiver {
  constructor(private readonly deps: Dependencies) {}

  /** Applies a batch of results and renews the agent's leases. Returns those that it named but that have ended. */
  receive({ results, hosts, open }: Shipment, agent: AgentLink, bytes: number): number[] {
    const { store, plan, leases, placement, substitutes, sessions, guard, meter } = this.deps;
    const leasedHosts = new Set<string>();
    meter.recordShipment(agent, bytes);
    store.counters.add("bytes:shipped", bytes);
    for (const result of results) {
      const entry = leases.complete(result.lease, result.task, agent);
      if (!entry) continue;
      const host = hostOf(entry.url);
      const outcome = validateResult(entry, result.outcome, plan, agent.profile.kind !== "local");
      const isPrivate = outcome.type === "failure" && outcome.reason === "private-address";
      leasedHosts.add(host);
      if (outcome.type === "deferred" && outcome.needsBrowser) placement.requireBrowser(host);
      const judged = isPrivate ? this.#onPrivateAddress(host, outcome, agent) : substitutes.apply(entry, outcome);
      sessions.observe(entry, judged);
      guard.record(entry, judged);
    }
    for (const report of hosts) if (leasedHosts.has(report.host)) this.#recordHost(report, agent);
    return leases.renew(open, agent);
  }

  /** If the crawl may reach a private host but this agent may not, the URL goes to an agent that may. */
  #onPrivateAddress(host: string, failure: OutcomeOf<"failure">, agent: AgentLink): ValidOutcome {
    const { hosts, placement, notices, mayBePrivate } = this.deps;
    if (agent.profile.allowPrivate || !mayBePrivate(host)) return failure;
    const assignment = hosts.assignment(host);
    assignment.isPrivate = placement.candidatesFor({ ...assignment, isPrivate: true }).length > 0;
    if (assignment.isPrivate && !failure.requested) return { type: "deferred" };
    const detail = `the agent ${agent.profile.name} runs without --allow-private`;
    notices.say("private", `warning: ${host} is private, and ${detail}. The next run tries its pages again.`);
    return { ...failure, detail };
  }

  #recordHost(report: HostReport, agent: AgentLink): void {
    const { store, hosts, placement, meter } = this.deps;
    const { host, requests, memory } = report;
    hosts.update(report);
    placement.recordLatency(report, agent);
    meter.recordHost(agent, report);
    const { pausedUntil, pauseCause = null, delay } = hosts.assignment(host);
    const toWallClock = wallClock() - now();
    const askedAt = delay ? delay.since + toWallClock : 0;
    store.hosts.record(host, requests, { pausedUntil: pausedUntil + toWallClock, pauseCause, askedAt }, memory);
    for (const { origin, text, exists } of memory?.robots ?? []) {
      // An agent speaks only for the host that it was leased.
      const isOwn = origin === `https://${host}` || origin === `http://${host}`;
      if (exists && isOwn) store.rights.setUsage(origin, usageRulesIn(text));
    }
    store.counters.add("bytes:downloaded", report.downloadedBytes);
    store.counters.add("bytes:decoded", report.decodedBytes);
  }
}
