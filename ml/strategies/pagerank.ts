import type { Strategy } from "../contracts.ts";
import { byLinkAnalysis, type Graph, iterate } from "./link_graph.ts";

const DAMPING = 0.85;

/** Fetches the URL with the highest PageRank among the links seen so far (Cho, Garcia-Molina and Page, 1998). */
export function pagerank(): Strategy {
  return byLinkAnalysis(pageRanks);
}

/** A node without known links, as every unfetched one is, spreads its rank over all nodes. */
export function pageRanks({ size, links }: Graph): Float64Array {
  return iterate(size, (ranks) => {
    const linked = links.reduce((sum, targets, page) => targets.length ? sum + ranks[page] : sum, 0);
    const next = new Float64Array(size).fill((1 - DAMPING * linked) / size);
    links.forEach((targets, page) => {
      const share = DAMPING * ranks[page] / targets.length;
      for (const target of targets) next[target] += share;
    });
    return next;
  });
}
