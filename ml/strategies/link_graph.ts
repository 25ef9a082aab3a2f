// What PageRank and HITS share: the links of the newest pages, and a strategy that scores them now and then.
import type { Strategy } from "../contracts.ts";

/** The subgraph's bounds. The oldest pages leave first. */
const MAX_PAGES = 2000;
const MAX_LINKS = 200_000;
/** Scores are worked out again when the subgraph has taken in a tenth of its size, and at least this many pages. */
const MIN_INTERVAL = 4;
const MAX_ROUNDS = 50;
const TOLERANCE = 1e-6;

/** The nodes are 0 to `size - 1`. The first `links.length` are fetched pages, each with the nodes that it links to. */
export interface Graph {
  size: number;
  links: number[][];
}

/** Repeats `round`, from equal scores, until they settle. The scores add up to 1 after every round. */
export function iterate(size: number, round: (scores: Float64Array) => Float64Array): Float64Array {
  let scores: Float64Array = new Float64Array(size).fill(1 / size);
  for (let rounds = 0, change = 1; rounds < MAX_ROUNDS && change > TOLERANCE; rounds++) {
    const next = round(scores);
    const sum = next.reduce((sum, score) => sum + score, 0) || 1;
    change = 0;
    for (let node = 0; node < size; node++) change += Math.abs((next[node] /= sum) - scores[node]);
    scores = next;
  }
  return scores;
}

/** Ranks a URL by its score in the subgraph, where the mean is 1. A URL that is not in it yet, or no longer, has 0. */
export function byLinkAnalysis(analyse: (graph: Graph) => Float64Array): Strategy {
  const pages = new Map<string, string[]>();
  let linkCount = 0;
  let unanalysed = 0;
  let isStale = false;
  let nodes = new Map<string, number>();
  let scores: Float64Array = new Float64Array();

  function forget(url: string): void {
    linkCount -= pages.get(url)?.length ?? 0;
    pages.delete(url);
  }

  function analyseAgain(): void {
    nodes = new Map(pages.keys().map((url, node) => [url, node]));
    const nodeOf = (url: string): number => nodes.get(url) ?? nodes.set(url, nodes.size).size - 1;
    const links = [...pages.values()].map((targets) => targets.map(nodeOf));
    scores = analyse({ size: nodes.size, links });
    isStale = false;
  }

  return {
    historySize: MAX_PAGES,
    observe({ url, links }) {
      const targets = links.map((link) => link.url).filter((target) => target !== url);
      forget(url);
      pages.set(url, targets);
      linkCount += targets.length;
      while (pages.size > MAX_PAGES || linkCount > MAX_LINKS) forget(pages.keys().next().value!);
      // The first pages cannot wait for an interval, or their links would have no order.
      if (++unanalysed < Math.max(MIN_INTERVAL, pages.size / 10) && pages.size > MIN_INTERVAL) return false;
      unanalysed = 0;
      return isStale = true;
    },
    addLink: () => null,
    rank({ url }) {
      // Only now, so that replaying many pages after a restart costs one analysis.
      if (isStale) analyseAgain();
      const node = nodes.get(url);
      return { priority: node === undefined ? 0 : scores[node] * nodes.size, queue: 0 };
    },
    setModel() {},
  };
}
