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
