// @ts-check
import process from "node:process";
import { Connection } from "./connection.js";
/** @import { Crawl, CrawlOptions, CrawlResult } from "../index.d.ts" */

/**
 * Starts a crawl in a child process, which ends once the run has ended and no loop reads its pages.
 * @param {CrawlOptions} options
 * @returns {Promise<Crawl>}
 */
export async function crawl({ dir, scorer, onNotice, ...options }) {
  const cwd = process.cwd();
  const strategy = typeof options.strategy === "function" ? options.strategy : undefined;
  if (strategy) delete options.strategy;
  const running = new Connection({ scorer, strategy, onNotice }, cwd);
  // The run is one user, and each loop another.
  let users = 1;
  const release = async () => void (--users || await running.close());
  try {
    await running.request("crawl", dir, options, { scorer: Boolean(scorer), strategy: Boolean(strategy) });
  } catch (error) {
    await release();
    throw error;
  }
  /** @type {Promise<CrawlResult>} */
  const done = running.request("done").finally(release);
  // The caller may handle a failure in the loop alone, so `done` must not be an unhandled rejection.
  done.catch(() => {});
  // If the child has ended, `done` says how.
  const stop = () => void running.request("stop").catch(() => {});

  return {
    stop,
    done,
    async *[Symbol.asyncIterator]() {
      const isShared = users > 0;
      const connection = isShared ? running : new Connection({}, cwd);
      if (isShared) users++;
      try {
        yield* connection.iterate("keptPages", dir);
      } finally {
        stop();
        await (isShared ? release() : connection.close());
        await done;
      }
    },
  };
}
