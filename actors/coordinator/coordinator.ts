import { now } from "../../core/clock.ts";
import type { Entry } from "../../core/frontier/entry.ts";
import { type Ending, readStatus, type Status } from "../../core/store/status.ts";
import type { AgentLink } from "../hub/agent_link.ts";
import type { Arrival, Hub, Line, Member } from "../hub/hub.ts";
import type { ToAgent, ToClassifier } from "../messages.ts";
import { Discovery } from "./discovery.ts";
import { Dispatcher } from "./dispatcher.ts";
import { Finisher } from "./finisher.ts";
import { Intake } from "./intake.ts";
import { LeaseTable } from "./lease_table.ts";
import { LeaseWriter } from "./lease_writer.ts";
import { type Charter, Ledger } from "./ledger.ts";
import { Listings } from "./listings.ts";
import { Placement } from "./placement.ts";
import { ProgressMeter } from "./progress_meter.ts";
import { Receiving } from "./receiving.ts";
import { resume, type Resumption } from "./resume.ts";
import { Round } from "./round.ts";
import { sow, type Starts } from "./seeding.ts";
import { Setbacks } from "./setbacks.ts";
import { Slots } from "./slots.ts";
import { Tutor } from "./tutor.ts";

/** How a coordinator reaches the other actors. */
export interface Wiring {
  hub: Hub;
  /** The lines whose agents this crawl may use. The first is the local one. */
  lines: Line[];
  toClassifier(message: ToClassifier): void;
}

const TICK_MS = 100;

/**
 * The only writer of a crawl's state. Each event is one step: apply it, grant what can be granted, commit, and only
 * then send. So nothing is ever requested or acknowledged that the store does not know of.
 */
export class Coordinator implements Member {
  readonly #crawl = crypto.randomUUID().slice(-12);
  readonly #outcome = Promise.withResolvers<Ending>();
  readonly #ledger: Ledger;
  readonly #leases: LeaseTable;
  readonly #discovery: Discovery;
  readonly #setbacks: Setbacks;
  readonly #tutor: Tutor;
  readonly #dispatcher: Dispatcher;
  readonly #writer: LeaseWriter;
  readonly #receiving: Receiving;
  readonly #finisher: Finisher;
  readonly #meter: ProgressMeter;
  readonly #ticker: ReturnType<typeof setInterval>;
  readonly #placement: Placement;
  readonly #slots: Slots;
  #afterCommit: (() => void)[] = [];
  #isOver = false;

  constructor(charter: Charter, private readonly wiring: Wiring, starts: Starts, resumption: Resumption) {
    const ledger = this.#ledger = new Ledger(charter), registry = wiring.hub.hosts;
    const leases = this.#leases = new LeaseTable(registry);
    const discovery = this.#discovery = new Discovery(ledger);
    const setbacks = this.#setbacks = new Setbacks(ledger);
    const listings = new Listings(ledger, discovery);
    const tutor = this.#tutor = new Tutor(this.#crawl, ledger, discovery, (message) => {
      this.#afterCommit.push(() => wiring.toClassifier(message));
    });
    const dispatcher = this.#dispatcher = new Dispatcher(ledger, leases, listings, tutor);
    this.#writer = new LeaseWriter(this.#crawl, ledger, registry);
    const meter = this.#meter = new ProgressMeter(ledger.store);
    const placement = this.#placement = new Placement(ledger.plan.pin, registry, wiring.lines, meter.moved.bind(meter));
    this.#slots = new Slots(ledger.plan.concurrency);
    const intake = new Intake(ledger, { discovery, listings, setbacks });
    this.#receiving = new Receiving(ledger, { leases, registry, placement, intake, meter });
    this.#finisher = new Finisher(ledger, {
      leases,
      registry,
      placement,
      dispatcher,
      setbacks,
      tutor,
      lines: wiring.lines,
    });

    wiring.hub.join(this.#crawl, this);
    this.#ticker = setInterval(() => this.#step(() => this.#tick()), TICK_MS);
    this.#step(() => resume(ledger, { discovery, registry }, starts, resumption));
  }

  /** Rejects if the crawl could not go on, as on a full disk. */
  get ended(): Promise<Ending> {
    return this.#outcome.promise;
  }

  get status(): Status {
    return readStatus(this.#ledger.store, !this.#isOver);
  }

  add(starts: Starts): void {
    this.#step(() => void sow(this.#ledger, starts));
  }

  /** Ends the run at once. What was under way is fetched again when the crawl resumes. */
  stop(): void {
    this.#step(() => ({ reason: "stopped", obstacles: [] }));
  }

  wake(): void {
    this.#step(() => {});
  }

  fail(error: unknown): void {
    if (this.#isOver) return;
    this.#leave();
    this.#outcome.reject(error);
  }

  receive({ message, line, agent, bytes }: Arrival): void {
    if (!this.wiring.lines.includes(line)) return;
    this.#step(() => {
      if (message.type === "learned") return void (line === this.wiring.lines[0] && this.#tutor.receive(message));
      if (!agent) return;
      if (message.type === "model-wanted") return this.#supplyModel(agent, message.hash);
      const voided = this.#receiving.take(message, agent, bytes);
      this.#reply(agent, { type: "receipt", crawl: this.#crawl, id: message.id, voided });
    });
  }

  #supplyModel(agent: AgentLink, asked: string): void {
    const { hash, judge } = this.#tutor.model ?? {};
    // An edge agent gets it with its next lease.
    agent.models.delete(asked);
    if (!hash || !judge || agent.isStateless) return;
    agent.models.add(hash);
    this.#reply(agent, { type: "model", crawl: this.#crawl, asked, hash, judge });
  }

  #reply(agent: AgentLink, message: ToAgent): void {
    if (!agent.isStateless) this.#afterCommit.push(() => agent.send(message));
  }

  #step(event: () => Ending | void): void {
    if (this.#isOver) return;
    const { store, frontier } = this.#ledger;
    this.#placement.refresh();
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
    if (this.#discovery.ranksAreStale && this.#ledger.budget.left > 0) this.#discovery.rerank();
    const parts = {
      leases: this.#leases,
      registry: this.wiring.hub.hosts,
      placement: this.#placement,
      slots: this.#slots,
    };
    const round = new Round(this.#ledger, parts);
    this.#dispatcher.fill(round);
    for (const lease of round.close()) {
      const message = this.#writer.write(lease, round, this.#tutor.model);
      this.#afterCommit.push(() => lease.agent.send(message));
    }
    const ending = this.#finisher.check();
    if (!ending) this.#tutor.step();
    return ending;
  }

  #tick(): void {
    this.#requeue(this.#leases.void((lease) => lease.deadline < now()));
    this.#setbacks.tick();
    this.#placement.rebalance();
    this.wiring.hub.hosts.sweep();
    if (this.#meter.tick(this.#placement.known)) this.#slots.forgetClaims();
  }

  /** Whether these were requested is unknown, so they stay paid for. */
  #requeue(entries: Entry[]): void {
    for (const entry of entries) if (entry.state === "leased") this.#ledger.budget.settle(entry, { state: "queued" });
  }

  #record(ending: Ending): void {
    this.#requeue(this.#leases.void(() => true));
    this.#meter.save(this.#placement.known);
    this.#ledger.store.settings.set("ending", ending);
  }

  #leave(): void {
    this.#isOver = true;
    clearInterval(this.#ticker);
    this.#leases.void(() => true);
    this.wiring.hub.leave(this.#crawl);
    const dismissal = { type: "dismissal", crawl: this.#crawl } as const;
    for (const agent of this.#placement.known) agent.send(dismissal);
    if (this.#ledger.plan.topics.length) this.wiring.toClassifier(dismissal);
  }
}
