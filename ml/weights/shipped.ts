// The weights that every crawl starts from, and their file, which training/learning_weights.ts writes.
import { LINK_FEATURES } from "../links/features.ts";
import type { Network } from "../math/network.ts";
import { RELEVANCE_FEATURES } from "../relevance/page_context.ts";
import type { ThresholdRule } from "../relevance/threshold.ts";
import shipped from "./learning.json" with { type: "json" };

/** The networks that score a page and a link, and the rule for a topic's threshold. */
export interface Weights {
  page: Network;
  link: Network;
  threshold: ThresholdRule;
}

/** A network in the file. Each feature has its linear weight, and then one for each unit. */
interface StoredNetwork {
  features: Record<string, number[]>;
  output: number[];
}

interface WeightsFile {
  page: StoredNetwork;
  link: StoredNetwork;
  threshold: ThresholdRule;
}

function fromStored({ features, output }: StoredNetwork, names: string[]): Network {
  const rows = names.map((name) => features[name] ?? [0, ...output.map(() => 0)]);
  return { linear: rows.map(([linear]) => linear), hidden: rows.flatMap((row) => row.slice(1)), output };
}

function toStored({ linear, hidden, output }: Network, names: string[]): StoredNetwork {
  const rowOf = (i: number): number[] => [linear[i], ...hidden.slice(i * output.length, (i + 1) * output.length)];
  return { features: Object.fromEntries(names.map((name, i) => [name, rowOf(i)])), output };
}

/** Reads what `toWeightsFile` gave. A feature that it does not name has no weight. */
function fromWeightsFile({ page, link, threshold }: WeightsFile): Weights {
  return { page: fromStored(page, RELEVANCE_FEATURES), link: fromStored(link, LINK_FEATURES), threshold };
}

/** Weights as learning.json holds them: by the name of their feature. */
export function toWeightsFile({ page, link, threshold }: Weights): WeightsFile {
  return { page: toStored(page, RELEVANCE_FEATURES), link: toStored(link, LINK_FEATURES), threshold };
}

/** The weights in learning.json. */
export const SHIPPED_WEIGHTS: Weights = fromWeightsFile(shipped);
