import type { Plan } from "../../core/config/plan.ts";
import type { Secrets } from "../../core/config/secrets.ts";
import type { Store } from "../../core/store/store.ts";
import type { PageText, Strategy } from "../../ml/contracts.ts";
import type { RecrawlOptions } from "./recrawl/round.ts";
import type { Starts } from "./discovery/seeds.ts";
import type { Shard } from "./shards/shard.ts";

/** What one run of a crawl is to do, beyond its stored options. */
export interface RunOptions {
  /** Shows a message to the user. */
  notify(message: string): void;
  /** Give the URLs that were given up another try. */
  retryFailed?: boolean;
  /** Fetch the examples and learn from them, but crawl no further. No seed is needed. */
  examplesOnly?: boolean;
  /** With `examplesOnly`: store the seeds and options, and end before any request. */
  fetchesNothing?: boolean;
  /** Visit stored pages again, and fetch the new ones that they lead to, but crawl no further. */
  recrawl?: RecrawlOptions;
  /** Replaces the plan's strategy. */
  strategy?: Strategy;
  /** Replaces the relevance model: gives a page its score for a topic, from 0 to 1. */
  scorer?(page: PageText, topic: string): number;
}

/** All that a coordinator starts with. */
export interface RunConfig extends RunOptions {
  store: Store;
  plan: Plan;
  secrets: Secrets;
  starts: Starts;
  /** Whether the hosts that the user named may be private ones even without `allowPrivate`. */
  trustsSeeds: boolean;
  /** The URL ids of the stored pages that have a new text, which the classifier has yet to judge. */
  rewritten?: number[];
  /** The executable that local agents render with, if the crawl renders and there is one. */
  browser?: string;
  /** Only in a crawl in shards. */
  shard?: Shard;
}

/** What a run fetches: everything, only the examples, or only the pages of a recrawl round. */
export type RunMode = "crawl" | "examples" | "recrawl";

/** The mode that a run's options ask for. */
export function modeOf({ recrawl, examplesOnly }: RunOptions): RunMode {
  return recrawl ? "recrawl" : examplesOnly ? "examples" : "crawl";
}
