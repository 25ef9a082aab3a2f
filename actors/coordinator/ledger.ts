import { Admission } from "../../core/frontier/admission.ts";
import { Budget } from "../../core/frontier/budget.ts";
import { Frontier } from "../../core/frontier/frontier.ts";
import type { Plan } from "../../core/plan.ts";
import { Privileges } from "../../core/politeness/privileges.ts";
import type { StartRole } from "../../core/store/starts.ts";
import type { Store } from "../../core/store/store.ts";
import type { Strategy } from "../../ml/contracts.ts";
import { STRATEGIES } from "../../ml/strategies/index.ts";
import { Notices } from "./notices.ts";
import { Outages } from "./outages.ts";

export interface Charter {
  store: Store;
  plan: Plan;
  /** See `Secrets`. */
  logins: Record<string, string>;
  /** Whether the hosts of seeds may be private ones even without `allowPrivate`. */
  trustsSeeds: boolean;
  /** Whether this run only fetches the examples and learns from them. */
  examplesOnly: boolean;
  /** Takes a line that the user should read now. */
  notify(message: string): void;
}

/** The state of one crawl, which the parts of its coordinator share. */
export class Ledger {
  readonly store: Store;
  readonly plan: Plan;
  readonly frontier: Frontier;
  readonly budget: Budget;
  readonly admission: Admission;
  readonly privileges: Privileges;
  readonly strategy: Strategy;
  readonly notices: Notices;
  readonly examplesOnly: boolean;
  readonly outages = new Outages();

  constructor({ store, plan, logins, trustsSeeds, examplesOnly, notify }: Charter) {
    this.store = store;
    this.plan = plan;
    this.examplesOnly = examplesOnly;
    this.frontier = new Frontier(store.urls, store.tally);
    this.budget = new Budget(plan.maxPages, this.frontier, store.tally);
    this.admission = new Admission(plan);
    this.privileges = new Privileges({ header: plan.header, logins }, trustsSeeds);
    this.strategy = STRATEGIES[plan.strategy](plan.topics);
    this.notices = new Notices(notify);
    for (const { origin, role } of store.starts.all()) this.#applyStart(origin, role);
  }

  /** Whether the order of fetches depends on what earlier ones found. */
  get isFocused(): boolean {
    return this.plan.strategy !== "breadth-first";
  }

  get keepsAll(): boolean {
    return this.plan.keep === "all" || !this.plan.topics.length;
  }

  get examplesLeft(): number {
    return this.store.tally.sum("example:queued") + this.store.tally.get("example:leased");
  }

  addStart(origin: string, role: StartRole): void {
    this.store.starts.add(origin, role);
    this.#applyStart(origin, role);
  }

  #applyStart(origin: string, role: StartRole): void {
    if (role !== "example") this.admission.addSite(origin);
    this.privileges.add(origin, role);
  }
}
