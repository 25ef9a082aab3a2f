// The status of a crawl in shards, from this folder's counts and those that the other shards last reported.
import { z } from "zod";
import type { Ending, Status } from "./status.ts";

const count = z.number().nonnegative();
const counts = z.record(z.string(), count);

/** Validates the counts that add up across shards. */
export const shardCountsSchema = z.object({
  ...{ requested: count, pages: count, relevant: count, kept: count, duplicates: count, noindex: count },
  ...{ shells: count, rendered: count, promoted: count, queued: count, hosts: count, sites: count },
  ...{ sitesWithForms: count, forms: count, queries: count, records: count, pagesPerSecond: count },
  ...{ topics: counts, reserved: counts, failed: counts, skipped: counts, bytes: counts },
  harvestRate: count.nullable(),
  regions: z.array(z.object({ requested: count })),
  busiestHosts: z.array(z.object({ name: z.string(), requests: count })),
});

/** What a shard last reported of itself. */
export interface ShardReport {
  /** In milliseconds since 1970. */
  heardAt: number;
  /** How its run has ended; null if it has not said so. */
  ending: Ending["reason"] | null;
  spent: number;
  reserved: number;
  counts: z.infer<typeof shardCountsSchema>;
}

/** What a shard knows of the whole crawl. It leaves a copy in the store every second. */
export interface ClusterReport {
  /** This shard's, from 0. */
  index: number;
  maxPages: number;
  /** Null for this shard, and for those that it has never heard of. */
  shards: (ShardReport | null)[];
  /** Why the broker is out of reach. */
  brokerProblem: string | null;
}

/** One shard of a crawl. */
export interface ShardStatus {
  /** From 1. */
  shard: number;
  /** Whether this folder is that shard's. */
  isHere: boolean;
  /** `silent` means that it had not ended when it was last heard of, and `unknown` that it never was heard of. */
  state: Status["state"] | "silent" | "unknown";
  /** ISO 8601; null for this shard and for an unknown one. */
  heardAt: string | null;
  requested: number;
  pages: number;
  queued: number;
}

/** A shard reports every second. After this long without a report, the others no longer count on it. */
export const SILENCE_MS = 5000;

const BUSIEST_HOSTS = 5;

/** Adds the other shards' counts to this one's. Those of recrawls and agents stay its own. */
export function wholeStatus(own: Status, cluster: ClusterReport, at: number): Status {
  const shards = cluster.shards.map((report, other): ShardStatus => {
    const isHere = other === cluster.index;
    const { requested = 0, pages = 0, queued = 0 } = isHere ? own : report?.counts ?? {};
    const heardAt = report && new Date(report.heardAt).toISOString();
    return {
      shard: other + 1,
      isHere,
      state: isHere ? own.state : stateOf(report, at),
      heardAt,
      requested,
      pages,
      queued,
    };
  });
  const others = cluster.shards.flatMap((report, other) =>
    report ? { ...report.counts, ...shards[other].state !== "running" && { pagesPerSecond: 0 } } : []
  );
  const all = [own, ...others];
  const whole = others.reduce<Status>(added, own);
  const settled = all.reduce(
    (sum, { relevant, harvestRate, requested }) => sum + (harvestRate ? relevant / harvestRate : requested),
    0,
  );
  return {
    ...whole,
    maxPages: cluster.maxPages,
    harvestRate: own.harvestRate === null ? null : whole.relevant / Math.max(settled, 1),
    regions: own.regions.map((region, share) => ({
      ...region,
      requested: all.reduce((sum, { regions }) => sum + (regions[share]?.requested ?? 0), 0),
    })),
    busiestHosts: all.flatMap(({ busiestHosts }) => busiestHosts).sort((a, b) => b.requests - a.requests)
      .slice(0, BUSIEST_HOSTS),
    shards,
    brokerProblem: own.state === "running" ? cluster.brokerProblem : null,
  };
}

function stateOf(report: ShardReport | null, at: number): ShardStatus["state"] {
  if (!report) return "unknown";
  return report.ending ?? (at - report.heardAt < SILENCE_MS ? "running" : "silent");
}

/** Adds numbers, and maps of numbers. Lists stay as they are in `sums`. */
function added<Sums extends object>(sums: Sums, more: object): Sums {
  const result = { ...sums } as Record<string, unknown>;
  for (const [name, value] of Object.entries(more)) {
    if (typeof value === "number") result[name] = Number(result[name] ?? 0) + value;
    else if (value && !Array.isArray(value)) result[name] = added(result[name] as object, value);
  }
  return result as Sums;
}
