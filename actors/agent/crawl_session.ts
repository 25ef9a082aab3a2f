import { setMaxListeners } from "node:events";
import { now } from "../../core/util/clock.ts";
import type { Fetcher } from "../../core/http/fetcher.ts";
import type { HostThrottle, Pool } from "../../core/politeness/host_throttle.ts";
import { originOf } from "../../core/url/normalize.ts";
import { globFilter } from "../../core/url/scope.ts";
import type { RelevanceModel } from "../../ml/contracts.ts";
import type { HostLease, Lease, Outcome, Profile, Task, ToCoordinator } from "../messages.ts";
import { timeoutFor, TIMING } from "../timing.ts";
import type { Browsers } from "./browsers.ts";
import { HostSession, type SessionContext } from "./host_session.ts";
import type { ModelCache } from "./model_cache.ts";
import { ParseQueue } from "./parse_queue.ts";
import type { ParseThread } from "./parse_thread.ts";
import { RenderStep } from "./render.ts";
import { type Result, ResultBuffer } from "./result_buffer.ts";
import { LARGE_BYTES, visit } from "./visit.ts";

/** What an agent gives each of its crawl sessions. */
export interface AgentContext extends Pick<Profile, "kind" | "allowPrivate"> {
  fetcher: Fetcher;
  throttle: HostThrottle;
  models: ModelCache;
  parseThread: ParseThread;
  documentThread: ParseThread;
  browsers: Browsers;
  send(message: ToCoordinator): void;
  /** Ends this crawl on the agent. Its other crawls continue. */
  fail(error: unknown): void;
}

interface OpenLease {
  lease: Lease;
  tasksLeft: number;
  cancel: AbortController;
  started: boolean;
}

/** How many lease ids are remembered, to ignore a lease that is delivered twice. */
const REMEMBERED_LEASES = 4096;
/** Short enough that the longest chain of redirects ends within one request to an edge agent. */
const EDGE_REDIRECT_DELAY_MS = 30_000;

/** One agent's leases, host sessions and unsent results for one crawl. */
export class CrawlSession implements Pool {
  active = 0;
  readonly #openLeases = new Map<number, OpenLease>();
  readonly #seenLeaseIds = new Set<number>();
  readonly #hostSessions = new Map<string, HostSession>();
  readonly #ended = new AbortController();
  readonly #results: ResultBuffer;
  readonly #parseQueue = new ParseQueue(() => this.agent.throttle.wake());
  #renderStep: RenderStep | undefined;
  #slots = 0;
  #lastMessageAt = now();
  #modelRequestedAt = -Infinity;

  constructor(private readonly crawl: string, private readonly agent: AgentContext) {
    setMaxListeners(0, this.#ended.signal);
    this.#results = new ResultBuffer(crawl, () => [...this.#openLeases.keys()], (shipment) => {
      agent.send(shipment);
      if (this.#isStateless) queueMicrotask(() => this.acknowledge(shipment.id, []));
    });
  }

  get isCoordinatorGone(): boolean {
    return now() - this.#lastMessageAt > timeoutFor(this.agent.kind, TIMING.peerTimeout);
  }

  /** Whether no lease is open. */
  get isIdle(): boolean {
    return this.#openLeases.size === 0;
  }

  /** Whether another request may start. */
  hasRoom(): boolean {
    return this.active < this.#slots && !this.#parseQueue.isFull && !this.#results.isFull;
  }

  /** Opens a lease, and starts its tasks once its model is cached. */
  accept(lease: Lease): void {
    this.#lastMessageAt = now();
    if (this.#seenLeaseIds.has(lease.id)) return;
    if (this.#seenLeaseIds.add(lease.id).size > REMEMBERED_LEASES) {
      this.#seenLeaseIds.delete(this.#seenLeaseIds.values().next().value!);
    }
    if (lease.model?.judge) this.agent.models.put(lease.model.hash, lease.model.judge);
    const tasksLeft = lease.hosts.reduce((sum, { tasks }) => sum + tasks.length, 0);
    const cancel = new AbortController();
    setMaxListeners(0, cancel.signal);
    this.#openLeases.set(lease.id, { lease, tasksLeft, cancel, started: false });
    this.#slots = Math.max(this.#slots, lease.slots);
    this.#startLeases();
  }

  /** Notes that a batch of results is committed, and cancels the leases that have expired. */
  acknowledge(shipment: number, voided: number[]): void {
    this.#lastMessageAt = now();
    this.#results.acknowledge(shipment);
    for (const id of voided) this.#closeLease(id);
    this.agent.throttle.wake();
  }

  /** Sends what is due and drops idle hosts. Call it a few times a second. */
  tick(): void {
    try {
      this.#startLeases();
      this.#results.tick();
    } catch (error) {
      this.agent.fail(error);
    }
    for (const [host, session] of this.#hostSessions) if (session.isStale) this.#hostSessions.delete(host);
  }

  /** Cancels all requests and leases. */
  abort(): void {
    this.#ended.abort();
    for (const id of this.#openLeases.keys()) this.#closeLease(id);
  }

  /** An edge agent lives for one request, so it gets no acknowledgements and cannot request a model. */
  get #isStateless(): boolean {
    return this.agent.kind === "edge";
  }

  /** Starts every lease whose model is cached, and requests a model that is not. */
  #startLeases(): void {
    for (const open of this.#openLeases.values()) {
      if (open.started) continue;
      const { model } = open.lease;
      const relevanceModel = model && this.agent.models.get(model.hash);
      if (!model || relevanceModel) this.#startLease(open, relevanceModel);
      else if (now() - this.#modelRequestedAt > TIMING.resend) {
        this.#modelRequestedAt = now();
        this.agent.send({ type: "model-wanted", crawl: this.crawl, hash: model.hash });
      }
      if (!open.started && this.#isStateless) this.#deferAll(open.lease);
    }
  }

  #deferAll({ id, hosts }: Lease): void {
    for (const task of hosts.flatMap(({ tasks }) => tasks)) {
      this.#finishTask({ lease: id, task: task.id, outcome: { type: "deferred" } });
    }
  }

  #finishTask(result: Result, session?: HostSession): void {
    if (--this.#openLeases.get(result.lease)!.tasksLeft === 0) this.#closeLease(result.lease);
    this.#results.add(result, session);
  }

  #startLease(open: OpenLease, relevanceModel: RelevanceModel | undefined): void {
    open.started = true;
    const { hosts, id } = open.lease;
    const { signal } = open.cancel;
    const isLocal = this.agent.kind === "local";
    // A proxy could reach a remote agent's private network, so only that agent's operator may set one.
    const rules = isLocal ? open.lease.rules : { ...open.lease.rules, proxy: undefined };
    const context = { ...this.agent, crawl: this.crawl, rules, pool: this, signal: this.#ended.signal };
    // Likewise, a crawl elsewhere may not name a program to run here.
    if (rules.render) {
      this.#renderStep ??= new RenderStep(this.agent.browsers, isLocal ? rules.browser : undefined);
    }
    const matchesGlobs = globFilter(rules.include, rules.exclude);
    const work = async (task: Task, session: HostSession, probes: boolean): Promise<void> => {
      const outcome = await session.runTask(async (): Promise<Outcome> => {
        if (probes && !await session.probe(originOf(task.url), signal)) return { type: "deferred" };
        return await visit(task, {
          session,
          rules,
          relevanceModel,
          compression: isLocal ? "fast" : "small",
          matchesGlobs,
          maxRedirectDelayMs: this.#isStateless ? EDGE_REDIRECT_DELAY_MS : TIMING.maxHostPause,
          parseQueue: this.#parseQueue,
          parseThread: this.agent.parseThread,
          documentThread: this.agent.documentThread,
          renderStep: this.#renderStep,
          largeBytes: LARGE_BYTES[this.agent.kind],
          packedModel: relevanceModel && this.agent.models.packedOf(relevanceModel),
          signal,
        });
      });
      if (!signal.aborted) this.#finishTask({ lease: id, task: task.id, outcome }, session);
    };
    for (const hostLease of hosts) {
      const session = this.#sessionFor(hostLease, context);
      for (const task of hostLease.tasks) {
        work(task, session, hostLease.probe).catch((error) => signal.aborted || this.agent.fail(error));
      }
    }
  }

  #sessionFor(hostLease: HostLease, context: SessionContext): HostSession {
    let session = this.#hostSessions.get(hostLease.host);
    if (!session) this.#hostSessions.set(hostLease.host, session = new HostSession(hostLease, context));
    session.applyLease(hostLease);
    return session;
  }

  #closeLease(id: number): void {
    const open = this.#openLeases.get(id);
    if (open?.tasksLeft) open.cancel.abort();
    this.#openLeases.delete(id);
    this.#slots = this.#openLeases.values().reduce((most, { lease }) => Math.max(most, lease.slots), 0);
  }
}
