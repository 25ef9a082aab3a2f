import { startCrawl } from "../service/crawl.ts";
import type { GivenOptions } from "../core/config/options.ts";
import { CrawlProgress } from "./output/crawl_progress.ts";
import { EXIT, onInterrupt } from "./commands/exit.ts";
import { summaryOf } from "./output/summary.ts";
import { say } from "./output/terminal.ts";

interface Call {
  dir: string;
  given: GivenOptions;
  learner?: Uint8Array;
  retryFailed?: boolean;
  isDemo?: boolean;
}

/** Runs a crawl in view of the user, from its first line to its summary. Returns the exit status. */
export async function watchCrawl({ dir, given, learner, retryFailed, isDemo = false }: Call): Promise<number> {
  const interrupted = Promise.withResolvers<void>();
  const startedAt = performance.now();
  using _ = onInterrupt(interrupted.resolve);
  const display = new CrawlProgress();
  const crawl = await startCrawl(dir, given, { notify: (message) => display.notice(message), learner, retryFailed });
  interrupted.promise.then(crawl.stop);
  display.start(dir, crawl.status);
  const { ending, status } = await crawl.ended.finally(() => display.stop());
  say(summaryOf({ ending, status, dir, isDemo, seconds: (performance.now() - startedAt) / 1000 }));
  if (ending.reason === "stopped") return EXIT.interrupted;
  return status.pages && ending.reason !== "no-agent" ? EXIT.done : EXIT.failed;
}
