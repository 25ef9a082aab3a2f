import { InputError } from "../core/errors.ts";
import { Budget } from "../core/frontier/budget.ts";
import { isSeed } from "../core/frontier/crawl_url.ts";
import { Frontier } from "../core/frontier/frontier.ts";
import { UrlFilter } from "../core/frontier/url_filter.ts";
import { UrlStates } from "../core/frontier/url_states.ts";
import { parseSeed } from "../core/input/seed.ts";
import { openForWriting } from "../core/store/folder.ts";
import { explainStorageError } from "../core/store/storage_errors.ts";
import type { Store } from "../core/store/store.ts";

/**
 * Takes a seed out of a crawl that is not running. Stored pages stay. With the last seed of a site, the site leaves the
 * scope. Throws with the code `not-found` if the URL is no seed.
 */
export async function removeSeed(dir: string, url: string): Promise<void> {
  using store = await openForWriting(dir);
  try {
    store.transaction(() => remove(store, url));
  } catch (error) {
    throw explainStorageError(error, dir);
  }
}

function remove(store: Store, url: string): void {
  const frontier = new Frontier(store.urls, store.counters);
  const urls = new UrlStates(frontier, new Budget(store.plan.maxPages, store.counters));
  const seed = frontier.find(url) ?? frontier.find(parseSeed(url)?.url ?? url);
  if (!seed || !isSeed(seed)) throw new InputError("That URL is no seed of this crawl.", { code: "not-found" });
  urls.unseed(seed);
  frontier.flush();
  if (!store.urls.hasSeedOn(seed.origin)) {
    store.starts.removeSeeds(seed.origin);
    skipOutOfScope(store, frontier, urls);
  }
  updateEnding(store, seed.origin);
}

function skipOutOfScope({ plan, starts }: Store, frontier: Frontier, urls: UrlStates): void {
  if (plan.scope === "web") return;
  const filter = new UrlFilter(plan);
  for (const { origin, role } of starts.all()) if (role !== "example") filter.addSite(origin);
  frontier.forEachIn("queued", (entry) => {
    if (entry.kind === "page" && !isSeed(entry) && !filter.inScope(entry.url)) urls.skip(entry, "out-of-scope");
  });
  frontier.flush();
}

/** A run that the seed's site held up now counts as one that ran out of URLs. */
function updateEnding({ settings, counters }: Store, origin: string): void {
  const ending = settings.get("ending");
  const obstacles = ending?.obstacles.filter((line) => !line.startsWith(`${origin}: `));
  if (!ending || !obstacles || obstacles.length === ending.obstacles.length) return;
  const reason = obstacles.length ? ending.reason : counters.queuedPages ? "budget" : "exhausted";
  settings.set("ending", { reason, obstacles });
}
