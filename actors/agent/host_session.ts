import { now } from "../../core/util/clock.ts";
import { HostCookies } from "../../core/http/cookies.ts";
import type { Fetcher, FetchRequest, FetchResponse } from "../../core/http/fetcher.ts";
import { backOff } from "../../core/politeness/back_off.ts";
import { RobotsCache } from "../../core/politeness/robots_cache.ts";
import type { HostQueue, HostThrottle, Pool } from "../../core/politeness/host_throttle.ts";
import { FetchError } from "../../core/fetch_error.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { HostLease, HostReport, Rules } from "../messages.ts";
import { TIMING } from "../timing.ts";

/** What the host sessions of one crawl share. */
export interface SessionContext {
  /** The run's id. A single page has none. */
  crawl?: string;
  rules: Rules;
  fetcher: Fetcher;
  throttle: HostThrottle;
  pool: Pool;
  /** The agent's own setting, which no lease can override. */
  allowPrivate: boolean;
  /** Fires when the agent leaves the crawl. */
  signal: AbortSignal;
}

/** A request, and how it waits in its host's queue. */
export interface HostRequest
  extends Pick<FetchRequest, "url" | "body" | "maxBytes" | "truncate" | "wantsBody" | "signal"> {
  headers?: Record<string, string>;
  /** Goes before the host's other waiting requests. */
  urgent: boolean;
  /** How much of the host's delay it waits for, on top of `TIMING.maxQueueWait`. By default none. */
  maxDelayMs?: number;
  /** Replaces that whole time. */
  maxWaitMs?: number;
  /** Called when the wait is over. */
  onSend?(): void;
  /** If a retry fails, the host is not slowed down: the fault is probably the URL's. */
  isRetry?: boolean;
}

const ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";
const IDLE_MS = 30_000;
/** The first probe includes the time to connect, so there is a second. */
const PROBES = 2;

type Counts = Pick<HostReport, "requests" | "downloadedBytes" | "decodedBytes" | "firstByteMs" | "probeMs">;

const ZERO_COUNTS: Counts = { requests: 0, downloadedBytes: 0, decodedBytes: 0 };

/** One crawl's state for one host: robots rules, cookies and counters. Every request to the host goes through it. */
export class HostSession {
  readonly robots: RobotsCache;
  /** The time that the browser takes for each of the host's pages. */
  renderMs = 0;
  #cookies = new HostCookies();
  #reportedCookies: string | undefined;
  #unreported: Counts = { ...ZERO_COUNTS };
  #responseMs = 0;
  #tasks = 0;
  #usedAt = now();

  constructor(private hostLease: HostLease, private readonly context: SessionContext) {
    this.robots = new RobotsCache(
      (request) => this.fetch({ ...request, urgent: true, maxDelayMs: TIMING.maxHostPause, signal: context.signal }),
      // The request for robots.txt started before its Crawl-delay was known.
      ({ crawlDelayMs }) => context.throttle.queueOf(hostLease.host).pause(crawlDelayMs, "crawl-delay"),
    );
  }

  /** Whether the session has been idle long enough to be dropped. */
  get isStale(): boolean {
    return !this.#tasks && now() - this.#usedAt > IDLE_MS;
  }

  /** Whether requests carry the user's headers. */
  get hasCredentials(): boolean {
    return this.hostLease.credentials !== undefined;
  }

  /** Restores the host's state from the lease's `handover`, since another agent may have had the host meanwhile. */
  applyLease(hostLease: HostLease): void {
    const { host, handover, rereadsRobots } = this.hostLease = hostLease;
    if (rereadsRobots) this.robots.expire();
    if (!handover || this.#tasks) return;
    const hostQueue = this.context.throttle.queueOf(host);
    hostQueue.pause(handover.waitMs);
    hostQueue.slowdownMs = handover.slowdownMs;
    if (!handover.memory) return;
    this.robots.restore(handover.memory.robots);
    if (handover.memory.cookies !== this.#cookies.save()) this.#cookies = new HostCookies(handover.memory.cookies);
    this.#reportedCookies = handover.memory.cookies;
  }

  /** Runs a task, during which the session counts as in use. */
  async runTask<Result>(task: () => Promise<Result>): Promise<Result> {
    this.#tasks++;
    try {
      return await task();
    } finally {
      this.#tasks--;
      this.#usedAt = now();
    }
  }

  /** Makes one request when the throttle allows. Resolves to undefined if it cannot start in time. */
  fetch(request: HostRequest): Promise<FetchResponse | undefined> {
    const { throttle, pool, rules: { perHost, delayMs }, crawl = "" } = this.context;
    const { url, urgent, maxDelayMs = 0, signal } = request;
    const maxWaitMs = request.maxWaitMs ?? TIMING.maxQueueWait + Math.min(this.delayMs, maxDelayMs);
    const requester = { crawl, signal: this.context.signal };
    const { crawlDelayMs } = this.robots;
    const permit = { requester, delayMs, crawlDelayMs, perHost, pool, maxWaitMs, urgent, signal };
    return throttle.schedule(hostOf(url), permit, (hostQueue) => this.#send(request, hostQueue));
  }

  /** Measures the time to first byte with robots.txt, which every host serves quickly. Returns whether it answered. */
  async probe(origin: string, signal: AbortSignal): Promise<boolean> {
    const request = {
      url: `${origin}/robots.txt`,
      maxBytes: 1,
      wantsBody: () => false,
      urgent: true,
      isRetry: true,
      signal,
    };
    const { timeoutMs } = this.context.rules;
    let fastestMs = timeoutMs;
    for (let probe = 0; probe < PROBES; probe++) {
      const response = await this.fetch(request).catch(() => undefined);
      if (!response) break;
      fastestMs = Math.min(fastestMs, response.firstByteMs);
    }
    return (this.#unreported.probeMs = fastestMs) < timeoutMs;
  }

  /** The counts since the last report, and the host's state. `memory` holds robots rules and cookies, if changed. */
  report(): HostReport {
    const { host } = this.hostLease;
    const { pausedUntil, pauseCause, delay, slowdownMs } = this.context.throttle.queueOf(host);
    const cookies = this.#cookies.save();
    const changed = this.robots.takeChange() || cookies !== this.#reportedCookies;
    const counts = this.#unreported;
    this.#unreported = { ...ZERO_COUNTS };
    this.#reportedCookies = cookies;
    return {
      host,
      ...counts,
      waitMs: Math.max(0, pausedUntil - now()),
      pauseCause,
      delay: delay && { crawl: delay.crawl, ms: delay.ms, elapsedMs: now() - delay.since },
      slowdownMs,
      paceMs: Math.max(this.delayMs, slowdownMs, this.#responseMs / this.context.rules.perHost, this.renderMs),
      memory: changed ? { robots: this.robots.save(), cookies } : undefined,
    };
  }

  /** A session for a host that this one's pages call on. It is not trusted, and only its own site's gets headers. */
  forOtherHost(host: string, isOwnSite: boolean, timeoutShare: number): HostSession {
    const { rules } = this.context;
    const given = isOwnSite ? this.hostLease.credentials : undefined;
    const headers = Object.entries(given?.headers ?? {}).filter(([name]) => name !== given?.hostOnly);
    const credentials = given && { headers: Object.fromEntries(headers), httpsOnly: given.httpsOnly };
    return new HostSession(
      { host, tasks: [], trusted: false, probe: false, credentials },
      { ...this.context, rules: { ...rules, timeoutMs: timeoutShare * rules.timeoutMs } },
    );
  }

  /** The Set-Cookie lines that give a page's scripts the cookies that they may read. */
  cookiesForScripts(url: string): Promise<string[]> {
    return this.#cookies.linesForScripts(url);
  }

  /** The least time between two requests. */
  get delayMs(): number {
    return Math.max(this.context.rules.delayMs, this.robots.crawlDelayMs);
  }

  async #send(request: HostRequest, hostQueue: HostQueue): Promise<FetchResponse> {
    const { rules, fetcher, allowPrivate } = this.context;
    request.onSend?.();
    const startedAt = now();
    const slowdownMs = hostQueue.slowdownMs;
    // Only robots.txt may redirect to another host, which must not get this host's credentials or cookies.
    const isSameHost = hostOf(request.url) === this.hostLease.host;
    let response: FetchResponse | FetchError;
    try {
      response = await fetcher.fetch({
        ...request,
        headers: {
          accept: ACCEPT,
          ...rules.headers,
          ...request.headers,
          ...isSameHost && await this.#authHeaders(request),
        },
        timeoutMs: rules.timeoutMs,
        proxy: rules.proxy,
        allowPrivate: allowPrivate && (rules.allowPrivate || (isSameHost && this.hostLease.trusted)),
      });
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      response = error;
    }
    backOff(hostQueue, response, { slowdownAtStart: slowdownMs, isRetry: request.isRetry ?? false });
    if (response instanceof FetchError) throw response;

    this.#responseMs += (now() - startedAt - this.#responseMs) / 4;
    this.#unreported.requests++;
    this.#unreported.firstByteMs = Math.min(this.#unreported.firstByteMs ?? Infinity, response.firstByteMs);
    this.#unreported.downloadedBytes += response.wireBytes;
    this.#unreported.decodedBytes += response.body.length;
    if (isSameHost) await this.#cookies.store(request.url, response.headers);
    return response;
  }

  async #authHeaders({ url, headers }: HostRequest): Promise<Record<string, string>> {
    const { credentials } = this.hostLease;
    const given = credentials && (!credentials.httpsOnly || url.startsWith("https:")) ? credentials.headers : {};
    const cookie = mergeCookies(mergeCookies(given.cookie, headers?.cookie), await this.#cookies.header(url));
    return cookie ? { ...given, cookie } : given;
  }
}

/** A cookie that the host has set since replaces the user's cookie of that name. */
function mergeCookies(given: string | undefined, received: string | undefined): string | undefined {
  if (!given || !received) return given ?? received;
  const pairs = `${given}; ${received}`.split(/;\s*/).filter(Boolean);
  return [...new Map(pairs.map((pair) => [pair.split("=")[0], pair])).values()].join("; ");
}
