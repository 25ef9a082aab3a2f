// Shark-search (Hersovici et al., 1998).
import type { Topic } from "../../core/config/topic.ts";
import type { Strategy } from "../contracts.ts";
import { cosineWith, queryTermsOf } from "../text/query.ts";
import { termsOf, wordsOfUrl } from "../text/terms.ts";

/** The paper's δ, β and γ. */
const DECAY = 0.5;
const ANCHOR_SHARE = 0.8;
const INHERITED_SHARE = 0.5;
/** How many links a path may go on for after its first off-topic page. */
const DEPTH = 3;
const STEPS = 255;

/** A URL's state for one topic. Each field is a byte of its evidence, and the best that any link gave it. */
interface SharkScore {
  potential: number;
  inherited: number;
  /** How many more pages its path may fetch without a relevant one, itself included. */
  depthLeft: number;
}

const INITIAL: SharkScore = { potential: 0, inherited: 0, depthLeft: DEPTH + 1 };

function scoreOf(evidence: Uint8Array, queue: number): SharkScore {
  const [potential, inherited, depthLeft] = evidence.subarray(3 * queue);
  return { potential: potential / STEPS, inherited: inherited / STEPS, depthLeft };
}

function evidenceOf(sharkScores: SharkScore[]): Uint8Array {
  return Uint8Array.from(
    sharkScores.flatMap(({ potential, inherited, depthLeft }) => [potential * STEPS, inherited * STEPS, depthLeft]),
    Math.round,
  );
}

function potentialOf(inherited: number, anchor: number, around: number): number {
  const neighbourhood = ANCHOR_SHARE * anchor + (1 - ANCHOR_SHARE) * (anchor > 0 ? 1 : around);
  return INHERITED_SHARE * inherited + (1 - INHERITED_SHARE) * neighbourhood;
}

/** A link inherits a decaying share of its ancestors' relevance, and adds that of its anchor and the words around it. */
export function shark(topics: Topic[]): Strategy {
  const queryTerms = topics.map(queryTermsOf);

  function cosinesOf(text: string): number[] {
    const terms = [...new Set(termsOf(text, 64))];
    return queryTerms.map((weights) => cosineWith(weights, terms));
  }

  return {
    observe: () => false,
    addLink({ evidence }, parent, index) {
      const { anchor, context } = parent.links[index];
      const anchors = cosinesOf(anchor);
      const contexts = cosinesOf(context);
      const fresh = evidenceOf(queryTerms.map((_, queue) => {
        const ofParent = parent.evidence ? scoreOf(parent.evidence, queue) : INITIAL;
        const isRelevant = parent.topics.includes(queue);
        const inherited = DECAY * (isRelevant ? parent.scores[queue] : ofParent.inherited);
        const depthLeft = isRelevant ? INITIAL.depthLeft : Math.max(0, ofParent.depthLeft - 1);
        return {
          potential: depthLeft && potentialOf(inherited, anchors[queue], contexts[queue]),
          inherited,
          depthLeft,
        };
      }));
      if (!evidence) return fresh;
      return fresh.some((byte, i) => byte > evidence[i])
        ? fresh.map((byte, i) => Math.max(byte, evidence[i]))
        : evidence;
    },
    rank({ url, evidence }) {
      // No link describes a URL from a sitemap, so its own words stand in for an anchor.
      const sharkScores = evidence
        ? queryTerms.map((_, queue) => scoreOf(evidence, queue))
        : cosinesOf(wordsOfUrl(url)).map((cosine) => ({ ...INITIAL, potential: potentialOf(0, cosine, 0) }));
      const priorities = sharkScores.map(({ potential, depthLeft }) => depthLeft ? potential : -Infinity);
      const priority = Math.max(...priorities);
      return { priority, queue: priorities.indexOf(priority) };
    },
    setModel() {},
  };
}
