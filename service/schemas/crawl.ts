import { z } from "zod";
import { optionsSchema } from "../../core/config/options.ts";
import { type Reason, REASONS } from "../../core/fetch_error.ts";
import { USES } from "../../core/rights/uses.ts";
import { type AgentStatus, type Status, WAIT_CAUSES } from "../../core/store/status.ts";
import type { Trends } from "../../core/store/trends.ts";

const counts = z.record(z.string(), z.int());

/** A host, with the requests that it has had. */
export const hostSchema = z.object({ name: z.string(), requests: z.int() });

/** An agent, with its work in the last run. */
export const agentSchema = z.object({
  name: z.string(),
  kind: z.enum(["local", "remote", "edge"]),
  labels: z.array(z.string()),
  alive: z.boolean(),
  hosts: z.array(z.string()).describe("the last few that it has worked on"),
  requests: z.int(),
  fetchedBytes: z.number(),
  shippedBytes: z.number(),
}) satisfies z.ZodType<AgentStatus>;

const STATES = [
  "running",
  "interrupted",
  "budget",
  "exhausted",
  "stopped",
  "unreachable",
  "paused",
  "no-agent",
] as const;

const statusSchema = z.object({
  state: z.enum(STATES)
    .describe("why the last run ended"),
  goal: z.enum(["pages", "forms"]),
  strategy: z.string(),
  maxPages: z.int(),
  requested: z.int().describe("the budget that is spent"),
  regions: z.array(z.object({ suffix: z.string().nullable(), percent: z.number(), requested: z.int() }))
    .describe("the spent budget by the regions of regionShare; a null suffix stands for all others"),
  pages: z.int(),
  relevant: z.int(),
  harvestRate: z.number().nullable().describe("relevant pages for each URL requested; null without a topic"),
  topics: counts,
  kept: z.int(),
  duplicates: z.int(),
  noindex: z.int(),
  reserved: z.record(z.enum(USES), z.int()).describe("the kept pages that reserve each use"),
  shells: z.int().describe("pages that only their scripts would fill, fetched without rendering"),
  rendered: z.int(),
  promoted: z.int().describe("relevant pages whose content is not stored yet"),
  queued: z.int(),
  failed: counts,
  skipped: counts,
  bytes: z.object({ downloaded: z.number(), decoded: z.number(), shipped: z.number() }),
  hosts: z.int(),
  busiestHosts: z.array(hostSchema),
  pagesPerSecond: z.number(),
  waits: z.array(z.object({
    host: z.string(),
    cause: z.enum(WAIT_CAUSES),
    detail: z.string().describe("the cause in words"),
    secondsLeft: z.int().nullable().describe("until the host's next request; null if that is not known"),
  })).describe("up to 20 hosts that a running crawl waits for, the longest wait first"),
  agents: z.array(agentSchema),
  sites: z.int(),
  sitesWithForms: z.int(),
  forms: z.int().describe("the searchable forms in the directory"),
  queries: z.int().describe("the queries that were sent through forms"),
  records: z.int().describe("the distinct results that those gave"),
  lastRound: z.object({
    startedAt: z.iso.datetime(),
    complete: z.boolean().describe("false if it was cut short, or had to leave hosts out"),
    revisited: z.int().describe("stored pages that answered, or proved to be gone"),
    significant: z.int(),
    minor: z.int(),
    failures: z.array(
      z.object({ reason: z.enum(Object.keys(REASONS) as Reason[]), detail: z.string(), pages: z.int() }),
    )
      .describe("stored pages that could not be compared, by cause"),
  }).nullable().describe("what the newest round of a recrawl did, once it has ended"),
  revisits: z.int(),
  changes: z.object({ significant: z.int(), minor: z.int() }),
  gone: z.int(),
  undelivered: z.int().describe("changes and news of sites that the webhook has not taken yet"),
  undeliverable: z.int().describe("deliveries that were given up, since the webhook refused them for good"),
  failingSites: z.array(z.object({
    site: z.string(),
    since: z.iso.datetime(),
    reason: z.enum(Object.keys(REASONS) as Reason[]),
    detail: z.string(),
    pages: z.int(),
  })).describe("the sites whose stored pages have stopped answering together, and are kept as they were"),
  shards: z.array(z.object({
    shard: z.int(),
    isHere: z.boolean().describe("whether this folder is that shard's"),
    state: z.enum([...STATES, "silent", "unknown"])
      .describe("silent if it had not ended when it was last heard of, and unknown if it never was"),
    heardAt: z.iso.datetime().nullable(),
    requested: z.int(),
    pages: z.int(),
    queued: z.int(),
  })).optional().describe("only in a crawl in shards, whose counts are those of all shards"),
  brokerProblem: z.string().nullable().optional().describe("why a running shard cannot reach its broker"),
  migrations: z.int(),
  recentMigrations: z.array(
    z.object({ host: z.string(), from: z.string(), to: z.string(), cause: z.string(), at: z.iso.datetime() }),
  ),
}) satisfies z.ZodType<Status>;

/** The options that may be shown. It is an allow-list, so a new option that holds a secret stays hidden. */
export const shownOptionsSchema = optionsSchema.pick({
  ...{ topics: true, strategy: true, keep: true, scope: true, include: true, exclude: true, maxPages: true },
  ...{ maxDepth: true, sitemaps: true, robotsTags: true, allowPrivate: true, delay: true, perHost: true },
  ...{ concurrency: true, timeout: true, maxBytes: true, retries: true, userAgent: true, pin: true, goal: true },
  ...{
    versions: true,
    regionShare: true,
    encoder: true,
    documents: true,
    render: true,
    submitForms: true,
    formPages: true,
  },
  ...{ content: true, ignore: true, field: true, item: true, track: true },
}).strip();

/** A crawl's schedule as the API shows it. */
export const scheduleViewSchema = z.object({
  every: z.number().describe("seconds from one round's start to the next"),
  all: z.boolean().optional(),
  budget: z.int().optional(),
  keepFailing: z.number().optional().describe("in seconds"),
  lastAt: z.iso.datetime().nullable().describe("when the last round began, scheduled or not"),
  nextAt: z.iso.datetime().nullable().describe("when the next round begins; null while it waits"),
  waitsFor: z.enum(["run", "resume", "lock"]).nullable()
    .describe("the end of this server's run, a caller to resume the crawl, or another process to leave its folder"),
  error: z.string().nullable().describe("why the last round or run failed"),
}).meta({ id: "Schedule" });

/** A crawl's schedule, and how it stands. */
export type ScheduleView = z.infer<typeof scheduleViewSchema>;

/** A crawl as the API shows it. */
export const crawlSchema = z.object({
  id: z.string(),
  name: z.string().describe("the name of its folder"),
  state: z.enum(["running", "paused", "done", "failed"]),
  activity: z.enum(["crawling", "recrawling", "learning"]).nullable(),
  readOnly: z.boolean().describe("whether another process runs it"),
  problems: z.array(z.string()).describe(
    "what ended the last run early or kept it from any page, a scheduled round that failed, and the sites that are failing",
  ),
  advice: z.string().nullable().describe("what to try, if a crawl that has ended keeps nothing"),
  notices: z.array(z.object({ at: z.iso.datetime(), message: z.string() })),
  schedule: z.union([scheduleViewSchema, z.null()]),
  options: shownOptionsSchema.nullable(),
  status: statusSchema.nullable().describe("null if the crawl's file cannot be read"),
}).meta({ id: "Crawl" });

/** A crawl's state, options and counts. */
export type CrawlView = z.infer<typeof crawlSchema>;

/** A crawl's harvest curve and recent speed. */
export const trendsSchema = z.object({
  harvest: z.array(z.object({ pages: z.int(), relevant: z.int() })),
  speed: z.array(z.object({ at: z.int().describe("milliseconds since 1970"), pagesPerSecond: z.number() })),
}) satisfies z.ZodType<Trends>;
