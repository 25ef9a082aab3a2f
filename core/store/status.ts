import { type RegionShare, regionSharesOf, requestsByShare } from "../config/region_shares.ts";
import { QUEUES } from "../frontier/crawl_url.ts";
import type { Reason } from "../fetch_error.ts";
import { PAUSE_CAUSES } from "../politeness/pauses.ts";
import type { Use } from "../rights/uses.ts";
import type { DirectorySize } from "./forms.ts";
import type { HostCount } from "./hosts.ts";
import { type ShardStatus, wholeStatus } from "./shard_status.ts";
import type { FailingSite, Miss } from "./sites.ts";
import type { Store } from "./store.ts";

/** Why a run ended. */
export interface Ending {
  reason: "budget" | "exhausted" | "stopped" | "unreachable" | "paused" | "no-agent";
  /** What stood in the way, one line each. */
  obstacles: string[];
}

/** An agent and its traffic. */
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

/** A host's move from one agent to another. */
export interface Migration {
  host: string;
  from: string;
  to: string;
  cause: string;
  at: string;
}

/** Why a crawl may have to wait for a host. */
export const WAIT_CAUSES = ["delay", ...PAUSE_CAUSES, "down", "retry", "slow", "other-crawl", "no-agent"] as const;

/** A host that has URLs to fetch, and that the crawl waits for. */
export interface Wait {
  host: string;
  cause: typeof WAIT_CAUSES[number];
  /** The cause in words. */
  detail: string;
  /** Until its next request; null if that is not known. */
  secondsLeft: number | null;
}

/** What only a running coordinator knows. It leaves a copy in the store every second. */
export interface Progress {
  pagesPerSecond: number;
  agents: AgentStatus[];
  recentMigrations: Migration[];
  /** Up to 20, the longest first. */
  waits: Wait[];
}

/** What a round of a recrawl did. */
export interface RoundReport {
  /** ISO 8601. */
  startedAt: string;
  /** False if it was cut short, or had to leave hosts out. */
  complete: boolean;
  /** The stored pages that answered, or proved to be gone. */
  revisited: number;
  significant: number;
  minor: number;
  /** The stored pages that could not be compared, by cause, the most common first. */
  failures: (Miss & { pages: number })[];
}

/** A crawl's state and counts. */
export interface Status extends Progress, DirectorySize {
  /** `interrupted` means that the last run was killed or met an error. */
  state: "running" | "interrupted" | Ending["reason"];
  goal: "pages" | "forms";
  strategy: string;
  maxPages: number;
  /** The budget that is spent. */
  requested: number;
  /** The spent budget by the regions of `regionShare`, and last that of all others. Empty without that option. */
  regions: (RegionShare & { requested: number })[];
  pages: number;
  relevant: number;
  /** Relevant pages for each URL requested, by Godwit's own judgement; null without a topic. */
  harvestRate: number | null;
  topics: Record<string, number>;
  kept: number;
  duplicates: number;
  noindex: number;
  /** The kept pages that reserve each use. */
  reserved: Record<Use, number>;
  /** Pages that only their scripts would fill, and that were fetched without rendering. */
  shells: number;
  rendered: number;
  /** Relevant pages whose content is not stored, since they seemed off topic when they were fetched. */
  promoted: number;
  queued: number;
  failed: Partial<Record<Reason, number>>;
  skipped: Partial<Record<Reason, number>>;
  bytes: { downloaded: number; decoded: number; shipped: number };
  hosts: number;
  busiestHosts: HostCount[];
  migrations: number;
  /** Sites of which a page was fetched. */
  sites: number;
  /** The queries that were sent through forms, and the distinct results that they gave. */
  queries: number;
  records: number;
  /** Null before the first round, and until the newest has ended. */
  lastRound: RoundReport | null;
  /** These four count all recrawls so far. */
  revisits: number;
  changes: { significant: number; minor: number };
  gone: number;
  undelivered: number;
  /** The deliveries that were given up, since the webhook refused them for good. */
  undeliverable: number;
  /** The sites whose stored pages have stopped answering together; the 100 with the most such pages. */
  failingSites: FailingSite[];
  /** Only in a crawl in shards, whose counts are those of all shards, as far as this one has heard. */
  shards?: ShardStatus[];
  /** Why a running shard cannot reach its broker. */
  brokerProblem?: string | null;
}

/** Reads only running counts, so it is as quick at a million pages as at ten. */
export function readStatus(store: Store, running: boolean): Status {
  const own = readFolderStatus(store, running);
  const cluster = store.settings.get("cluster");
  if (!cluster) return own;
  const whole = wholeStatus(own, cluster, Date.now());
  const isSpent = store.settings.get("ending")?.reason === "budget" && whole.requested >= whole.maxPages;
  const state = running ? "running" : isSpent ? "budget" : own.state === "budget" ? "stopped" : own.state;
  return { ...whole, state, shards: whole.shards!.map((shard) => shard.isHere ? { ...shard, state } : shard) };
}

/** The status of this folder alone, also if it is a shard. */
export function readFolderStatus(store: Store, running: boolean): Status {
  const { counters, plan } = store;
  const progress = store.settings.get("progress");
  const ending = store.settings.get("ending")?.reason ?? "interrupted";
  const relevant = counters.get("relevant");
  const requested = counters.sum("spent");
  const shelved = counters.get(`page:queued:${QUEUES.shelved}`);
  const shares = regionSharesOf(plan.regionShare);
  const byShare = shares.length ? requestsByShare(shares, counters.under("region"), requested) : [];
  const refetched = counters.get(`spent:${QUEUES.refetches}`);
  const settled = Math.max(
    requested - refetched - counters.get("page:leased") - counters.get(`page:queued:${QUEUES.paid}`),
    relevant,
    1,
  );
  return {
    // A run that only took in seeds or revisited pages ends with "budget" too, and leaves the crawl unfinished.
    state: running ? "running" : ending === "budget" && requested < plan.maxPages ? "stopped" : ending,
    goal: plan.goal,
    strategy: plan.strategy,
    maxPages: plan.maxPages,
    requested,
    regions: shares.map((share, index) => ({ ...share, requested: byShare[index] })),
    pages: counters.get("pages"),
    relevant,
    harvestRate: plan.topics.length ? relevant / settled : null,
    topics: Object.fromEntries(plan.topics.map(({ name }, index) => [name, counters.get(`topic:${index}`)])),
    kept: counters.get("kept"),
    duplicates: counters.get("duplicates"),
    noindex: counters.get("noindex"),
    reserved: { "search": 0, "ai-input": 0, "ai-train": 0, ...counters.under("reserved") },
    shells: counters.get("shells"),
    rendered: counters.get("rendered"),
    promoted: counters.get("promoted"),
    queued: counters.queuedPages + counters.get("page:leased"),
    failed: counters.under("page:failed"),
    skipped: { ...counters.under("page:skipped"), ...shelved && { shelved } },
    bytes: { downloaded: 0, decoded: 0, shipped: 0, ...counters.under("bytes") },
    hosts: store.hosts.count,
    busiestHosts: store.hosts.busiest(5),
    pagesPerSecond: running ? progress?.pagesPerSecond ?? 0 : 0,
    waits: running ? progress?.waits ?? [] : [],
    agents: progress?.agents ?? [],
    queries: counters.get("queries"),
    records: counters.get("form-records"),
    migrations: counters.get("migrations"),
    sites: counters.get("sites"),
    ...store.settings.get("directorySize") ?? store.corpus.directorySize(),
    lastRound: store.settings.get("round")?.report ?? null,
    revisits: counters.get("revisits"),
    changes: { significant: 0, minor: 0, ...counters.under("changes") },
    gone: counters.get("gone"),
    undelivered: counters.get("undelivered"),
    undeliverable: counters.get("undeliverable"),
    failingSites: store.sites.failing(100),
    recentMigrations: progress?.recentMigrations ?? [],
  };
}
