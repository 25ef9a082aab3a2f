import { now } from "../../core/clock.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { AgentLink } from "../hub/agent_link.ts";
import type { HostRegistry } from "../hub/host_registry.ts";
import type { HostReport, Shipment } from "../messages.ts";
import { TIMING } from "../timing.ts";
import type { Intake } from "./intake.ts";
import type { LeaseTable } from "./lease_table.ts";
import type { Ledger } from "./ledger.ts";
import type { ProgressMeter } from "./progress_meter.ts";

interface Parts {
  leases: LeaseTable;
  registry: HostRegistry;
  intake: Intake;
  meter: ProgressMeter;
}

/** Checks each shipment against the leases that were given, and passes on only what they cover. */
export class Receiving {
  constructor(private readonly ledger: Ledger, private readonly parts: Parts) {}

  /** Returns the leases that the agent takes for open, but that have ended. */
  take({ results, hosts, open }: Shipment, agent: AgentLink, bytes: number): number[] {
    const { leases, intake } = this.parts, covered = new Set<string>();
    this.ledger.store.tally.add("bytes:shipped", bytes);
    for (const result of results) {
      const lease = leases.find(result.lease, agent), entry = lease?.entries.get(result.task);
      if (!lease || !entry) continue;
      leases.remove(lease, entry);
      covered.add(hostOf(entry.url));
      intake.take(entry, result.outcome);
    }
    for (const report of hosts) if (covered.has(report.host)) this.#takeReport(report, agent);
    return open.filter((id) => {
      const lease = leases.find(id, agent);
      if (lease) lease.deadline = now() + TIMING.lease;
      return !lease;
    });
  }

  #takeReport(report: HostReport, agent: AgentLink): void {
    const { store } = this.ledger, { registry, meter } = this.parts, { host, requests, memory } = report;
    registry.report(report);
    meter.count(agent, requests);
    store.hosts.record(host, requests, registry.seat(host).readyAt, memory);
    store.tally.add("bytes:downloaded", report.downloadedBytes);
    store.tally.add("bytes:decoded", report.decodedBytes);
  }
}
