import type { Strategy } from "../contracts.ts";
import { byLinkAnalysis, type Graph, iterate } from "./link_graph.ts";

/** Fetches the URL with the highest authority among the links seen so far (Kleinberg, 1999). */
export function hits(): Strategy {
  return byLinkAnalysis(authorities);
}

/** A page's hub score is the sum of its targets' authority, and a node's authority the sum of its hubs' scores. */
export function authorities({ size, links }: Graph): Float64Array {
  return iterate(size, (authority) => {
    const next = new Float64Array(size);
    for (const targets of links) {
      let hub = 0;
      for (const target of targets) hub += authority[target];
      for (const target of targets) next[target] += hub;
    }
    return next;
  });
}
