import { decode } from "@msgpack/msgpack";
import type { Topic } from "../../core/topic.ts";
import { hostOf } from "../../core/url/normalize.ts";
import type { Candidate, Strategy, Visit } from "../contracts.ts";
import { addLink, type Parent } from "../links/evidence.ts";
import { LINK_FEATURES } from "../links/features.ts";
import { loadRanker, type Ranker, type RankerModel } from "../links/ranker.ts";
import { type Contribution, contributionsOf, dot } from "../logistic.ts";
import { keyOf } from "../text/terms.ts";

/** The log-odds that a link gains if its host is untried. The gain fades as the host gives pages. */
const CURIOSITY = 4, CURIOUS_PAGES = 4;

export interface LearnedStrategy extends Strategy {
  /** For each topic, the parts that add up to the priority that the link has in its lane. */
  explain(candidate: Candidate): Contribution[][];
}

/** A link's priority is the log-odds that it leads to a page on its likeliest topic, plus a gain for a new host. */
export function learned(topics: Topic[]): LearnedStrategy {
  let ranker: Ranker, noted: { visit: Visit; parent: Parent } | undefined;

  function noveltyOf(url: string): number {
    return CURIOUS_PAGES / (CURIOUS_PAGES + (ranker.hosts.get(keyOf(hostOf(url))) ?? 0));
  }

  return {
    observe: () => false,
    note({ url, evidence }, visit, index) {
      if (noted?.visit !== visit) {
        const score = Math.max(0, ...visit.scores), lane = Math.max(0, visit.scores.indexOf(score));
        noted = { visit, parent: { key: keyOf(visit.url), lane, score, links: visit.links } };
      }
      return addLink(url, evidence, noted.parent, index);
    },
    rank(candidate) {
      const features = ranker.featuresOf(candidate);
      let best = -Infinity, lane = 0;
      for (let topic = 0; topic < topics.length; topic++) {
        const logit = dot(ranker.weightsFor(topic, features[topic]), features[topic]);
        if (logit > best) [best, lane] = [logit, topic];
      }
      return { priority: best + CURIOSITY * noveltyOf(candidate.url), lane };
    },
    adopt(bytes) {
      ranker = loadRanker(decode(bytes) as RankerModel);
    },
    explain(candidate) {
      const names = [...LINK_FEATURES, "untried host"], novelty = noveltyOf(candidate.url);
      return ranker.featuresOf(candidate)
        .map((features, topic) =>
          contributionsOf(names, [...ranker.weightsFor(topic, features), CURIOSITY], [...features, novelty])
        );
    },
  };
}
