// The messages between actors; those of the change detector are in its folder. Any may be lost, duplicated, late or out
// of order. The names in messages to and from agents are part of the wire protocol.
import { z } from "zod";
import { selectorsSchema } from "../core/fields/selectors.ts";
import { messageOf, UserError } from "../core/errors.ts";
import { savedHostStateSchema } from "../core/politeness/host_state.ts";
import { PAUSE_CAUSES } from "../core/politeness/pauses.ts";
import { type Reason, REASONS } from "../core/fetch_error.ts";
import { bytesSchema, pageSummarySchema, verdictSchema } from "../core/page_summary.ts";
import { questionSchema } from "../core/results/result_page.ts";
import { tdmRulesSchema } from "../core/rights/tdmrep.ts";
import { topicSchema } from "../core/config/topic.ts";
import { type CompareRequest, compareResultSchema } from "./detector/messages.ts";

/** Actors with different numbers refuse to work together. */
export const PROTOCOL = 2;

/** Names one run of one crawl, so that nothing from before a restart is taken for new. */
const crawl = z.string().max(64);
const id = z.int().nonnegative();
const headers = z.record(z.string(), z.string());
const fetchError = z.object({
  reason: z.enum(Object.keys(REASONS) as Reason[]),
  detail: z.string().transform((detail) => detail.slice(0, 500)),
});

// ---- Coordinator to agent

const taskSchema = z.object({
  id,
  url: z.string(),
  kind: z.enum(["page", "list", "example", "query"]),
  /** Only for a query. `item` is the crawl's selector. */
  question: questionSchema.extend({ item: z.string().optional() }).optional(),
  isSeed: z.boolean(),
  hops: id,
  tries: id,
  /** The content is shipped whatever the verdict. */
  keep: z.boolean(),
  /** Whether a page is stored for the URL, which only a sure answer may replace. */
  isRevisit: z.boolean(),
  /** The stored version was rendered, so the new one must be too. */
  wasRendered: z.boolean().optional(),
  /** The stored version. If the page is still that, only that fact is shipped. */
  known: pageSummarySchema.pick({ bodyHash: true, etag: true, lastModified: true }).optional(),
});

const rulesSchema = z.object({
  delayMs: z.number().nonnegative(),
  perHost: z.int().positive(),
  timeoutMs: z.number().positive(),
  maxBytes: z.int().positive(),
  headers,
  proxy: z.string().optional(),
  allowPrivate: z.boolean(),
  include: z.array(z.string()),
  exclude: z.array(z.string()),
  robotsTags: z.boolean(),
  /** A robots.txt that was read before this time is asked for again. */
  renewRobotsBefore: z.number().optional(),
  documents: z.boolean().default(false),
  /** Absent unless the crawl has `content` or `ignore`. */
  selectors: selectorsSchema.optional(),
  /** Whether the strategy reads the words around a link. */
  linkContext: z.boolean(),
  /** Absent for `never`. */
  render: z.enum(["auto", "always"]).optional(),
  /** The executable that local agents render with. Any other agent has its own. */
  browser: z.string().optional(),
});

const hostLeaseSchema = z.object({
  host: z.string(),
  tasks: z.array(taskSchema),
  /** The user named this host, so it may be a private one. */
  trusted: z.boolean(),
  /** The agent is to measure its time to first byte from the host, before the first task. */
  probe: z.boolean(),
  /** The agent is to read robots.txt again, before the first task. */
  rereadsRobots: z.boolean().optional(),
  /** `hostOnly` names a header that is not for the other hosts of the site. */
  credentials: z.object({ headers, httpsOnly: z.boolean(), hostOnly: z.string().optional() }).optional(),
  /** The host's working state. It comes whenever no earlier lease on the host is open. */
  handover: z.object({ waitMs: z.number(), slowdownMs: z.number(), memory: savedHostStateSchema.optional() })
    .optional(),
});

const leaseSchema = z.object({
  type: z.literal("lease"),
  crawl,
  /** Higher for each later lease. */
  id,
  rules: rulesSchema,
  /** The agent's share of `--concurrency`. The largest of its open leases holds. */
  slots: z.int().positive(),
  /** `judge` is the packed relevance model. It is sent only if the agent is not known to have it. */
  model: z.object({ hash: z.string(), judge: bytesSchema.optional() }).optional(),
  hosts: z.array(hostLeaseSchema),
});

/** What an agent receives. */
export const toAgentSchema = z.discriminatedUnion("type", [
  /** Asks every agent to say `hello`. */
  z.object({ type: z.literal("roll-call") }),
  leaseSchema,
  /** The shipment is committed. The leases in `voided` have expired, and their work is to be dropped. */
  z.object({ type: z.literal("receipt"), crawl, id, voided: z.array(id) }),
  /** Answers `model-wanted`, with the newest model if the one asked for is gone. */
  z.object({ type: z.literal("model"), crawl, asked: z.string(), hash: z.string(), judge: bytesSchema }),
  /** The run has ended. */
  z.object({ type: z.literal("dismissal"), crawl }),
]);

// ---- Agent to coordinator

const outcomeSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("page"), stub: pageSummarySchema }),
  pageSummarySchema.pick({ etag: true, lastModified: true, signals: true }).extend({
    type: z.literal("unchanged"),
    /** False for a 304, which may leave out headers that still hold. */
    hasAllHeaders: z.boolean().optional(),
  }),
  z.object({
    type: z.literal("list"),
    /** Only an llms.txt has `notes`. */
    pages: z.array(z.object({ url: z.string(), title: z.string(), notes: z.string().max(1000).optional() })),
    sitemaps: z.array(z.string()),
    /** Only of a tdmrep.json. */
    tdmRules: tdmRulesSchema.optional(),
  }),
  /** A redirect that the agent may not, or cannot now, follow by itself. */
  z.object({ type: z.literal("redirect"), to: z.string(), hops: id }),
  fetchError.extend({
    type: z.literal("failure"),
    requested: z.boolean(),
    status: z.int().optional(),
    /** Of a short page that came in place of a sitemap. */
    noticeHash: z.int().optional(),
    /** Permanent, transient, or transient because the host asked for a pause, as with a 429. */
    outlook: z.enum(["lasting", "passing", "throttled"]),
  }),
  /** Not requested, because the origin's robots.txt could not be had. */
  fetchError.extend({ type: z.literal("unreachable") }),
  /** Not requested, because its turn did not come soon enough. Or requested, but this agent cannot render it. */
  z.object({ type: z.literal("deferred"), needsBrowser: z.boolean().optional() }),
]);

const hostReportSchema = z.object({
  host: z.string(),
  requests: id,
  downloadedBytes: id,
  decodedBytes: id,
  /** What is left of the pause that the site is due. */
  waitMs: z.number().nonnegative(),
  pauseCause: z.enum(PAUSE_CAUSES).optional(),
  /** The `--delay` of the run that made the host's last request, and the time since that request. */
  delay: z.object({ crawl, ms: z.number().nonnegative(), elapsedMs: z.number().nonnegative() }).optional(),
  slowdownMs: z.number().nonnegative(),
  /** The time that the host takes for each request, given its delay and its speed. */
  paceMs: z.number().nonnegative(),
  /** The least time to first byte among these requests, and that of a probe. */
  firstByteMs: z.number().nonnegative().optional(),
  probeMs: z.number().nonnegative().optional(),
  /** Only when it has changed. */
  memory: savedHostStateSchema.optional(),
});

/** A batch of results. It is sent again until its `receipt` comes. */
const shipmentSchema = z.object({
  type: z.literal("shipment"),
  crawl,
  id,
  results: z.array(z.object({ lease: id, task: id, outcome: outcomeSchema })),
  hosts: z.array(hostReportSchema),
  /** The leases that the agent still works on. Naming one renews it. */
  open: z.array(id),
});

const profileSchema = z.object({
  name: z.string(),
  kind: z.enum(["local", "remote", "edge"]),
  labels: z.array(z.string()),
  /** Whether its operator lets any crawl reach private addresses through it. */
  allowPrivate: z.boolean(),
  /** Whether it has a browser of its own. */
  canRender: z.boolean().optional(),
});

const helloSchema = z.object({ type: z.literal("hello"), profile: profileSchema, models: z.array(z.string()).max(64) });

// ---- Between coordinator and classifier

const trainingRequestSchema = z.object({
  type: z.literal("train"),
  crawl,
  /** Rises with each new request. A request that is sent again keeps its id. */
  id,
  /** Starts a learner, or starts it over. `resumes` says that `saved` comes from this very crawl. */
  start: z.object({
    topics: z.array(topicSchema),
    saved: bytesSchema.optional(),
    resumes: z.boolean(),
    encoder: z.string().optional(),
  }).optional(),
  pages: z.array(verdictSchema.extend({
    id,
    url: z.string(),
    title: z.string(),
    depth: id,
    evidence: bytesSchema.nullable(),
    digest: bytesSchema,
    links: bytesSchema,
    followed: bytesSchema,
    label: z.array(id).optional(),
  })),
  /** The URLs of examples that the user has cleared. They are forgotten before `pages` are learned. */
  cleared: z.array(z.string()).optional(),
  publish: z.boolean(),
  save: z.boolean(),
});

const trainingResultSchema = z.object({
  type: z.literal("trained"),
  crawl,
  /** That of the request. */
  id,
  /** False if the classifier has no learner for this crawl, having been restarted. */
  hasLearner: z.boolean(),
  model: z.object({ judge: bytesSchema, ranker: bytesSchema, revised: z.array(verdictSchema.extend({ id })) })
    .optional(),
  saved: bytesSchema.optional(),
});

// ---- Any actor to coordinator

/** An error in the work for one crawl. It ends that crawl and no other. */
const crawlErrorSchema = z.object({
  type: z.literal("error"),
  crawl,
  message: z.string().transform((message) => message.slice(0, 2000)),
  stack: z.string().optional(),
  /** It is no fault of Godwit's own, and its message says what to do. */
  isForUser: z.boolean().optional(),
});

/** The message that reports `error` to the coordinator of `crawl`. */
export function crawlError(crawl: string, error: unknown): CrawlError {
  const stack = error instanceof Error ? error.stack : undefined;
  return { type: "error", crawl, message: messageOf(error), stack, isForUser: error instanceof UserError || undefined };
}

// ---- Inboxes

/** What the classifier receives. */
export const toClassifierSchema = z.discriminatedUnion("type", [
  trainingRequestSchema,
  z.object({ type: z.literal("dismissal"), crawl }),
]);

/** What a coordinator receives. */
export const toCoordinatorSchema = z.discriminatedUnion("type", [
  helloSchema,
  shipmentSchema,
  z.object({ type: z.literal("model-wanted"), crawl, hash: z.string() }),
  trainingResultSchema,
  compareResultSchema,
  crawlErrorSchema,
]);

/** A message to an agent. */
export type ToAgent = z.infer<typeof toAgentSchema>;
/** A message to the classifier. */
export type ToClassifier = z.infer<typeof toClassifierSchema>;
/** A message to a coordinator. */
export type ToCoordinator = z.infer<typeof toCoordinatorSchema>;
/** The two actors that serve every crawl of a process. */
export type SharedActor = "classifier" | "detector";
/** A message to the classifier or the change detector. */
export type ToSharedActor = ToClassifier | CompareRequest;
/** What an agent says of itself. */
export type Profile = z.infer<typeof profileSchema>;
/** One leased URL. */
export type Task = z.infer<typeof taskSchema>;
/** The options of a crawl that an agent needs. */
export type Rules = z.infer<typeof rulesSchema>;
/** The part of a lease that concerns one host. */
export type HostLease = z.infer<typeof hostLeaseSchema>;
/** URLs that an agent is to fetch. */
export type Lease = z.infer<typeof leaseSchema>;
/** What became of one leased URL. */
export type Outcome = z.infer<typeof outcomeSchema>;
/** The outcomes of one type. */
export type OutcomeOf<Type extends Outcome["type"]> = Extract<Outcome, { type: Type }>;
/** An agent's traffic to one host, and that host's politeness state. */
export type HostReport = z.infer<typeof hostReportSchema>;
/** A batch of an agent's results. */
export type Shipment = z.infer<typeof shipmentSchema>;
/** An agent's answer to a poll (`roll-call`). */
export type Hello = z.infer<typeof helloSchema>;
/** Pages for the classifier to train on. */
export type TrainingRequest = z.infer<typeof trainingRequestSchema>;
/** The answer to a `TrainingRequest`. */
export type TrainingResult = z.infer<typeof trainingResultSchema>;
/** An error that ends one crawl. */
export type CrawlError = z.infer<typeof crawlErrorSchema>;
