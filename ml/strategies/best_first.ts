import type { Topic } from "../../core/config/topic.ts";
import type { Strategy } from "../contracts.ts";
import { cosineWith, queryTermsOf } from "../text/query.ts";
import { termsOf, wordsOfUrl } from "../text/terms.ts";

/** Scores are rounded to this many steps, and an anchor is worth less than one step: it only breaks ties. */
const STEPS = 255;

/** A link gets the score of the best page that has it. Ties go to the best anchor. */
export function bestFirst(topics: Topic[]): Strategy {
  const queryTerms = topics.map(queryTermsOf);

  /** A link's evidence for its best topic, as three bytes: the page's score, the anchor's score and the topic. */
  function evidenceFor(scores: number[], anchor: string): Uint8Array {
    const terms = termsOf(anchor, 16);
    let best = Uint8Array.of(0, 0, 0);
    queryTerms.forEach((weights, queue) => {
      const evidence = Uint8Array.of((scores[queue] ?? 0) * STEPS, cosineWith(weights, terms) * STEPS, queue);
      if (priorityOf(evidence) > priorityOf(best)) best = evidence;
    });
    return best;
  }

  return {
    observe: () => false,
    addLink({ evidence }, parent, index) {
      const fresh = evidenceFor(parent.scores, parent.links[index].anchor);
      return evidence && priorityOf(evidence) >= priorityOf(fresh) ? evidence : fresh;
    },
    rank({ url, evidence }) {
      evidence ??= evidenceFor([], wordsOfUrl(url));
      return { priority: priorityOf(evidence), queue: evidence[2] };
    },
    setModel() {},
  };
}

function priorityOf([page, anchor]: Uint8Array): number {
  return (page + anchor / (STEPS + 1)) / STEPS;
}
