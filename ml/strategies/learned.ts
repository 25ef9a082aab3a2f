import type { Topic } from "../../core/config/topic.ts";
import type { Candidate, Strategy } from "../contracts.ts";
import { LINK_FEATURES } from "../links/features.ts";
import { type Parent, parentsFor } from "../links/parent.ts";
import { loadRanker, type Ranker } from "../links/ranker.ts";
import { type Contribution, contributionsOf } from "../math/logistic.ts";
import { localWeights, logitOf } from "../math/network.ts";

/** The `learned` strategy, which can also say why a URL ranks as it does. */
export interface LearnedStrategy extends Strategy {
  /** For each topic, the parts that add up to the URL's priority in that topic's queue. */
  explain(candidate: Candidate): Contribution[][];
}

/**
 * A URL's priority is the log-odds that its page is on its likeliest topic or leads there, plus a bonus for an untried
 * host. `setModel` must be called before `rank`.
 */
export function learned(topics: Topic[]): LearnedStrategy {
  const parentOf = parentsFor(topics);
  let ranker: Ranker;
  let parent: Parent | undefined;

  return {
    observe: () => false,
    addLink(target, visit, index) {
      if (parent?.visit !== visit) parent = parentOf(visit);
      return parent.addLink(target, index);
    },
    rank(candidate) {
      const { rows, bonus } = ranker.featuresOf(candidate);
      let best = -Infinity;
      let queue = 0;
      for (let topic = 0; topic < rows.length; topic++) {
        const logit = logitOf(ranker.networks[topic], rows[topic]);
        if (logit > best) [best, queue] = [logit, topic];
      }
      return { priority: best + bonus, queue };
    },
    setModel(bytes) {
      ranker = loadRanker(bytes);
    },
    explain(candidate) {
      const { rows, bonus } = ranker.featuresOf(candidate);
      const names = [...LINK_FEATURES, "untried host"];
      return rows.map((row, topic) =>
        contributionsOf(names, [...localWeights(ranker.networks[topic], row), 1], [...row, bonus])
      );
    },
  };
}
