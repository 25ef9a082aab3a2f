import { now } from "../../../core/util/clock.ts";
import type { CrawlUrl } from "../../../core/frontier/crawl_url.ts";
import { hostOf } from "../../../core/url/normalize.ts";
import type { AgentLink } from "../../cluster/agent_link.ts";
import type { HostRegistry } from "../../cluster/host_registry.ts";
import type { HostReport, Shipment } from "../../messages.ts";
import { validateResult, type ValidOutcome } from "./validate.ts";
import type { ResultRecorder } from "./recorder.ts";
import type { LeaseTable } from "../scheduling/leases.ts";
import type { Ledger } from "../ledger.ts";
import type { Placement } from "../scheduling/placement.ts";
import type { ProgressMeter } from "./progress.ts";

interface Parts {
  leases: LeaseTable;
  registry: HostRegistry;
  placement: Placement;
  recorder: ResultRecorder;
  meter: ProgressMeter;
}

/** Checks each shipment against the leases that were given, and passes on only what they cover. */
export class ResultReceiver {
  constructor(private readonly ledger: Ledger, private readonly parts: Parts) {}

  /** Returns the leases that the agent takes for open, but that have ended. */
  take({ results, hosts, open }: Shipment, agent: AgentLink, bytes: number): number[] {
    const { leases, recorder, meter } = this.parts;
    const covered = new Set<string>();
    meter.trafficOf(agent).shippedBytes += bytes;
    this.ledger.store.counters.add("bytes:shipped", bytes);
    for (const result of results) {
      const lease = leases.find(result.lease, agent);
      const entry = lease?.entries.get(result.task);
      if (!lease || !entry) continue;
      leases.remove(lease, entry);
      covered.add(hostOf(entry.url));
      const outcome = validateResult(entry, result.outcome, this.ledger.plan, agent.profile.kind !== "local");
      recorder.take(entry, this.#withSecondOpinion(entry, outcome, agent));
    }
    for (const report of hosts) if (covered.has(report.host)) this.#takeReport(report, agent);
    return open.filter((id) => {
      const lease = leases.find(id, agent);
      if (lease) lease.deadline = now() + agent.leaseMs;
      return !lease;
    });
  }

  /** Where the crawl may reach a private address but this agent may not, another agent may. */
  #withSecondOpinion({ url }: CrawlUrl, outcome: ValidOutcome, agent: AgentLink): ValidOutcome {
    if (outcome.type !== "failure" || outcome.reason !== "private-address" || agent.profile.allowPrivate) {
      return outcome;
    }
    const { registry, placement } = this.parts;
    const assignment = registry.assignment(hostOf(url));
    if (!this.ledger.mayBePrivate(assignment.host)) return outcome;
    assignment.isPrivate = placement.candidatesFor({ ...assignment, isPrivate: true }).length > 0;
    if (assignment.isPrivate && !outcome.requested) return { type: "deferred" };
    const detail = `the agent ${agent.profile.name} runs without --allow-private`;
    this.ledger.notices.say(
      "private",
      `warning: ${assignment.host} is private, and ${detail}. The next run tries its pages again.`,
    );
    return { ...outcome, detail };
  }

  #takeReport(report: HostReport, agent: AgentLink): void {
    const { store } = this.ledger;
    const { registry, placement, meter } = this.parts;
    const { host, requests, memory } = report;
    registry.report(report);
    placement.review(report, agent);
    meter.sawHost(agent, host);
    meter.trafficOf(agent).requests += requests;
    meter.trafficOf(agent).fetchedBytes += report.decodedBytes;
    store.hosts.record(host, requests, registry.assignment(host).readyAt, memory);
    store.counters.add("bytes:downloaded", report.downloadedBytes);
    store.counters.add("bytes:decoded", report.decodedBytes);
  }
}
