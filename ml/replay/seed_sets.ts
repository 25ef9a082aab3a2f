import type { Verdict } from "../contracts.ts";
import type { Replay } from "./replay.ts";

const SEEDS_A_SET = 3;

export interface SeedSet {
  name: string;
  seeds: string[];
}

/** Three ways to start: from hubs, from the heart of each topic, and from far outside. A page without links is no seed. */
export function seedSetsOf(pages: Replay["pages"], verdicts: Map<string, Verdict>, topicCount: number): SeedSet[] {
  const linkCount = (url: string): number => pages.get(url)!.links.length;
  const scores = (url: string): number[] => verdicts.get(url)!.scores;
  const candidates = [...pages.keys()].filter(linkCount);
  const top = (count: number, merit: (url: string) => number): string[] =>
    candidates.toSorted((a, b) => merit(b) - merit(a)).slice(0, count);
  const best = Array.from({ length: topicCount })
    .flatMap((_, topic) => top(Math.ceil(SEEDS_A_SET / topicCount), (url) => scores(url)[topic]));
  return [
    { name: "most links", seeds: top(SEEDS_A_SET, linkCount) },
    { name: "highest topic score", seeds: [...new Set(best)] },
    { name: "lowest topic score", seeds: top(SEEDS_A_SET, (url) => -Math.max(...scores(url))) },
  ];
}
