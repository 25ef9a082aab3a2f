/** The uses of a page that a site can reserve, by their names in Content Signals. The order is that of stored bits. */
export const USES = ["search", "ai-input", "ai-train"] as const;

/** A use of a page. */
export type Use = typeof USES[number];

/** A set of uses, with one bit for each. */
export type UseSet = number;

/** The set of these uses. */
export function setOf(...uses: readonly Use[]): UseSet {
  return uses.reduce((set, use) => set | 1 << USES.indexOf(use), 0);
}

/** The uses in a set. */
export function usesIn(set: UseSet): Use[] {
  return USES.filter((use) => set & setOf(use));
}

/** What `noai` and a reservation of text and data mining stand for. Neither is meant to keep a page out of search. */
export const AI_USES: UseSet = setOf("ai-input", "ai-train");
