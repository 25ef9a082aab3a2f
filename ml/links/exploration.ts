// A link can be worth fetching for what lies behind it. Every host is tried a little, and until a host has given a
// page on the topic, its top levels and its index pages come first: they show the most links.
import type { Candidate } from "../contracts.ts";

/** How many pages a host has given, and how many of them belonged to a topic. */
export interface HostRecord {
  pages: number;
  found: number;
}

export const EXPLORATION_FEATURES = ["untried host", "index page of a barren host", "depth in a barren host"];
/** In log-odds. */
export const EXPLORATION_WEIGHTS = [4, 2.5, -1.5];

/** After this many pages, a host is half as new. */
const TRIAL_PAGES = 4;
/** A host that has given this many pages on the topic is not barren at all. */
const PROVEN = 5;
/** Past this depth, one level is as good as another. */
const DEEP = 4;
const UNTRIED: HostRecord = { pages: 0, found: 0 };
const INDEX_PAGE = /\/(?:index|contents|toc|sitemap|docs?|documentation|archives?|topics|categories)?(?:\.\w+)?$/i;

/** In the order of `EXPLORATION_FEATURES`. */
export function explorationFeatures({ url, depth }: Candidate, { pages, found }: HostRecord = UNTRIED): number[] {
  const barren = found < PROVEN ? 1 / (1 + found) ** 2 : 0;
  return [
    TRIAL_PAGES / (TRIAL_PAGES + pages),
    barren && INDEX_PAGE.test(url) ? barren : 0,
    barren * Math.min(depth - 1, DEEP),
  ];
}
