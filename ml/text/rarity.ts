// How common a word is in English at large, going by the number of WordNet's entries that use it.
import stemsByCount from "../weights/word_counts.json" with { type: "json" };
import { keyOf } from "./terms.ts";

/** A term in no more entries than this is as rare as any. */
const RARE = 23;
/** A term in this many entries tells nothing. */
const EVERYWHERE = 16_000;

const counts = new Map<number, number>();
const rarities = new Map<number, number>();
for (const [key, stems] of Object.entries(stemsByCount)) {
  const count = Number(key);
  const rarity = Math.log(EVERYWHERE / count) / Math.log(EVERYWHERE / RARE);
  for (const term of stems.split(" ").map(keyOf)) {
    counts.set(term, count);
    if (count > RARE) rarities.set(term, Math.max(0.05, rarity));
  }
}

/** The rarity, between 0 and 1, of the few thousand terms whose rarity is below 1. */
export const COMMON_TERMS: ReadonlyMap<number, number> = rarities;

export function rarityOf(term: number): number {
  return rarities.get(term) ?? 1;
}

/** About how many of WordNet's entries use a term. */
export function entriesUsing(term: number): number {
  return counts.get(term) ?? 2;
}
