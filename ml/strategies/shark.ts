// Shark-search (Hersovici et al., 1998).
import type { Topic } from "../../core/config/topic.ts";
import type { Strategy } from "../contracts.ts";
import { termsOf, wordsOfUrl } from "../text/terms.ts";
import { cosineWith, typedTerms } from "../text/query.ts";

/** The paper's δ, β and γ. */
const DECAY = 0.5;
const ANCHOR_SHARE = 0.8;
const INHERITED_SHARE = 0.5;
/** How many links a path may go on for after its first off-topic page. */
const DEPTH = 3;
const STEPS = 255;

/** What a URL has for one topic. Each is a byte of its evidence, and the best that any link gave it. */
interface Scent {
  potential: number;
  inherited: number;
  /** How many more pages its path may fetch without a relevant one, itself included. */
  reach: number;
}

const FRESH: Scent = { potential: 0, inherited: 0, reach: DEPTH + 1 };

function scentOf(evidence: Uint8Array, queue: number): Scent {
  const [potential, inherited, reach] = evidence.subarray(3 * queue);
  return { potential: potential / STEPS, inherited: inherited / STEPS, reach };
}

function evidenceOf(scents: Scent[]): Uint8Array {
  return Uint8Array.from(
    scents.flatMap(({ potential, inherited, reach }) => [potential * STEPS, inherited * STEPS, reach]),
    Math.round,
  );
}

function potentialOf(inherited: number, anchor: number, around: number): number {
  const neighbourhood = ANCHOR_SHARE * anchor + (1 - ANCHOR_SHARE) * (anchor > 0 ? 1 : around);
  return INHERITED_SHARE * inherited + (1 - INHERITED_SHARE) * neighbourhood;
}

/** A link inherits a fading share of its ancestors' relevance, and adds that of its anchor and the words around it. */
export function shark(topics: Topic[]): Strategy {
  const typed = topics.map(typedTerms);

  function cosinesOf(text: string): number[] {
    const terms = [...new Set(termsOf(text, 64))];
    return typed.map((weights) => cosineWith(weights, terms));
  }

  return {
    observe: () => false,
    addLink({ evidence }, parent, index) {
      const { anchor, context } = parent.links[index];
      const anchors = cosinesOf(anchor);
      const contexts = cosinesOf(context);
      const fresh = evidenceOf(typed.map((_, queue) => {
        const above = parent.evidence ? scentOf(parent.evidence, queue) : FRESH;
        const isRelevant = parent.topics.includes(queue);
        const inherited = DECAY * (isRelevant ? parent.scores[queue] : above.inherited);
        const reach = isRelevant ? FRESH.reach : Math.max(0, above.reach - 1);
        return { potential: reach && potentialOf(inherited, anchors[queue], contexts[queue]), inherited, reach };
      }));
      if (!evidence) return fresh;
      return fresh.some((byte, i) => byte > evidence[i])
        ? fresh.map((byte, i) => Math.max(byte, evidence[i]))
        : evidence;
    },
    rank({ url, evidence }) {
      // No link describes a URL from a sitemap, so its own words stand in for an anchor.
      const scents = evidence
        ? typed.map((_, queue) => scentOf(evidence, queue))
        : cosinesOf(wordsOfUrl(url)).map((cosine) => ({ ...FRESH, potential: potentialOf(0, cosine, 0) }));
      const priorities = scents.map(({ potential, reach }) => reach ? potential : -Infinity);
      const priority = Math.max(...priorities);
      return { priority, queue: priorities.indexOf(priority) };
    },
    setModel() {},
  };
}
