// A topic's threshold, set from the scores that its crawl has seen.

/** Smoothing: a few scores say little about the best F1, so the threshold then stays near a half. */
const PSEUDO_PAGES = 5;

/** How a threshold follows from the best F1 that the scores promise. The bird swarm tunes these. */
export interface ThresholdRule {
  /** The threshold is this share of that F1. For calibrated scores, half is best (Lipton, Elkan and Naryanaswamy, 2014). */
  share: number;
  /** The scores are raised to this power first, so that a mass of unlikely pages does not count as many missed ones. */
  power: number;
  /** The threshold stays within these probabilities. */
  min: number;
  max: number;
}

/** The probability from which a page should count as on the topic. It is lower if all of its pages are uncertain. */
export function thresholdOf(probabilities: number[], { share, power, min, max }: ThresholdRule): number {
  const chances = Float64Array.from(probabilities, (probability) => probability ** power).sort().reverse();
  const relevant = chances.reduce((sum, chance) => sum + chance, 0);
  let hits = 0;
  let best = 0;
  chances.forEach((chance, rank) => {
    hits += chance;
    best = Math.max(best, 2 * hits / (rank + 1 + relevant));
  });
  const trust = chances.length / (chances.length + PSEUDO_PAGES);
  return trust * Math.min(max, Math.max(min, share * best)) + (1 - trust) / 2;
}
