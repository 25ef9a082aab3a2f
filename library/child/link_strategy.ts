import { JobError } from "../../core/errors.ts";
import type { Strategy } from "../../ml/contracts.ts";
import type { FoundLink, LinkStrategy } from "../index.d.ts";

/** Wraps a user's function as a strategy. Ranking throws a `JobError` if the function returns no number. */
export function strategyOf(rankLink: LinkStrategy): Strategy {
  function priorityOf(link: FoundLink): number {
    const priority = rankLink(link);
    if (typeof priority === "number" && !Number.isNaN(priority)) return Math.min(priority, Number.MAX_VALUE);
    throw new JobError(`The strategy gave ${priority} for ${link.url}. It must give a number.`);
  }
  const read = (evidence: Uint8Array): number => new Float64Array(new Uint8Array(evidence).buffer)[0];

  return {
    observe: () => false,
    setModel() {},
    addLink({ url, depth, evidence }, { links, title, scores, ...parent }, index) {
      const { anchor, context } = links[index];
      const priority = priorityOf({ url, anchor, context, depth, from: { url: parent.url, title, scores } });
      return evidence && read(evidence) >= priority ? evidence : new Uint8Array(Float64Array.of(priority).buffer);
    },
    rank: ({ url, depth, evidence }) => ({
      priority: evidence ? read(evidence) : priorityOf({ url, anchor: "", context: "", depth }),
      queue: 0,
    }),
  };
}
