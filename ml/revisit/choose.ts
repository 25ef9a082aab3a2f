import TinyQueue from "tinyqueue";

/** A stored page that a recrawl may visit. */
export interface RevisitCandidate {
  id: number;
  /** From `changeRate`. */
  rate: number;
  /** From 0 to 1. */
  importance: number;
  /** In milliseconds, like `now`. */
  visitedAt: number;
}

interface ScoredPage {
  id: number;
  gain: number;
}

/** With these floors every page's gain grows without limit while it waits, so none waits for ever. */
const MIN_RATE = 1e-9;
const MIN_IMPORTANCE = 0.01;

/** The ids of the `budget` pages most worth a visit now, best first. It holds no more than `budget` pages at a time. */
export function chooseRevisits(pages: Iterable<RevisitCandidate>, budget: number, now: number): number[] {
  if (budget < 1) return [];
  const best = new TinyQueue<ScoredPage>([], worseFirst);
  for (const page of pages) {
    const scored = { id: page.id, gain: gainOf(page, now) };
    if (best.length + 1 <= budget) best.push(scored);
    else if (worseFirst(best.peek()!, scored) < 0) {
      best.pop();
      best.push(scored);
    }
  }
  return Array.from({ length: best.length }, () => best.pop()!.id).reverse();
}

function worseFirst(a: ScoredPage, b: ScoredPage): number {
  return a.gain - b.gain || b.id - a.id;
}

/**
 * A copy that has missed n changes is taken to cost ln(1 + n) a second. The best schedule then visits each page when
 * t − ln(1 + Δt) / Δ, times its importance, reaches one common level, where t is the time since its last visit. So
 * slow pages are visited by the root of their rate, and a page that is never fresh cannot use up the budget.
 */
function gainOf({ rate, importance, visitedAt }: RevisitCandidate, now: number): number {
  // A visit that lies in the future was timed by a wrong clock, and must not keep the page waiting until then.
  const seconds = Math.abs(now - visitedAt) / 1000;
  const perSecond = Math.max(rate, MIN_RATE);
  const missed = perSecond * seconds;
  return Math.max(importance, MIN_IMPORTANCE) * (missed - Math.log1p(missed)) / perSecond;
}
