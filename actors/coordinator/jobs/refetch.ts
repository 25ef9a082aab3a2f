import type { Plan } from "../../../core/config/plan.ts";
import type { ReadonlyBudget } from "../../../core/frontier/budget.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import type { Store } from "../../../core/store/store.ts";
import type { AgentLink } from "../../cluster/agent_link.ts";
import type { Placement } from "../scheduling/placement.ts";
import type { Job } from "./job.ts";

interface Dependencies {
  store: Pick<Store, "counters" | "pages">;
  plan: Pick<Plan, "topics">;
  frontier: ReadonlyFrontier;
  urls: UrlStates;
  budget: ReadonlyBudget;
  placement: Pick<Placement, "knownAgents">;
  keepsAll: boolean;
  hasScorer: boolean;
}

/** About as many pages as the classifier's training set holds. Later verdicts are seldom revised. */
const EARLY_PAGES = 2000;
/** The share of the budget, and the most pages, that are held back for what the crawl's last models promote. */
const MARGIN_SHARE = 0.05;
const MAX_MARGIN = 100;
const MARGIN_DIVISOR = 4;

/**
 * Sees to it that a page is kept if a later model finds it relevant. Local agents send the content of every early page.
 * Any other such page is fetched again, and charged again, from budget that is held back from new links. That waits
 * until links have had all the rest, since a verdict may change back.
 */
export class RefetchJob implements Job {
  readonly #refetched = new Set<string>();
  /** Whether a later model can make a page relevant that was not kept. */
  readonly #mayPromote: boolean;
  #margin: number;
  /** The promoted pages that cannot be fetched again, as when their host is down. */
  #unavailable = 0;

  constructor(private readonly deps: Dependencies) {
    const { plan, budget, keepsAll, hasScorer } = deps;
    this.#mayPromote = !keepsAll && !hasScorer && plan.topics.some(({ limit }) => limit === undefined);
    this.#margin = this.#mayPromote ? Math.min(Math.floor(MARGIN_SHARE * budget.limit), MAX_MARGIN) : 0;
  }

  /** The budget that new links may not use. */
  get reserved(): number {
    const { store, placement, budget } = this.deps;
    const margin = placement.knownAgents.every((agent) => this.wantsAllContentFrom(agent)) ? 0 : this.#margin;
    return Math.max(0, store.counters.get("promoted") - this.#unavailable) + margin + budget.reservedElsewhere;
  }

  /** Whether an agent is to send a new page's content whatever its score. */
  wantsAllContentFrom({ profile }: AgentLink): boolean {
    return this.#mayPromote && profile.kind === "local" && this.deps.store.counters.get("pages") < EARLY_PAGES;
  }

  run(isIdle: boolean): boolean {
    const { store, frontier, urls, budget } = this.deps;
    if (!isIdle || !budget.left) return true;
    const promoted = store.counters.get("promoted");
    const due = promoted ? store.pages.promoted(budget.left).filter((url) => !this.#refetched.has(url)) : [];
    for (const url of due) {
      urls.refetch(frontier.find(url)!);
      this.#refetched.add(url);
    }
    if (due.length) return false;
    if (budget.left > this.reserved) return true;
    // The margin goes to new links in steps, since their pages may promote others.
    this.#unavailable = promoted;
    this.#margin = Math.floor(this.#margin / MARGIN_DIVISOR);
    return false;
  }
}
