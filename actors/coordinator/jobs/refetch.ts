import { QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { Ledger } from "../ledger.ts";
import type { Job } from "./job.ts";

/**
 * Fetches again the pages that a later model found relevant, but whose content was not shipped. It uses only budget
 * that nothing else could, so that a crawl never makes more page requests than the user allowed.
 */
export class RefetchJob implements Job {
  #refetched = 0;

  constructor(private readonly ledger: Ledger) {}

  step(isIdle: boolean): boolean {
    const { frontier, budget, store } = this.ledger;
    const urls = isIdle && store.counters.get("promoted")
      ? store.pages.promoted(Math.max(0, budget.left - this.#refetched))
      : [];
    for (const url of urls) frontier.update(frontier.find(url)!, { state: "queued", queue: QUEUES.paid, tries: 1 });
    this.#refetched += urls.length;
    return !urls.length;
  }
}
