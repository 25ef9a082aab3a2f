/** How well a set of chosen items matches the relevant ones. A ratio with a denominator of 0 is 0. */
export interface Metrics {
  precision: number;
  recall: number;
  accuracy: number;
  fScore: number;
}

/** The metrics for these counts. `hits` are the items that are both chosen and relevant. */
export function metricsOf(counts: { hits: number; chosen: number; relevant: number; all: number }): Metrics {
  const { hits, chosen, relevant, all } = counts;
  const mistakes = chosen + relevant - 2 * hits;
  return {
    precision: hits && hits / chosen,
    recall: hits && hits / relevant,
    accuracy: all && 1 - mistakes / all,
    fScore: hits && 2 * hits / (chosen + relevant),
  };
}

/** The arithmetic mean, or NaN for no values. */
export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Where a set of values lies. */
export interface Levels {
  mean: number;
  /** The standard deviation, kept a little above 0. */
  deviation: number;
  /** The mean of the highest hundredth, or of the highest three. */
  top: number;
}

/** Summarises values that are mostly between 0 and 1. */
export function levelsOf(values: ArrayLike<number>): Levels {
  const sorted = Float64Array.from(values).sort();
  const meanOf = (part: Float64Array): number => part.reduce((sum, value) => sum + value, 0) / (part.length || 1);
  const mean = meanOf(sorted);
  return {
    mean,
    deviation: Math.sqrt(meanOf(sorted.map((value) => (value - mean) ** 2)) + 0.02 / (sorted.length + 1)),
    top: meanOf(sorted.subarray(-Math.max(3, Math.round(sorted.length / 100)))),
  };
}
