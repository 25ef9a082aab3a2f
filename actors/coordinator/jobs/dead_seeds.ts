import { type CrawlUrl, isSeed, QUEUES } from "../../../core/frontier/crawl_url.ts";
import type { ReadonlyFrontier } from "../../../core/frontier/frontier.ts";
import type { UrlStates } from "../../../core/frontier/url_states.ts";
import type { Ending } from "../../../core/store/status.ts";
import type { Store } from "../../../core/store/store.ts";
import type { Outages } from "../scheduling/outages.ts";
import type { Job } from "./job.ts";

interface Dependencies {
  store: Pick<Store, "counters" | "pages">;
  frontier: ReadonlyFrontier;
  urls: UrlStates;
  outages: Outages;
}

/** Lists a seed whose site stays down among the failures, from the end of one run until the next tries it again. */
export class DeadSeedsJob implements Job {
  constructor(private readonly deps: Dependencies) {}

  begin(): void {
    const { store, frontier, urls } = this.deps;
    if (!store.counters.get("page:failed:site-down")) return;
    frontier.forEachIn("failed", (entry) => {
      if (entry.reason === "site-down") urls.requeue(entry);
    });
  }

  run(): boolean {
    return true;
  }

  end({ reason }: Ending): void {
    const { store, frontier, urls, outages } = this.deps;
    if (reason === "stopped") return;
    const isUnfetchedSeed = (entry: CrawlUrl): boolean => isSeed(entry) && !store.pages.find(entry.id);
    frontier.flush();
    for (const head of [QUEUES.seeds, QUEUES.paid].flatMap((queue) => frontier.heads.of(queue))) {
      const outage = outages.of(head.origin);
      if (!outage) continue;
      for (const seed of frontier.best(head, -1).filter(isUnfetchedSeed)) urls.failUnreachable(seed, outage.detail);
    }
  }
}
