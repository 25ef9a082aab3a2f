import type { Topic } from "../../core/config/topic.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { Candidate, Strategy, Visit } from "../contracts.ts";
import { evidenceWithLink, type Parent } from "../links/evidence.ts";
import { EXPLORATION_FEATURES, EXPLORATION_WEIGHTS, explorationFeatures } from "../links/exploration.ts";
import { LINK_FEATURES } from "../links/features.ts";
import { loadRanker, type Ranker } from "../links/ranker.ts";
import { type Contribution, contributionsOf, dot } from "../math/logistic.ts";
import { keyOf } from "../text/terms.ts";

/** The `learned` strategy, which can also say why a URL ranks as it does. */
export interface LearnedStrategy extends Strategy {
  /** For each topic, the parts that add up to the URL's priority in that topic's queue. */
  explain(candidate: Candidate): Contribution[][];
}

/**
 * A URL's priority is the log-odds that its page is on its likeliest topic, plus an exploration bonus. `setModel` must
 * be called before `rank`.
 */
export function learned(topics: Topic[]): LearnedStrategy {
  let ranker: Ranker;
  let lastParent: { visit: Visit; parent: Parent } | undefined;

  function explorationOf(candidate: Candidate): number[] {
    return explorationFeatures(candidate, ranker.hosts.get(keyOf(hostOf(candidate.url))));
  }

  return {
    observe: () => false,
    addLink({ url, evidence }, visit, index) {
      if (lastParent?.visit !== visit) {
        const score = Math.max(0, ...visit.scores);
        const topic = Math.max(0, visit.scores.indexOf(score));
        lastParent = { visit, parent: { key: keyOf(visit.url), topic, score, links: visit.links } };
      }
      return evidenceWithLink(url, evidence, lastParent.parent, index);
    },
    rank(candidate) {
      const features = ranker.featuresOf(candidate);
      let best = -Infinity;
      let queue = 0;
      for (let topic = 0; topic < topics.length; topic++) {
        const logit = dot(ranker.weightsFor(topic, features[topic]), features[topic]);
        if (logit > best) [best, queue] = [logit, topic];
      }
      return { priority: best + dot(EXPLORATION_WEIGHTS, explorationOf(candidate)), queue };
    },
    setModel(bytes) {
      ranker = loadRanker(bytes);
    },
    explain(candidate) {
      const names = [...LINK_FEATURES, ...EXPLORATION_FEATURES];
      const exploration = explorationOf(candidate);
      return ranker.featuresOf(candidate)
        .map((features, topic) =>
          contributionsOf(names, [...ranker.weightsFor(topic, features), ...EXPLORATION_WEIGHTS], [
            ...features,
            ...exploration,
          ])
        );
    },
  };
}
