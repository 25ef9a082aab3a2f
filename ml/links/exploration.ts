// Exploration bonuses, since a link can be worth fetching for what lies behind it. Every host is tried a little. Until
// a host has given a relevant page, its top levels and index pages come first, as they have the most links.
import type { Candidate } from "../contracts.ts";

/** How many pages a host has given, and how many of them belonged to a topic. */
export interface HostStats {
  pages: number;
  found: number;
}

/** The names of the exploration features, as `inspect` shows them. */
export const EXPLORATION_FEATURES = [
  "untried host",
  "index page of an unproductive host",
  "depth in an unproductive host",
];
/** Their fixed weights, in log-odds. */
export const EXPLORATION_WEIGHTS = [4, 2.5, -1.5];

/** After this many pages, a host's bonus for being untried is halved. */
const NOVELTY_PAGES = 4;
/** A host that has given this many relevant pages no longer counts as unproductive at all. */
const PRODUCTIVE_PAGES = 5;
/** Past this depth, one level is as good as another. */
const MAX_DEPTH = 4;
const UNTRIED: HostStats = { pages: 0, found: 0 };
const INDEX_PAGE = /\/(?:index|contents|toc|sitemap|docs?|documentation|archives?|topics|categories)?(?:\.\w+)?$/i;

/** A URL's values of `EXPLORATION_FEATURES`. A host without stats is untried. */
export function explorationFeatures({ url, depth }: Candidate, { pages, found }: HostStats = UNTRIED): number[] {
  const unproductive = found < PRODUCTIVE_PAGES ? 1 / (1 + found) ** 2 : 0;
  return [
    NOVELTY_PAGES / (NOVELTY_PAGES + pages),
    unproductive && INDEX_PAGE.test(url) ? unproductive : 0,
    unproductive * Math.min(depth - 1, MAX_DEPTH),
  ];
}
