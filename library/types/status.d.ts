import type { Use } from "./records.d.ts";

/** Why a run ended. */
export type EndReason = "budget" | "exhausted" | "stopped" | "unreachable" | "paused" | "no-agent";

/** A crawl's state and counts, as `godwit status --json` prints them. */
export interface Status {
  /** `interrupted` means that the last run was killed or met an error. */
  state: "running" | "interrupted" | EndReason;
  goal: "pages" | "forms";
  strategy: string;
  maxPages: number;
  /** The budget that is spent. */
  requested: number;
  /** The spent budget by the regions of `regionShare`, and last that of all others. */
  regions: { suffix: string | null; percent: number; requested: number }[];
  pages: number;
  relevant: number;
  /** Relevant pages for each URL requested; null without a topic. */
  harvestRate: number | null;
  topics: Record<string, number>;
  kept: number;
  duplicates: number;
  noindex: number;
  /** Kept pages by the use that their site reserves. */
  reserved: Record<Use, number>;
  /** Pages that only their scripts would fill, and that were fetched without rendering. */
  shells: number;
  rendered: number;
  /** Relevant pages whose content is not stored, since they seemed off topic when they were fetched. */
  promoted: number;
  queued: number;
  /** These two count URLs by reason. */
  failed: Partial<Record<string, number>>;
  skipped: Partial<Record<string, number>>;
  bytes: { downloaded: number; decoded: number; shipped: number };
  pagesPerSecond: number;
  /** Up to 20 hosts that a running crawl waits for, the longest wait first. */
  waits: Wait[];
  hosts: number;
  busiestHosts: { name: string; requests: number }[];
  agents: AgentStatus[];
  /** Moves of a host from one agent to another. */
  migrations: number;
  recentMigrations: { host: string; from: string; to: string; cause: string; at: string }[];
  sites: number;
  sitesWithForms: number;
  /** The searchable forms in the directory. */
  forms: number;
  /** The queries that were sent through forms, and the distinct results that they gave. */
  queries: number;
  records: number;
  /** What the newest round of a recrawl did, once it has ended. */
  lastRound: {
    startedAt: string;
    complete: boolean;
    revisited: number;
    significant: number;
    minor: number;
    failures: { reason: string; detail: string; pages: number }[];
  } | null;
  /** These five count all recrawls so far; the last two are deliveries to the webhook. */
  revisits: number;
  changes: { significant: number; minor: number };
  gone: number;
  undelivered: number;
  undeliverable: number;
  /** The sites whose stored pages have stopped answering together. */
  failingSites: { site: string; since: string; reason: string; detail: string; pages: number }[];
  /** Only in a crawl in shards, whose counts are those of all shards. */
  shards?: {
    shard: number;
    isHere: boolean;
    /** `silent` had not ended when it was last heard of, and `unknown` never was heard of. */
    state: Status["state"] | "silent" | "unknown";
    heardAt: string | null;
    requested: number;
    pages: number;
    queued: number;
  }[];
  /** Why a running shard cannot reach its broker. */
  brokerProblem?: string | null;
}

/** A host that has URLs to fetch, and that the crawl waits for. */
export interface Wait {
  host: string;
  cause: "delay" | "crawl-delay" | "retry-after" | "back-off" | "down" | "retry" | "slow" | "other-crawl" | "no-agent";
  /** The cause in words. */
  detail: string;
  /** Until its next request; null if that is not known. */
  secondsLeft: number | null;
}

/** An agent and its traffic in the last run. */
export interface AgentStatus {
  name: string;
  kind: "local" | "remote" | "edge";
  labels: string[];
  alive: boolean;
  hosts: string[];
  requests: number;
  fetchedBytes: number;
  shippedBytes: number;
}
