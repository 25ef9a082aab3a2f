import { JobError } from "../../core/errors.ts";
import { type Ending, readStatus, type Status } from "../../core/store/status.ts";
import { now } from "../../core/util/clock.ts";
import type { AgentLink } from "../cluster/agent_link.ts";
import type { Channel, Cluster, CrawlEndpoint, Incoming } from "../cluster/cluster.ts";
import type { CrawlError, SharedActor, ToSharedActor } from "../messages.ts";
import { build, type CoordinatorParts } from "./build.ts";
import type { Starts } from "./discovery/seeds.ts";
import { runJobs } from "./jobs/job.ts";
import { Outbox } from "./outbox.ts";
import type { RunConfig } from "./run_config.ts";

/** How a coordinator reaches the other actors. */
export interface Wiring {
  cluster: Cluster;
  /** The channels whose agents this crawl may use. The first is the local one, which the shared actors use too. */
  channels: Channel[];
  toSharedActor(actor: SharedActor, message: ToSharedActor): void;
}

const TICK_MS = 100;
const MAX_BATCHING_MS = 20;

/**
 * The only writer of a crawl's state. Each event is one step in one transaction: apply the event, schedule, run the
 * jobs, and test for the end. Messages leave after the commit, so the store knows of every request and receipt.
 */
export class Coordinator implements CrawlEndpoint {
  readonly #outcome = Promise.withResolvers<Ending>();
  readonly #outbox: Outbox;
  readonly #parts: CoordinatorParts;
  readonly #ticker: ReturnType<typeof setInterval>;
  readonly #inbox: Incoming[] = [];
  readonly #failingChannels = new Set<Channel>();
  #batchTimer: ReturnType<typeof setTimeout> | undefined;
  #batchingMs = 0;

  constructor(private readonly config: RunConfig, private readonly wiring: Wiring) {
    this.#outbox = new Outbox({
      toSharedActor: wiring.toSharedActor,
      step: (event) => this.#step(event),
      fail: (error) => this.fail(error),
    });
    this.#parts = build(config, this.#outbox, wiring.cluster.hosts, wiring.channels);
    wiring.cluster.join(this.#outbox.crawl, this);
    this.#ticker = setInterval(() => this.#step(() => this.#tick()), TICK_MS);
    this.#step(() => {
      const lastEnding = config.store.settings.get("ending");
      this.#parts.resume();
      for (const job of this.#parts.jobs) job.begin?.();
      if (config.fetchesNothing) {
        return this.#parts.stopCondition.endingAfterEdit(lastEnding, config.starts.seeds.length > 0);
      }
    });
  }

  /** Rejects if the crawl could not go on, as on a full disk. */
  get ended(): Promise<Ending> {
    return this.#outcome.promise;
  }

  get status(): Status {
    return readStatus(this.config.store, this.#isRunning);
  }

  /** Adds seeds and examples, just as if the run had started with them. */
  add(starts: Starts): void {
    this.#step(() => this.#parts.seeds.add(starts));
  }

  /** Ends the run at once. What was under way is fetched again when the crawl resumes. */
  stop(): void {
    this.#step(() => {
      this.#applyInbox();
      return { reason: "stopped", obstacles: [] };
    });
  }

  wake(): void {
    this.#step(() => {});
  }

  fail(error: unknown): void {
    if (!this.#isRunning) return;
    this.config.shard?.abandon();
    this.#close();
    this.#outcome.reject(error);
  }

  /** A step costs much the same for one message as for ten, so a busy coordinator takes them in batches. */
  receive(incoming: Incoming): void {
    if (this.#inbox.push(incoming) > 1) return;
    this.#batchTimer = setTimeout(() => {
      const startedAt = now();
      this.#step(() => this.#applyInbox());
      this.#batchingMs = Math.min((now() - startedAt) / 4, MAX_BATCHING_MS);
    }, this.#batchingMs);
  }

  get #isRunning(): boolean {
    return !this.#outbox.signal.aborted;
  }

  /** An event that returns an ending ends the run. */
  #step(apply: () => Ending | void): void {
    if (!this.#isRunning) return;
    try {
      const ending = this.config.store.transaction(() => {
        this.#parts.placement.refresh();
        const ending = apply() ?? this.#advance();
        if (ending) this.#recordEnding(ending);
        this.#parts.frontier.trim();
        this.config.shard?.flush();
        return ending;
      });
      this.#outbox.flush();
      this.config.shard?.committed();
      if (!ending) return;
      this.#close();
      this.#outcome.resolve(ending);
    } catch (error) {
      this.fail(error);
    }
  }

  #advance(): Ending | undefined {
    const { stopCondition, outages, jobs } = this.#parts;
    const { shard } = this.config;
    shard?.receive();
    this.#schedule();
    const stall = stopCondition.stall();
    outages.setStalled(stall !== undefined);
    const areJobsDone = runJobs(jobs, stall?.withoutAgent.length === 0);
    const ending = stall && stopCondition.ending(stall, areJobsDone);
    return shard ? shard.conclude(ending, stall !== undefined) : ending;
  }

  #schedule(): void {
    const { ranking, newBatch, scheduler, sender } = this.#parts;
    ranking.refresh();
    const batch = newBatch();
    scheduler.fill(batch);
    for (const lease of batch.close()) sender.send(lease, batch);
  }

  #applyInbox(): void {
    const { jobs, sender, receiver } = this.#parts;
    const { crawl } = this.#outbox;
    clearTimeout(this.#batchTimer);
    for (const { message, channel, agent, bytes } of this.#inbox.splice(0)) {
      const isLocal = channel === this.wiring.channels[0];
      if (!agent && !isLocal) continue;
      if (message.type === "error") throw errorOf(message, agent);
      if (!agent) jobs.forEach((job) => job.receive?.(message));
      else if (message.type === "model-wanted") sender.sendModel(agent, message.hash);
      else if (message.type === "shipment") {
        const voided = receiver.receive(message, agent, bytes);
        if (!agent.isStateless) this.#outbox.sendToAgent(agent, { type: "receipt", crawl, id: message.id, voided });
      }
    }
  }

  #tick(): void {
    const { leases, retryPolicy, placement, meter, slots, waits } = this.#parts;
    this.#applyInbox();
    leases.expire();
    retryPolicy.requeueDue();
    placement.rebalance();
    this.wiring.cluster.hosts.evictIdle();
    this.#warnOfFailingChannels();
    if (!meter.isDue) return;
    meter.save(placement.knownAgents, waits.list());
    slots.forgetRequests();
  }

  #warnOfFailingChannels(): void {
    for (const channel of this.wiring.channels) {
      const { name, problem } = channel;
      if (!problem) this.#failingChannels.delete(channel);
      else if (!this.#failingChannels.has(channel)) {
        this.#failingChannels.add(channel);
        this.#parts.notices.say(name, `warning: ${name}: ${problem.detail}.`);
      }
    }
  }

  #recordEnding(ending: Ending): void {
    const { leases, meter, placement, jobs } = this.#parts;
    leases.revoke(() => true);
    meter.save(placement.knownAgents);
    this.config.store.settings.set("ending", ending);
    for (const job of jobs) job.end?.(ending);
  }

  #close(): void {
    const { leases, placement } = this.#parts;
    const { crawl } = this.#outbox;
    this.#outbox.close();
    clearInterval(this.#ticker);
    clearTimeout(this.#batchTimer);
    leases.releaseHosts();
    this.wiring.cluster.leave(crawl);
    for (const agent of placement.knownAgents) agent.send({ type: "dismissal", crawl });
    if (this.config.plan.topics.length) this.wiring.toSharedActor("classifier", { type: "dismissal", crawl });
  }
}

/** An error in this process is mostly a bug, and keeps its stack. One from another machine names the agent. */
function errorOf({ message, stack, isForUser }: CrawlError, agent: AgentLink | undefined): Error {
  if (agent && agent.profile.kind !== "local") {
    return new JobError(`The agent ${agent.profile.name} failed: ${message}`);
  }
  if (isForUser) return new JobError(message);
  return Object.assign(new Error(message), stack && { stack });
}
