import { UrlFilter } from "../../core/frontier/url_filter.ts";
import { Budget } from "../../core/frontier/budget.ts";
import { Frontier } from "../../core/frontier/frontier.ts";
import { huntsForms, type Plan } from "../../core/config/plan.ts";
import { Privileges } from "../../core/politeness/privileges.ts";
import type { StartRole } from "../../core/store/starts.ts";
import type { Store } from "../../core/store/store.ts";
import type { Strategy } from "../../ml/contracts.ts";
import { type FormHunt, formHunt } from "../../ml/forms/hunt.ts";
import { STRATEGIES } from "../../ml/strategies/index.ts";
import type { RunConfig } from "./run_config.ts";
import { Notices } from "./notices.ts";
import { Outages } from "./scheduling/outages.ts";
import type { Outbox } from "./outbox.ts";

/** The state of one crawl, which the parts of its coordinator share. */
export class Ledger {
  readonly store: Store;
  readonly plan: Plan;
  readonly mode: "crawl" | "examples" | "recrawl";
  readonly frontier: Frontier;
  readonly budget: Budget;
  readonly urlFilter: UrlFilter;
  readonly privileges: Privileges;
  readonly strategy: Strategy;
  /** The strategy again, when the goal is forms. */
  readonly hunt: FormHunt | undefined;
  readonly notices: Notices;
  readonly outages = new Outages();

  constructor(readonly config: RunConfig, readonly outbox: Outbox) {
    const { store, plan } = config;
    this.store = store;
    this.plan = plan;
    this.mode = config.recrawl ? "recrawl" : config.examplesOnly ? "examples" : "crawl";
    this.frontier = new Frontier(store.urls, store.counters);
    this.budget = new Budget(plan.maxPages, this.frontier, store.counters);
    this.urlFilter = new UrlFilter(plan);
    this.privileges = new Privileges(config.secrets, config.trustsSeeds);
    this.hunt = huntsForms(plan) ? formHunt(plan.topics, plan) : undefined;
    this.strategy = config.strategy ?? this.hunt ?? STRATEGIES[plan.strategy](plan.topics);
    this.notices = new Notices(config.notify);
    for (const { origin, role } of store.starts.all()) this.#applyStart(origin, role);
  }

  /** Whether the order of fetches depends on what earlier ones found. */
  get isFocused(): boolean {
    return this.plan.strategy !== "breadth-first" || this.config.strategy !== undefined;
  }

  get keepsAll(): boolean {
    return this.plan.keep === "all" || !this.plan.topics.length;
  }

  get examplesLeft(): number {
    return this.store.counters.sum("example:queued") + this.store.counters.get("example:leased");
  }

  mayBePrivate(host: string): boolean {
    return this.plan.allowPrivate || this.privileges.isTrusted(host);
  }

  addStart(origin: string, role: StartRole): void {
    this.store.starts.add(origin, role);
    this.#applyStart(origin, role);
  }

  #applyStart(origin: string, role: StartRole): void {
    if (role !== "example") this.urlFilter.addSite(origin);
    this.privileges.add(origin, role);
  }
}
