// A bonus for links to hosts that the crawl has hardly tried.
import type { Candidate } from "../contracts.ts";
import { Field, Flag } from "./evidence.ts";

/** How many pages a host has given, and how many of them belonged to a topic. */
export interface HostStats {
  pages: number;
  found: number;
  /** Whether one of them was a seed. */
  hasSeed?: boolean;
}

/** The bonus in log-odds: large on a seed's site, whose home page may hide the topic, and small elsewhere. */
const SEED_SITE_BONUS = 4;
const OTHER_SITE_BONUS = 0.5;
/** The larger bonus holds down to this depth. */
export const SEED_SITE_DEPTH = 2;
/** After this many pages, a host's bonus is halved. */
const NOVELTY_PAGES = 4;

/** Whether a URL is on a seed's host. Until the learner has a page of the host, the links to the URL tell. */
export function isOnSeedHost({ depth }: Candidate, evidence: Uint32Array, host: HostStats | undefined): boolean {
  if (host) return host.hasSeed ?? false;
  return depth <= 1 && Boolean(evidence[Field.Flags] & Flag.SameHost || !evidence[Field.ParentCount]);
}

/** The bonus for a URL, in log-odds. A host without stats is untried. */
export function noveltyBonus(isNearSeed: boolean, host: HostStats | undefined): number {
  return (isNearSeed ? SEED_SITE_BONUS : OTHER_SITE_BONUS) * NOVELTY_PAGES / (NOVELTY_PAGES + (host?.pages ?? 0));
}
