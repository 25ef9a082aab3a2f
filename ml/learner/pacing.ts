// Early in a small crawl every page teaches something, so it pays to fetch few at a time and wait for the
// lesson. In a large crawl the order of the first pages is worth nothing, and waiting only costs time.

/** A crawl waits for models during at most this many pages. */
const CAREFUL_PAGES = 200;
/** A crawl with a larger budget never waits. */
const CAREFUL_BUDGET = 5000;
/** However long the crawl, the model is renewed this often. */
const LONGEST_INTERVAL = 5000;

/** How many URLs may be outstanding at once under a strategy that ranks by topic. */
export function maxOutstanding(done: number, budget: number): number {
  return Math.floor(Math.max(4, done / 8, budget / 100));
}

/** Whether enough lessons have come in since the last model to publish another. */
export function modelIsDue(learned: number, learnedAtLastModel: number, budget: number): boolean {
  const interval = waitsForModel(learnedAtLastModel, budget)
    ? learnedAtLastModel / 16
    : Math.max(budget > CAREFUL_BUDGET ? 4 * learnedAtLastModel : learnedAtLastModel / 3, Math.min(budget / 100, 200));
  return learned - learnedAtLastModel >= Math.max(1, Math.min(interval, LONGEST_INTERVAL));
}

/** Whether the next grant waits for the model that is due. */
export function waitsForModel(done: number, budget: number): boolean {
  return done < CAREFUL_PAGES && budget <= CAREFUL_BUDGET;
}
