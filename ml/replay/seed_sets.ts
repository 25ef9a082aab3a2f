import type { Verdict } from "../contracts.ts";
import type { Replay } from "./replay.ts";

const SEEDS_PER_SET = 3;

/** Seeds for an offline crawl, and how they were chosen. */
export interface SeedSet {
  name: string;
  seeds: string[];
}

/**
 * Three seed sets: the pages with the most links, the highest scores and the lowest. Pages without links are left out.
 */
export function seedSetsOf(pages: Replay["pages"], verdicts: Map<string, Verdict>, topicCount: number): SeedSet[] {
  const linkCount = (url: string): number => pages.get(url)!.links.length;
  const scores = (url: string): number[] => verdicts.get(url)!.scores;
  const candidates = [...pages.keys()].filter(linkCount);
  const top = (count: number, scoreOf: (url: string) => number): string[] =>
    candidates.toSorted((a, b) => scoreOf(b) - scoreOf(a)).slice(0, count);
  const best = Array.from({ length: topicCount })
    .flatMap((_, topic) => top(Math.ceil(SEEDS_PER_SET / topicCount), (url) => scores(url)[topic]));
  return [
    { name: "most links", seeds: top(SEEDS_PER_SET, linkCount) },
    { name: "highest topic score", seeds: [...new Set(best)] },
    { name: "lowest topic score", seeds: top(SEEDS_PER_SET, (url) => -Math.max(...scores(url))) },
  ];
}
