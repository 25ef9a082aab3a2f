// How fetching and training take turns. Early in a small crawl every page improves the model, so it pays to fetch a few
// at a time and wait for the next model. In a large crawl, waiting only costs time.

/** A crawl waits for models during at most this many pages. */
const WARM_UP_PAGES = 200;
/** A crawl with a larger budget never waits. */
const SMALL_CRAWL_BUDGET = 5000;
/** However long the crawl, a model is published at least once in this many pages. */
const MAX_INTERVAL = 5000;

/** How many URLs may be outstanding at once under a strategy that ranks by topic. */
export function maxOutstanding(done: number, budget: number): number {
  return Math.floor(Math.max(4, done / 8, budget / 100));
}

/** Whether enough pages have been learned since the last model to publish another. */
export function modelIsDue(learned: number, learnedAtLastModel: number, budget: number): boolean {
  const interval = waitsForModel(learnedAtLastModel, budget) ? learnedAtLastModel / 16 : Math.max(
    budget > SMALL_CRAWL_BUDGET ? 4 * learnedAtLastModel : learnedAtLastModel / 3,
    Math.min(budget / 100, 200),
  );
  return learned - learnedAtLastModel >= Math.max(1, Math.min(interval, MAX_INTERVAL));
}

/** Whether the next lease waits for a model that is due. */
export function waitsForModel(done: number, budget: number): boolean {
  return done < WARM_UP_PAGES && budget <= SMALL_CRAWL_BUDGET;
}
