import { now } from "../../core/util/clock.ts";
import { type Ending, readStatus, type Status } from "../../core/store/status.ts";
import type { AgentLink } from "../cluster/agent_link.ts";
import type { Channel, Cluster, CrawlEndpoint, Incoming } from "../cluster/cluster.ts";
import type { ToAgent, ToSharedActor } from "../messages.ts";
import type { RunConfig } from "./run_config.ts";
import type { OpenLease } from "./scheduling/leases.ts";
import { Ledger } from "./ledger.ts";
import type { Outbox, SharedActor } from "./outbox.ts";
import { resume } from "./resume.ts";
import { LeaseBatch } from "./scheduling/batch.ts";
import { addSeeds, type Starts } from "./discovery/seeds.ts";
import { Staff } from "./build.ts";

/** How a coordinator reaches the other actors. */
export interface Wiring {
  cluster: Cluster;
  /** The lines whose agents this crawl may use. The first is the local one, on which the offices answer too. */
  channels: Channel[];
  toSharedActor(actor: SharedActor, message: ToSharedActor): void;
}

const TICK_MS = 100;
const LONGEST_GATHERING_MS = 20;

/**
 * The only writer of a crawl's state. Each event is one step: apply it, grant what can be granted, commit, and only
 * then send. So nothing is ever requested or acknowledged that the store does not know of.
 */
export class Coordinator implements CrawlEndpoint {
  readonly #crawl = crypto.randomUUID().slice(-12);
  readonly #outcome = Promise.withResolvers<Ending>();
  readonly #over = new AbortController();
  readonly #afterCommit: (() => void)[] = [];
  readonly #ledger: Ledger;
  readonly #staff: Staff;
  readonly #ticker: ReturnType<typeof setInterval>;
  readonly #inbox: Incoming[] = [];
  #gathering: ReturnType<typeof setTimeout> | undefined;
  #gatherMs = 0;

  constructor(config: RunConfig, private readonly wiring: Wiring) {
    this.#ledger = new Ledger(config, this.#outbox());
    this.#staff = new Staff(this.#ledger, wiring.cluster.hosts, wiring.channels);
    wiring.cluster.join(this.#crawl, this);
    this.#ticker = setInterval(() => this.#step(() => this.#tick()), TICK_MS);
    this.#step(() => {
      resume(this.#ledger, this.#staff);
      for (const job of this.#staff.jobs) job.begin?.();
    });
  }

  /** Rejects if the crawl could not go on, as on a full disk. */
  get ended(): Promise<Ending> {
    return this.#outcome.promise;
  }

  get status(): Status {
    return readStatus(this.#ledger.store, !this.#over.signal.aborted);
  }

  add(starts: Starts): void {
    this.#step(() => void addSeeds(this.#ledger, starts));
  }

  /** Ends the run at once. What was under way is fetched again when the crawl resumes. */
  stop(): void {
    this.#step(() => {
      this.#takeInbox();
      return { reason: "stopped", obstacles: [] };
    });
  }

  wake(): void {
    this.#step(() => {});
  }

  fail(error: unknown): void {
    if (this.#over.signal.aborted) return;
    this.#leave();
    this.#outcome.reject(error);
  }

  /** A step costs much the same for one message as for ten, so a busy coordinator lets them gather. */
  receive(incoming: Incoming): void {
    if (this.#inbox.push(incoming) > 1) return;
    this.#gathering = setTimeout(() => {
      const startedAt = now();
      this.#step(() => this.#takeInbox());
      this.#gatherMs = Math.min((now() - startedAt) / 4, LONGEST_GATHERING_MS);
    }, this.#gatherMs);
  }

  #takeInbox(): void {
    const { training, changeDetection, receiver } = this.#staff;
    clearTimeout(this.#gathering);
    for (const { message, channel, agent, bytes } of this.#inbox.splice(0)) {
      const isLocal = channel === this.wiring.channels[0];
      if (message.type === "learned" && isLocal) training.receive(message);
      if (message.type === "compared" && isLocal) changeDetection.receive(message);
      if (message.type === "model-wanted" && agent) this.#supplyModel(agent, message.hash);
      if (message.type === "shipment" && agent) {
        const voided = receiver.take(message, agent, bytes);
        this.#reply(agent, { type: "receipt", crawl: this.#crawl, id: message.id, voided });
      }
    }
  }

  #step(event: () => Ending | void): void {
    if (this.#over.signal.aborted) return;
    const { store, frontier } = this.#ledger;
    this.#staff.placement.refresh();
    try {
      const ending = store.transaction(() => {
        const ending = event() ?? this.#advance();
        if (ending) this.#record(ending);
        frontier.trim();
        return ending;
      });
      for (const send of this.#afterCommit.splice(0)) send();
      if (!ending) return;
      this.#leave();
      this.#outcome.resolve(ending);
    } catch (error) {
      this.fail(error);
    }
  }

  #advance(): Ending | undefined {
    const { discovery, scheduler, writer, training, stopCondition } = this.#staff;
    discovery.rerankIfStale();
    const round = new LeaseBatch(this.#ledger, this.#staff);
    scheduler.fill(round);
    for (const lease of round.close()) {
      const message = writer.write(lease, round, training.model);
      this.#afterCommit.push(() => lease.agent.send(message));
    }
    return stopCondition.check();
  }

  #tick(): void {
    const { retryPolicy, placement, registry, meter, slots } = this.#staff;
    this.#takeInbox();
    this.#requeue((lease) => lease.deadline < now());
    retryPolicy.tick();
    placement.rebalance();
    registry.sweep();
    if (meter.tick(placement.known)) slots.forgetClaims();
  }

  /** Whether the URLs of a void lease were requested is unknown, so they stay paid for. */
  #requeue(isVoid: (lease: OpenLease) => boolean): void {
    for (const entry of this.#staff.leases.void(isVoid)) {
      if (entry.state === "leased") this.#ledger.budget.settle(entry, { state: "queued" });
    }
  }

  #record(ending: Ending): void {
    const { store: { settings }, mode } = this.#ledger;
    const round = settings.get("round");
    this.#requeue(() => true);
    this.#staff.meter.save(this.#staff.placement.known);
    settings.set("ending", ending);
    if (mode === "recrawl" && round && ending.reason !== "stopped") settings.set("round", { ...round, finished: true });
  }

  #leave(): void {
    const { leases, placement } = this.#staff;
    const dismissal = { type: "dismissal", crawl: this.#crawl } as const;
    this.#over.abort();
    clearInterval(this.#ticker);
    clearTimeout(this.#gathering);
    leases.void(() => true);
    this.wiring.cluster.leave(this.#crawl);
    for (const agent of placement.known) agent.send(dismissal);
    if (this.#ledger.plan.topics.length) this.wiring.toSharedActor("classifier", dismissal);
  }

  #supplyModel(agent: AgentLink, asked: string): void {
    const { hash, judge } = this.#staff.training.model ?? {};
    // An edge agent gets it with its next lease.
    agent.models.delete(asked);
    if (!hash || !judge || agent.isStateless) return;
    agent.models.add(hash);
    this.#reply(agent, { type: "model", crawl: this.#crawl, asked, hash, judge });
  }

  #reply(agent: AgentLink, message: ToAgent): void {
    if (!agent.isStateless) this.#afterCommit.push(() => agent.send(message));
  }

  #outbox(): Outbox {
    return {
      crawl: this.#crawl,
      signal: this.#over.signal,
      send: (actor, message) => void this.#afterCommit.push(() => this.wiring.toSharedActor(actor, message)),
      later: (work, apply) =>
        void this.#afterCommit.push(() =>
          work().then((result) => this.#step(() => apply(result)), (error) => this.fail(error))
        ),
    };
  }
}
