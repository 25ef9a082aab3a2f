// One page, fetched by every rule that holds for a seed, but without a crawl.
import { setTimeout as sleep } from "node:timers/promises";
import { StandaloneAgent } from "../actors/agent/standalone.ts";
import type { Outcome } from "../actors/messages.ts";
import { NO_HTTPS, retriesFor, retryDelayMs } from "../actors/retry_rules.ts";
import { rulesOf } from "../actors/rules.ts";
import type { GivenOptions } from "../core/config/options.ts";
import { makePlan, type Plan } from "../core/config/plan.ts";
import { basicLogin, secretsOf } from "../core/config/secrets.ts";
import { InputError, JobError } from "../core/errors.ts";
import type { Reason } from "../core/fetch_error.ts";
import { parseSeed, type Seed } from "../core/input/seed.ts";
import { LIMITS } from "../core/limits.ts";
import { type Details, type PageSummary, unpackDetails } from "../core/page_summary.ts";
import { HostAccess } from "../core/politeness/host_access.ts";
import { requireBrowser } from "../core/render/find_browser.ts";
import { SiteRights } from "../core/rights/site_rights.ts";
import { hidesRules, TDMREP_PATH, type TdmRules } from "../core/rights/tdmrep.ts";
import { type Use, usesIn } from "../core/rights/uses.ts";
import { isLlmsTxtUrl } from "../core/sitemaps/llms_txt.ts";
import { isPrivateHost } from "../core/url/address.ts";
import { hostOf, originOf } from "../core/url/normalize.ts";
import { normalizeWithRoute } from "../core/url/routes.ts";
import { unpack } from "../core/util/packing.ts";
import { describeFailure } from "./describe_failure.ts";

/** Who asks for a page, how they are told of waits, and how they stop the fetch. */
export interface FetchHooks {
  /** False when the URL comes from someone who may not reach this machine's network. True by default. */
  trustsUrl?: boolean;
  notify(message: string): void;
  /** Aborting it rejects the call with the signal's reason. */
  signal?: AbortSignal;
  /** False saves the request for the site's tdmrep.json, whose reservations are then missed. True by default. */
  readsTdmrep?: boolean;
}

/** A page as an agent reads it. */
export interface FetchedPage {
  summary: PageSummary;
  details: Details;
  body: Uint8Array;
  reserved: Use[];
}

/** A robots tag speaks of indexes and links, and a single page that was asked for feeds neither. */
const ONE_PAGE = { topic: [], topics: [], encoder: undefined, robotsTags: false } satisfies GivenOptions;
/** A longer wait is announced. */
const NOTICEABLE_MS = 2000;

/** Throws an `InputError` for text that is no URL, and a `JobError` that says why a URL gave no page. */
export async function fetchPage(target: string, given: GivenOptions, hooks: FetchHooks): Promise<FetchedPage> {
  const plan = makePlan({ ...given, ...ONE_PAGE });
  const seed = parseSeed(target, plan.render !== "never");
  if (!seed) {
    const shown = target.replace(/[^/\s]*@/, "").slice(0, 200);
    throw new InputError(`"${shown}" is not an http or https URL.`, { field: "url" });
  }
  const browser = plan.render === "never" ? undefined : requireBrowser(plan.browser);
  const logins = seed.credentials ? { [originOf(seed.url)]: basicLogin(seed.credentials) } : {};
  const hostAccess = new HostAccess({ ...secretsOf(plan), logins }, hooks.trustsUrl ?? true);
  hostAccess.add(originOf(seed.url), "seed");
  const rules = rulesOf(plan, hostAccess, { linkContext: false, browser });
  await using agent = new StandaloneAgent(rules, hostAccess, hooks.signal);
  const summary = await new PageFetch(seed, plan, agent, hostAccess, hooks).run();
  const { details, body } = summary.content!;
  const reserved = await reservedUses(summary, agent, hooks);
  return { summary, details: unpackDetails(details), body: unpack(body), reserved };
}

async function reservedUses(
  { url, signals = {} }: PageSummary,
  agent: StandaloneAgent,
  hooks: FetchHooks,
): Promise<Use[]> {
  const { readsTdmrep = true } = hooks;
  let tdmRules: TdmRules = [];
  // The page's own word overrides the file.
  if (readsTdmrep && (signals.tdmMeta ?? signals.tdmHeader) === undefined) {
    const outcome = await agent.visit({ url: originOf(url) + TDMREP_PATH, hops: 0, tries: 0 }, "list");
    if (outcome.type === "list") tdmRules = outcome.tdmRules ?? [];
    else if (
      outcome.type === "deferred" ||
      (outcome.type === "failure" && (outcome.outlook !== "lasting" || hidesRules(outcome.reason)))
    ) {
      hooks.notify("warning: The site's tdmrep.json could not be read, so the page may reserve more than is shown.");
    }
  }
  return usesIn(new SiteRights(await agent.usageRulesFor(url), tdmRules).reservedFor(url, signals));
}

/** Does for one URL what a coordinator does: follows redirects to other hosts, waits, and tries again. */
class PageFetch {
  #task: { url: string; hops: number; tries: number };

  constructor(
    private readonly seed: Seed,
    private readonly plan: Plan,
    private readonly agent: StandaloneAgent,
    private readonly hostAccess: HostAccess,
    private readonly hooks: FetchHooks,
  ) {
    this.#task = { url: seed.url, hops: 0, tries: 0 };
  }

  async run(): Promise<PageSummary> {
    for (;;) {
      const outcome = await this.agent.visit(this.#task);
      if (outcome.type === "page") return this.#unlessSubstitute(outcome.stub);
      await this.#prepareNextVisit(outcome);
    }
  }

  async #prepareNextVisit(outcome: Outcome): Promise<void> {
    if (outcome.type === "deferred") return await this.#wait(0, this.#error("it is not ready to be asked"));
    if (outcome.type === "redirect") return this.#follow(outcome.to, outcome.hops);
    if (outcome.type !== "failure" && outcome.type !== "unreachable") {
      if (isLlmsTxtUrl(this.#task.url)) throw this.#failure({ reason: "document" });
      throw this.#error("it is a sitemap or a feed, not a page");
    }
    const { url, tries } = this.#task;
    if (this.seed.schemeGuessed && url === this.seed.url && NO_HTTPS.includes(outcome.reason)) {
      return this.#fallBackToHttp();
    }
    const error = this.#failure(outcome);
    const outlook = outcome.type === "failure" ? outcome.outlook : outcome.reason === "tls" ? "lasting" : "passing";
    if (tries >= retriesFor(outlook, this.plan.retries)) throw error;
    this.#task.tries++;
    await this.#wait(retryDelayMs(tries), error);
  }

  #follow(to: string, hops: number): void {
    const url = normalizeWithRoute(to);
    if (!url) throw this.#failure({ reason: "bad-redirect", detail: `redirects to ${to.slice(0, 200)}` });
    if (hops > LIMITS.redirects) throw this.#failure({ reason: "too-many-redirects" });
    this.#task = { url, hops, tries: 0 };
  }

  #fallBackToHttp(): void {
    const url = this.seed.url.replace(/^https/, "http");
    this.hostAccess.add(originOf(url), isPrivateHost(new URL(url).hostname) ? "seed" : "fallback");
    if (this.hostAccess.credentialsFor(hostOf(url))?.httpsOnly) {
      this.hooks.notify(`${hostOf(url)} is tried without TLS, and so without your headers. To send them, give ${url}`);
    }
    this.#task = { url, hops: 0, tries: 0 };
  }

  /** Waits for the host's Crawl-delay or Retry-After, unless that is longer than a response may take. */
  async #wait(leastMs: number, cause: JobError): Promise<void> {
    const { url } = this.#task;
    const askedMs = this.agent.waitMs(url);
    const asks = `${hostOf(url)} asks for a wait of ${Math.ceil(askedMs / 1000)} s`;
    if (askedMs > Math.max(1000 * this.plan.timeout, NOTICEABLE_MS)) {
      throw new JobError((option) => `${cause.message} ${asks}, which is longer than ${option("timeout")}.`);
    }
    if (askedMs > NOTICEABLE_MS) this.hooks.notify(`${asks}.`);
    const { signal } = this.hooks;
    await sleep(Math.max(leastMs, askedMs), undefined, { signal }).finally(() => signal?.throwIfAborted());
  }

  #unlessSubstitute(summary: PageSummary): PageSummary {
    const { substitute, url } = summary;
    const isRefusedLogin = substitute?.reason === "login" && this.hostAccess.hasCredentials(hostOf(url));
    if (substitute && (substitute.isSure || isRefusedLogin)) throw this.#failure(substitute);
    return summary;
  }

  #failure({ reason, detail }: { reason: Reason; detail?: string }): JobError {
    if (reason !== "private-address") return this.#error(describeFailure({ reason, detail }));
    // The detail would tell a stranger what this machine's DNS knows.
    const shown = this.hooks.trustsUrl === false ? undefined : detail;
    return this.#error(describeFailure({ reason, detail: shown }), "forbidden");
  }

  #error(why: string, code?: "forbidden"): JobError {
    const { url, hops } = this.#task;
    return new JobError(`Cannot fetch ${hops ? `${this.seed.url}, which leads to ${url}` : url}: ${why}.`, { code });
  }
}
