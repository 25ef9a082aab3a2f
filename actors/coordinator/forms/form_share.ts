import type { Plan } from "../../../core/config/plan.ts";
import type { ReadonlyBudget } from "../../../core/frontier/budget.ts";
import { QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { Store } from "../../../core/store/store.ts";

interface Dependencies {
  store: Pick<Store, "counters" | "queries">;
  plan: Pick<Plan, "topics" | "goal">;
  budget: ReadonlyBudget;
}

/** Either side may run ahead of its share by this much of the budget, and by as much again whenever the other has no work. */
const LEAD = 0.1;
const LEAST_SHARE = 0.1;
/** Until this many requests are spent, a side's yield counts as much as the middle. */
const PRIOR = { requests: 10, yield: 0.3 };

/** Divides the budget between forms, with their queries and records, and links. */
export class FormShare {
  #lead = 0;
  /** The share of forms. */
  #share = 0.5;
  /** Relevant pages for each request that went to a link. */
  #linkYield = 0;

  constructor(private readonly deps: Dependencies) {
    // A crawl that is resumed with forms makes up for nothing.
    this.#lead = Math.abs(this.#spentOnLinks - this.#spentOnForms);
    this.widen();
  }

  /** How many more requests links may have now. */
  get linkRoom(): number {
    return Math.floor(this.#spentOnForms * (1 - this.#share) / this.#share + this.#lead - this.#spentOnLinks);
  }

  /** How many more requests queries and records may have now. */
  get formRoom(): number {
    return Math.floor(this.#spentOnLinks * this.#share / (1 - this.#share) + this.#lead - this.#spentOnForms);
  }

  /** A record that is less likely relevant than this is not worth the request: the budget is better spent on others. */
  get threshold(): number {
    const { store: { counters, queries }, budget } = this.deps;
    const records = counters.get(`page:queued:${QUEUES.records}`);
    const links = counters.queuedPages - records;
    const left = Math.max(1, Math.round(budget.left - Math.min(links, budget.left * (1 - this.#share))));
    return Math.max(records < left ? 0 : queries.priorityAt(left - 1) ?? 0, links ? this.#linkYield / 2 : 0);
  }

  /** Lets the side that has work run further ahead. */
  widen(): void {
    this.#lead += Math.ceil(LEAD * this.deps.budget.limit);
  }

  /** With a topic, the side that brings more relevant pages gets more. A hunt's links are not after pages. */
  update(): void {
    const { store: { counters, queries }, plan } = this.deps;
    if (!plan.topics.length || plan.goal === "forms") return;
    const records = queries.countRelevant();
    const yieldOf = (relevant: number, spent: number): number =>
      (relevant + PRIOR.requests * PRIOR.yield) / (spent + PRIOR.requests);
    const forms = yieldOf(records, this.#spentOnForms);
    const links = this.#linkYield = yieldOf(Math.max(0, counters.get("relevant") - records), this.#spentOnLinks);
    this.#share = Math.min(Math.max(forms ** 2 / (forms ** 2 + links ** 2), LEAST_SHARE), 1 - LEAST_SHARE);
  }

  get #spentOnForms(): number {
    const { counters } = this.deps.store;
    return counters.get(`spent:${QUEUES.queries}`) + counters.get(`spent:${QUEUES.records}`);
  }

  get #spentOnLinks(): number {
    return this.deps.budget.spent - this.#spentOnForms;
  }
}
