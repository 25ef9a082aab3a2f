import { decode } from "@msgpack/msgpack";
import type { Judge } from "./contracts.ts";
import { termsOf } from "./text/terms.ts";

/** A judge from `Model.judge`. */
export function loadJudge(bytes: Uint8Array): Judge {
  const topics = (decode(bytes) as [number, number][][]).map((terms) => new Map(terms));
  return {
    judge({ title, description, text }) {
      const terms = termsOf(`${title} ${title} ${description} ${text}`, 2000);
      const scores = topics.map((weights) => {
        const density = terms.reduce((sum, term) => sum + (weights.get(term) ?? 0), 0) / (terms.length + 10);
        return density / (density + 0.015);
      });
      return {
        scores,
        topics: scores.flatMap((score, topic) => score >= 0.5 ? [topic] : []),
        borderline: false,
        digest: new Uint8Array(Uint32Array.from(terms.slice(0, 32)).buffer),
      };
    },
  };
}
