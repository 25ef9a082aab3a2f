import { setMaxListeners } from "node:events";
import { createSocketFetcher } from "../../core/http/socket_fetcher.ts";
import type { HostAccess } from "../../core/politeness/host_access.ts";
import { HostThrottle } from "../../core/politeness/host_throttle.ts";
import type { UsageRule } from "../../core/politeness/robots.ts";
import { hostOf, originOf } from "../../core/url/normalize.ts";
import { now } from "../../core/util/clock.ts";
import type { Outcome, Rules, Task } from "../messages.ts";
import { TIMING } from "../timing.ts";
import { Browsers } from "./browsers.ts";
import { HostSession } from "./host_session.ts";
import { ParseQueue } from "./parse_queue.ts";
import { documentThread, ParseThread } from "./parse_thread.ts";
import { RenderStep } from "./render.ts";
import { LARGE_BYTES, visit } from "./visit.ts";

/** Takes URLs through an agent's steps on the caller's thread, with no coordinator, lease or folder. */
export class StandaloneAgent implements AsyncDisposable {
  readonly #fetcher = createSocketFetcher();
  readonly #throttle = new HostThrottle();
  readonly #sessions = new Map<string, HostSession>();
  readonly #parseThread = new ParseThread();
  readonly #documentThread = documentThread();
  readonly #browsers = new Browsers({ onError() {} });
  readonly #timer = setInterval(() => this.#throttle.sweep(), TIMING.shipment);
  readonly #closed = new AbortController();
  readonly #signal: AbortSignal;

  constructor(private readonly rules: Rules, private readonly hostAccess: HostAccess, signal?: AbortSignal) {
    this.#signal = AbortSignal.any([this.#closed.signal, ...signal ? [signal] : []]);
    setMaxListeners(0, this.#signal);
  }

  /** Visits a URL as a seed whose content is wanted. Rejects if aborted, or if the browser does not start. */
  async visit(task: Pick<Task, "url" | "hops" | "tries">, kind: Task["kind"] = "page"): Promise<Outcome> {
    const { rules } = this;
    const outcome = await visit({ ...task, id: 0, kind, isSeed: true, keep: true, isRevisit: false }, {
      session: this.#sessionFor(hostOf(task.url)),
      rules,
      relevanceModel: undefined,
      packedModel: undefined,
      compression: "fast",
      matchesGlobs: () => true,
      maxRedirectDelayMs: rules.timeoutMs,
      parseQueue: new ParseQueue(() => {}),
      parseThread: this.#parseThread,
      documentThread: this.#documentThread,
      renderStep: rules.render && new RenderStep(this.#browsers, rules.browser),
      largeBytes: LARGE_BYTES.local,
      signal: this.#signal,
    });
    this.#signal.throwIfAborted();
    return outcome;
  }

  /** The usage rules in the robots.txt of a URL that has been visited. */
  async usageRulesFor(url: string): Promise<UsageRule[]> {
    return (await this.#sessionFor(hostOf(url)).robots.of(originOf(url)))?.usage ?? [];
  }

  /** The time until the URL's host may be asked again. */
  waitMs(url: string): number {
    return Math.max(0, this.#throttle.queueOf(hostOf(url)).readyAt(this.rules.delayMs) - now());
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#closed.abort();
    clearInterval(this.#timer);
    this.#throttle.sweep();
    this.#parseThread.close();
    this.#documentThread.close();
    await Promise.all([this.#fetcher.close(), this.#browsers.close()]);
  }

  #sessionFor(host: string): HostSession {
    const { rules, hostAccess } = this;
    const access = { trusted: hostAccess.isTrusted(host), credentials: hostAccess.credentialsFor(host) };
    const hostLease = { host, tasks: [], probe: false, ...access };
    const session = this.#sessions.get(host) ?? new HostSession(hostLease, {
      ...{ rules, fetcher: this.#fetcher, throttle: this.#throttle, signal: this.#signal },
      pool: { active: 0, hasRoom: () => true },
      // As for a local agent, the rules and the host's trust alone decide.
      allowPrivate: true,
    });
    session.applyLease(hostLease);
    this.#sessions.set(host, session);
    return session;
  }
}
