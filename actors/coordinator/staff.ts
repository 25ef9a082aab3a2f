import type { HostRegistry } from "../hub/host_registry.ts";
import type { Line } from "../hub/hub.ts";
import type { Chore } from "./chores/chore.ts";
import { Comparer } from "./chores/comparer.ts";
import { Courier } from "./chores/courier.ts";
import { Refetcher } from "./chores/refetcher.ts";
import { RevisitRound } from "./chores/revisit_round.ts";
import { Scout } from "./chores/scout.ts";
import { Tutor } from "./chores/tutor.ts";
import { Chronicle } from "./chronicle.ts";
import { Discovery } from "./discovery.ts";
import { Dispatcher } from "./dispatcher.ts";
import { Finisher } from "./finisher.ts";
import { Intake } from "./intake.ts";
import { LeaseTable } from "./lease_table.ts";
import { LeaseWriter } from "./lease_writer.ts";
import type { Ledger } from "./ledger.ts";
import { Listings } from "./listings.ts";
import { Obstacles } from "./obstacles.ts";
import { Placement } from "./placement.ts";
import { ProgressMeter } from "./progress_meter.ts";
import { Receiving } from "./receiving.ts";
import { Setbacks } from "./setbacks.ts";
import { Slots } from "./slots.ts";

/** The parts of a coordinator, each made after those that it uses. */
export class Staff {
  readonly meter: ProgressMeter;
  readonly leases: LeaseTable;
  readonly slots: Slots;
  readonly placement: Placement;
  readonly obstacles: Obstacles;
  readonly discovery: Discovery;
  readonly listings: Listings;
  readonly chronicle: Chronicle;
  readonly setbacks: Setbacks;
  readonly intake: Intake;
  readonly receiving: Receiving;
  readonly tutor: Tutor;
  readonly comparer: Comparer;
  readonly dispatcher: Dispatcher;
  readonly writer: LeaseWriter;
  /** In the order in which they finish. */
  readonly chores: Chore[];
  readonly finisher: Finisher;

  constructor(ledger: Ledger, readonly registry: HostRegistry, readonly lines: Line[]) {
    const { plan, store, mode, charter: { recrawl } } = ledger;
    this.meter = new ProgressMeter(store);
    this.leases = new LeaseTable(registry);
    this.slots = new Slots(plan.concurrency);
    this.placement = new Placement(plan.pin, registry, lines, (...move) => this.meter.moved(...move));
    this.obstacles = new Obstacles(ledger.outages, registry, this.placement);
    this.discovery = new Discovery(ledger);
    this.listings = new Listings(ledger, this.discovery);
    this.chronicle = new Chronicle(ledger);
    this.setbacks = new Setbacks(ledger, this.chronicle);
    this.intake = new Intake(ledger, this);
    this.receiving = new Receiving(ledger, this);
    this.tutor = new Tutor(ledger, this.discovery);
    this.comparer = new Comparer(ledger, this.chronicle);
    this.dispatcher = new Dispatcher(ledger, this.leases, this.listings, this.tutor, this.obstacles);
    this.writer = new LeaseWriter(ledger, registry);
    this.chores = [
      ...recrawl ? [new RevisitRound(ledger, recrawl)] : [],
      ...mode === "crawl" && plan.searxng ? [new Scout(ledger, this.discovery, plan.searxng)] : [],
      this.comparer,
      new Courier(ledger),
      this.tutor,
      ...mode === "crawl" ? [new Refetcher(ledger)] : [],
    ];
    this.finisher = new Finisher(ledger, this);
  }
}
