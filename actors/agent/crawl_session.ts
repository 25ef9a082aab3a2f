import { setMaxListeners } from "node:events";
import { now } from "../../core/util/clock.ts";
import type { Fetcher } from "../../core/http/fetcher.ts";
import type { HostThrottle, Pool } from "../../core/politeness/host_throttle.ts";
import { originOf } from "../../core/url/normalize.ts";
import { globFilter } from "../../core/url/scope.ts";
import type { RelevanceModel } from "../../ml/contracts.ts";
import type { HostLease, Lease, Outcome, Profile, Task, ToCoordinator } from "../messages.ts";
import { patienceWith, TIMING } from "../timing.ts";
import { HostSession, type SessionContext } from "./host_session.ts";
import type { ModelCache } from "./model_cache.ts";
import { ParseQueue } from "./parse_queue.ts";
import { type Result, Shipper } from "./shipper.ts";
import { visit } from "./visit.ts";

/** What the crawls of one agent share. */
export interface AgentContext extends Pick<Profile, "kind" | "allowPrivate"> {
  fetcher: Fetcher;
  throttle: HostThrottle;
  models: ModelCache;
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

/** How many lease ids are remembered, to know a doubled lease when it comes. */
const REMEMBERED_LEASES = 4096;
/** Short enough that the longest chain of redirects ends within one request to an edge agent. */
const EDGE_REDIRECT_DELAY_MS = 30_000;

/** One agent's work for one crawl. */
export class CrawlSession implements Pool {
  active = 0;
  readonly #open = new Map<number, OpenLease>();
  readonly #seen = new Set<number>();
  readonly #sessions = new Map<string, HostSession>();
  readonly #ended = new AbortController();
  readonly #shipper: Shipper;
  readonly #parseQueue = new ParseQueue(() => this.agent.throttle.wake());
  #slots = 0;
  #heardAt = now();
  #askedForModelAt = 0;

  constructor(private readonly crawl: string, private readonly agent: AgentContext) {
    setMaxListeners(0, this.#ended.signal);
    this.#shipper = new Shipper(crawl, () => [...this.#open.keys()], (shipment) => {
      agent.send(shipment);
      if (this.#isStateless) queueMicrotask(() => this.acknowledge(shipment.id, []));
    });
  }

  get isOrphaned(): boolean {
    return now() - this.#heardAt > patienceWith(this.agent.kind, TIMING.silence);
  }

  get isIdle(): boolean {
    return this.#open.size === 0;
  }

  hasRoom(): boolean {
    return this.active < this.#slots && !this.#parseQueue.isFull && !this.#shipper.isBackedUp;
  }

  accept(lease: Lease): void {
    this.#heardAt = now();
    if (this.#seen.has(lease.id)) return;
    if (this.#seen.add(lease.id).size > REMEMBERED_LEASES) this.#seen.delete(this.#seen.values().next().value!);
    if (lease.model?.judge) this.agent.models.put(lease.model.hash, lease.model.judge);
    const tasksLeft = lease.hosts.reduce((sum, { tasks }) => sum + tasks.length, 0);
    const cancel = new AbortController();
    setMaxListeners(0, cancel.signal);
    this.#open.set(lease.id, { lease, tasksLeft, cancel, started: false });
    this.#slots = Math.max(this.#slots, lease.slots);
    this.#startLeases();
  }

  acknowledge(shipment: number, voided: number[]): void {
    this.#heardAt = now();
    this.#shipper.acknowledge(shipment);
    for (const id of voided) this.#close(id);
    this.agent.throttle.wake();
  }

  tick(): void {
    try {
      this.#startLeases();
      this.#shipper.tick();
    } catch (error) {
      this.agent.fail(error);
    }
    for (const [host, session] of this.#sessions) if (session.isStale) this.#sessions.delete(host);
  }

  abandon(): void {
    this.#ended.abort();
    for (const id of this.#open.keys()) this.#close(id);
  }

  /** At the edge no later message reaches this agent: no receipt, and no model that it might ask for. */
  get #isStateless(): boolean {
    return this.agent.kind === "edge";
  }

  /** Starts every lease whose model is at hand, and asks for one that is not. */
  #startLeases(): void {
    for (const open of this.#open.values()) {
      if (open.started) continue;
      const { model } = open.lease;
      const relevanceModel = model && this.agent.models.get(model.hash);
      if (!model || relevanceModel) this.#start(open, relevanceModel);
      else if (now() - this.#askedForModelAt > TIMING.resend) {
        this.#askedForModelAt = now();
        this.agent.send({ type: "model-wanted", crawl: this.crawl, hash: model.hash });
      }
      if (!open.started && this.#isStateless) this.#handBack(open.lease);
    }
  }

  #handBack({ id, hosts }: Lease): void {
    for (const task of hosts.flatMap(({ tasks }) => tasks)) {
      this.#finish({ lease: id, task: task.id, outcome: { type: "deferred" } });
    }
  }

  #finish(result: Result, session?: HostSession): void {
    if (--this.#open.get(result.lease)!.tasksLeft === 0) this.#close(result.lease);
    this.#shipper.add(result, session);
  }

  #start(open: OpenLease, relevanceModel: RelevanceModel | undefined): void {
    open.started = true;
    const { hosts, id } = open.lease;
    const { signal } = open.cancel;
    const isLocal = this.agent.kind === "local";
    // A proxy is a way into the agent's own network, so only its operator may name one.
    const rules = isLocal ? open.lease.rules : { ...open.lease.rules, proxy: undefined };
    const context = { ...this.agent, rules, pool: this, signal: this.#ended.signal };
    const matchesGlobs = globFilter(rules.include, rules.exclude);
    const work = async (task: Task, session: HostSession, probes: boolean): Promise<void> => {
      const outcome = await session.during(async (): Promise<Outcome> => {
        if (probes && !await session.probe(originOf(task.url), signal)) return { type: "deferred" };
        return await visit(task, {
          session,
          rules,
          relevanceModel,
          compression: isLocal ? "fast" : "small",
          matchesGlobs,
          maxRedirectDelayMs: this.#isStateless ? EDGE_REDIRECT_DELAY_MS : TIMING.longestPause,
          parseQueue: this.#parseQueue,
          signal,
        });
      });
      if (!signal.aborted) this.#finish({ lease: id, task: task.id, outcome }, session);
    };
    for (const hostLease of hosts) {
      const session = this.#sessionFor(hostLease, context);
      for (const task of hostLease.tasks) {
        work(task, session, hostLease.probe).catch((error) => signal.aborted || this.agent.fail(error));
      }
    }
  }

  #sessionFor(hostLease: HostLease, context: SessionContext): HostSession {
    let session = this.#sessions.get(hostLease.host);
    if (!session) this.#sessions.set(hostLease.host, session = new HostSession(hostLease, context));
    session.takeOver(hostLease);
    return session;
  }

  #close(id: number): void {
    const open = this.#open.get(id);
    if (open?.tasksLeft) open.cancel.abort();
    this.#open.delete(id);
    this.#slots = this.#open.values().reduce((most, { lease }) => Math.max(most, lease.slots), 0);
  }
}
