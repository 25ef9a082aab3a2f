import { checkOptions } from "../../core/config/options.ts";
import { fieldError, InputError } from "../../core/errors.ts";
import { startCrawl } from "../../service/crawl.ts";
import { hasCrawl } from "../../service/queries.ts";
import type { CrawlResult, Scorer } from "../index.d.ts";
import { strategyOf } from "./link_strategy.ts";
import type { Program } from "./program.ts";

/** Which functions of its own the program has given. */
export type OwnRules = Record<"scorer" | "strategy", boolean>;

/** A run of a crawl. */
export interface Run {
  stop(): void;
  done: Promise<CrawlResult>;
}

/** Starts a crawl, or resumes it. Throws an `InputError` for a wrong option, and a `JobError` if it cannot begin. */
export async function crawl(
  program: Program,
  dir: unknown,
  options: Record<string, unknown>,
  own: OwnRules,
): Promise<Run> {
  if (!dir || typeof dir !== "string") throw fieldError("dir", "name the crawl's folder.");
  // Without its function, as when the command line resumes it, such a crawl continues breadth-first.
  const given = checkOptions(own.strategy ? { ...options, strategy: "breadth-first" } : options, (name) => name);
  if (own.scorer && !given.topic?.length && !given.topics?.length && !hasCrawl(dir)) {
    throw new InputError("A scorer needs a topic to score pages for.", { field: "topic" });
  }
  // Those who call these two refuse an answer that is no number.
  const scorer: Scorer = (page, topic) => program.call("scorer", page, topic) as number;
  const strategy = strategyOf((link) => program.call("strategy", link) as number);
  const { ended, stop } = await startCrawl(dir, given, {
    notify: program.notify,
    signal: program.signal,
    scorer: own.scorer ? scorer : undefined,
    strategy: own.strategy ? strategy : undefined,
  });
  const done = ended.then(({ ending: { reason }, status: { pages, relevant, kept, queued } }) => (
    { reason, fetched: pages, relevant, kept, queued }
  ));
  // It may fail before the program has asked for it.
  done.catch(() => {});
  return { stop, done };
}
