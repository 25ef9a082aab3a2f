// Explains a network's output in a few sentences, by how its input differs from a typical one. Against an input of
// zeros, a feature that every page has some of would count as a reason for every page.
import { logitOf, meanWeights, type Network } from "../math/network.ts";

/** Features that one sentence speaks for. */
export interface FeatureGroup {
  /** Matches the features' names. A feature belongs to the first group that matches. */
  pattern: RegExp;
  /** What to say if the features together raise the output, and if they lower it. */
  raises: string;
  lowers: string;
}

/** A network's features by name, and what to say of them. */
export interface Wording {
  features: readonly string[];
  /** Matches the features that describe the crawl or the topic. They count towards the starting point. */
  general: RegExp;
  groups: FeatureGroup[];
}

/** One sentence on a score or a priority, and how much of it that accounts for. */
export interface Reason {
  text: string;
  contribution: number;
  /** `evidence` is about this page or link. `start` is what a typical one gets, and `rest` what the model cannot explain. */
  kind: "evidence" | "start" | "rest";
}

/** For the features that no group matches. */
export const OTHER_FEATURES: FeatureGroup = {
  pattern: /(?:)/,
  raises: "Other signs speak for it",
  lowers: "Other signs speak against it",
};

/** The group of the feature with this name, or nothing for a general feature. */
export function groupOf(feature: string, { general, groups }: Wording): FeatureGroup | undefined {
  return general.test(feature) ? undefined : groups.find(({ pattern }) => pattern.test(feature)) ?? OTHER_FEATURES;
}

/** The weighted mean of rows of `size` features. A row of zeros is added, so that it is defined without any rows. */
export function typicalOf(rows: ArrayLike<number>[], size: number, weightOf: (row: number) => number): number[] {
  const sums = new Array<number>(size).fill(0);
  let weights = 0.1;
  rows.forEach((row, index) => {
    const weight = weightOf(index);
    for (let i = 0; i < size; i++) sums[i] += weight * row[i];
    weights += weight;
  });
  return sums.map((sum) => sum / weights);
}

/** Reasons that add up to the network's output for `features`: the largest first, and then the starting point. */
export function reasonsFor(
  network: Network,
  features: ArrayLike<number>,
  typical: number[],
  wording: Wording,
): Reason[] {
  const groups = wording.features.map((name) => groupOf(name, wording));
  const start = groups.map((group, i) => group ? typical[i] : features[i]);
  const sums = new Map<FeatureGroup, number>();
  meanWeights(network, start, features).forEach((weight, i) => {
    const contribution = weight * (features[i] - start[i]);
    if (contribution) sums.set(groups[i]!, (sums.get(groups[i]!) ?? 0) + contribution);
  });
  const evidence = Array.from(sums, ([{ raises, lowers }, contribution]): Reason => (
    { text: contribution < 0 ? lowers : raises, contribution, kind: "evidence" }
  ));
  return [
    ...evidence.sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution)),
    { text: "The starting point", contribution: logitOf(network, start), kind: "start" },
  ];
}

/** The sum of reasons, or of features' contributions. */
export function sumOf(parts: { contribution: number }[]): number {
  return parts.reduce((sum, { contribution }) => sum + contribution, 0);
}
