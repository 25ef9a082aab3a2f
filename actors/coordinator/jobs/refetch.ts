import type { ReadonlyBudget } from "../../../core/frontier/budget.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import type { Store } from "../../../core/store/store.ts";
import type { Job } from "./job.ts";

interface Dependencies {
  store: Pick<Store, "counters" | "pages">;
  frontier: ReadonlyFrontier;
  urls: UrlStates;
  budget: ReadonlyBudget;
}

/**
 * Fetches again the pages that a later model found relevant, but whose content was not stored. It uses only budget
 * that is left over, so that a crawl never makes more page requests than the user allowed.
 */
export class RefetchJob implements Job {
  readonly #refetched = new Set<string>();

  constructor(private readonly deps: Dependencies) {}

  run(isIdle: boolean): boolean {
    const { store, frontier, urls, budget } = this.deps;
    const room = budget.left - this.#refetched.size;
    if (!isIdle || room <= 0 || !store.counters.get("promoted")) return true;
    const due = store.pages.promoted(budget.left).filter((url) => !this.#refetched.has(url)).slice(0, room);
    for (const url of due) {
      urls.refetch(frontier.find(url)!);
      this.#refetched.add(url);
    }
    return !due.length;
  }
}
