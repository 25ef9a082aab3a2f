import { LANES } from "../frontier/entry.ts";
import type { Reason } from "../refusal.ts";
import type { FormCounts } from "./forms.ts";
import type { HostCount } from "./hosts.ts";
import type { Store } from "./store.ts";
import type { Tally } from "./tally.ts";

/** Why a run ended. */
export interface Ending {
  reason: "budget" | "exhausted" | "stopped" | "unreachable" | "paused" | "no-agent";
  /** What stood in the way, one line each. */
  obstacles: string[];
}

export interface AgentStatus {
  name: string;
  kind: "local" | "remote" | "edge";
  labels: string[];
  alive: boolean;
  /** The last few that it has worked on, and that have not moved on since. */
  hosts: string[];
  /** These three count the last run. */
  requests: number;
  fetchedBytes: number;
  shippedBytes: number;
}

export interface Migration {
  host: string;
  from: string;
  to: string;
  cause: string;
  at: string;
}

/** What only a running coordinator knows. It leaves a copy in the store every second. */
export interface Progress {
  pagesPerSecond: number;
  agents: AgentStatus[];
  recentMigrations: Migration[];
}

export interface Status extends Progress, FormCounts {
  /** `interrupted` means that the last run was killed or met an error. */
  state: "running" | "interrupted" | Ending["reason"];
  goal: "pages" | "forms";
  strategy: string;
  maxPages: number;
  /** The budget that is spent. */
  requested: number;
  pages: number;
  relevant: number;
  /** Relevant pages for each URL requested, by Godwit's own judgement; null without a topic. */
  harvestRate: number | null;
  topics: Record<string, number>;
  kept: number;
  duplicates: number;
  noindex: number;
  /** Relevant pages whose content is not stored, since they seemed off topic when they were fetched. */
  promoted: number;
  queued: number;
  failed: Partial<Record<Reason, number>>;
  skipped: Partial<Record<Reason, number>>;
  bytes: { downloaded: number; decoded: number; shipped: number };
  hosts: number;
  busiestHosts: HostCount[];
  migrations: number;
  /** These four count all recrawls so far. */
  revisits: number;
  changes: { significant: number; minor: number };
  gone: number;
  undelivered: number;
}

/** The pages that wait for a crawl to fetch them. */
export function countQueued(tally: Tally): number {
  const others = [LANES.shelved, LANES.revisits, LANES.news];
  return others.reduce((count, lane) => count - tally.get(`page:queued:${lane}`), tally.sum("page:queued"));
}

/** Reads only running counts, so it is as quick at a million pages as at ten. */
export function readStatus(store: Store, running: boolean): Status {
  const { tally, plan } = store;
  const progress = store.settings.get("progress");
  const relevant = tally.get("relevant"), requested = tally.sum("spent");
  const shelved = tally.get(`page:queued:${LANES.shelved}`);
  const settled = Math.max(requested - tally.get("page:leased") - tally.get(`page:queued:${LANES.paid}`), relevant, 1);
  return {
    state: running ? "running" : store.settings.get("ending")?.reason ?? "interrupted",
    goal: plan.goal,
    strategy: plan.strategy,
    maxPages: plan.maxPages,
    requested,
    pages: tally.get("pages"),
    relevant,
    harvestRate: plan.topics.length ? relevant / settled : null,
    topics: Object.fromEntries(plan.topics.map(({ name }, index) => [name, tally.get(`topic:${index}`)])),
    kept: tally.get("kept"),
    duplicates: tally.get("duplicates"),
    noindex: tally.get("noindex"),
    promoted: tally.get("promoted"),
    queued: countQueued(tally) + tally.get("page:leased"),
    failed: tally.under("page:failed"),
    skipped: { ...tally.under("page:skipped"), ...shelved && { shelved } },
    bytes: { downloaded: 0, decoded: 0, shipped: 0, ...tally.under("bytes") },
    hosts: store.hosts.count,
    busiestHosts: store.hosts.busiest(5),
    pagesPerSecond: running ? progress?.pagesPerSecond ?? 0 : 0,
    agents: progress?.agents ?? [],
    migrations: tally.get("migrations"),
    ...store.forms.counts,
    revisits: tally.get("revisits"),
    changes: { significant: 0, minor: 0, ...tally.under("changes") },
    gone: tally.get("gone"),
    undelivered: tally.get("undelivered"),
    recentMigrations: progress?.recentMigrations ?? [],
  };
}
