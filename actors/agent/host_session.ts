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

export interface SessionContext {
  rules: Rules;
  fetcher: Fetcher;
  throttle: HostThrottle;
  pool: Pool;
  /** The agent's own setting, which no lease can override. */
  allowPrivate: boolean;
  /** Fires when the agent leaves the crawl. */
  signal: AbortSignal;
}

export interface Ask extends Pick<FetchRequest, "url" | "maxBytes" | "truncate" | "wantsBody" | "signal"> {
  headers?: Record<string, string>;
  /** Goes before the host's other waiting requests. */
  urgent: boolean;
  /** How much of the host's delay it waits for, on top of `TIMING.patience`. By default none. */
  maxDelayMs?: number;
  /** A URL that has failed before says little about its host when it fails again. */
  isRetry?: boolean;
}

const ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";
const IDLE_MS = 30_000;
/** The first also opens the connection. */
const PROBES = 2;

type Counts = Pick<HostReport, "requests" | "downloadedBytes" | "decodedBytes" | "firstByteMs" | "probeMs">;

const NO_COUNTS: Counts = { requests: 0, downloadedBytes: 0, decodedBytes: 0 };

/** One crawl's dealings with one host: its robots rules, its cookies, and polite requests. */
export class HostSession {
  readonly robots: RobotsCache;
  #cookies = new HostCookies();
  #reportedCookies: string | undefined;
  #unreported: Counts = { ...NO_COUNTS };
  #responseMs = 0;
  #tasks = 0;
  #usedAt = now();

  constructor(private hostLease: HostLease, private readonly context: SessionContext) {
    this.robots = new RobotsCache((request) =>
      this.ask({ ...request, urgent: true, maxDelayMs: TIMING.longestPause, signal: context.signal })
    );
  }

  get isStale(): boolean {
    return !this.#tasks && now() - this.#usedAt > IDLE_MS;
  }

  /** Takes up the host's state where the coordinator last saw it, which may have been on another agent. */
  takeOver(hostLease: HostLease): void {
    const { host, handover } = this.hostLease = hostLease;
    if (!handover || this.#tasks) return;
    const hostQueue = this.context.throttle.queueOf(host);
    hostQueue.pause(handover.waitMs);
    hostQueue.slowdownMs = handover.slowdownMs;
    if (!handover.memory) return;
    this.robots.restore(handover.memory.robots);
    if (handover.memory.cookies !== this.#cookies.save()) this.#cookies = new HostCookies(handover.memory.cookies);
    this.#reportedCookies = handover.memory.cookies;
  }

  async during<Result>(task: () => Promise<Result>): Promise<Result> {
    this.#tasks++;
    try {
      return await task();
    } finally {
      this.#tasks--;
      this.#usedAt = now();
    }
  }

  /** Makes one request in its turn. Resolves to nothing if that turn does not come soon enough. */
  ask(ask: Ask): Promise<FetchResponse | undefined> {
    const { throttle, pool, rules: { perHost } } = this.context;
    const { url, urgent, maxDelayMs = 0, signal } = ask;
    const maxWaitMs = TIMING.patience + Math.min(this.#delayMs, maxDelayMs);
    const permit = { delayMs: this.#delayMs, perHost, pool, maxWaitMs, urgent, signal };
    return throttle.schedule(hostOf(url), permit, (hostQueue) => this.#request(ask, hostQueue));
  }

  /** Measures the time to first byte with robots.txt, which every host serves quickly. Returns whether it answered. */
  async probe(origin: string, signal: AbortSignal): Promise<boolean> {
    const ask = {
      url: `${origin}/robots.txt`,
      maxBytes: 1,
      wantsBody: () => false,
      urgent: true,
      isRetry: true,
      signal,
    };
    const { timeoutMs } = this.context.rules;
    let least = timeoutMs;
    for (let probe = 0; probe < PROBES; probe++) {
      const response = await this.ask(ask).catch(() => undefined);
      if (!response) break;
      least = Math.min(least, response.firstByteMs);
    }
    return (this.#unreported.probeMs = least) < timeoutMs;
  }

  /** What has happened since the last report. */
  report(): HostReport {
    const { host } = this.hostLease;
    const { readyAt, slowdownMs } = this.context.throttle.queueOf(host);
    const cookies = this.#cookies.save();
    const changed = this.robots.takeChange() || cookies !== this.#reportedCookies;
    const counts = this.#unreported;
    this.#unreported = { ...NO_COUNTS };
    this.#reportedCookies = cookies;
    return {
      host,
      ...counts,
      waitMs: Math.max(0, readyAt - now()),
      slowdownMs,
      paceMs: Math.max(this.#delayMs, slowdownMs, this.#responseMs / this.context.rules.perHost),
      memory: changed ? { robots: this.robots.save(), cookies } : undefined,
    };
  }

  get #delayMs(): number {
    return Math.max(this.context.rules.delayMs, this.robots.crawlDelayMs);
  }

  async #request(ask: Ask, hostQueue: HostQueue): Promise<FetchResponse> {
    const { rules, fetcher, allowPrivate } = this.context;
    const startedAt = now();
    const slowdownMs = hostQueue.slowdownMs;
    // Only robots.txt may redirect to another host, and that host gets nothing of this one's.
    const isOwn = hostOf(ask.url) === this.hostLease.host;
    let answer: FetchResponse | FetchError;
    try {
      answer = await fetcher.fetch({
        ...ask,
        headers: { accept: ACCEPT, ...rules.headers, ...ask.headers, ...isOwn && await this.#ownHeaders(ask.url) },
        timeoutMs: rules.timeoutMs,
        proxy: rules.proxy,
        allowPrivate: allowPrivate && (rules.allowPrivate || (isOwn && this.hostLease.trusted)),
      });
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      answer = error;
    }
    backOff(hostQueue, answer, { slowdownAtStart: slowdownMs, isRetry: ask.isRetry ?? false });
    if (answer instanceof FetchError) throw answer;

    this.#responseMs += (now() - startedAt - this.#responseMs) / 4;
    this.#unreported.requests++;
    this.#unreported.firstByteMs = Math.min(this.#unreported.firstByteMs ?? Infinity, answer.firstByteMs);
    this.#unreported.downloadedBytes += answer.wireBytes;
    this.#unreported.decodedBytes += answer.body.length;
    if (isOwn) await this.#cookies.store(ask.url, answer.headers);
    return answer;
  }

  async #ownHeaders(url: string): Promise<Record<string, string>> {
    const { credentials } = this.hostLease;
    const given = credentials && (!credentials.httpsOnly || url.startsWith("https:")) ? credentials.headers : {};
    const cookie = mergeCookies(given.cookie, await this.#cookies.header(url));
    return cookie ? { ...given, cookie } : given;
  }
}

/** A cookie that the host has set since replaces the user's cookie of that name. */
function mergeCookies(given: string | undefined, received: string | undefined): string | undefined {
  if (!given || !received) return given ?? received;
  const pairs = `${given}; ${received}`.split(/;\s*/).filter(Boolean);
  return [...new Map(pairs.map((pair) => [pair.split("=")[0], pair])).values()].join("; ");
}
