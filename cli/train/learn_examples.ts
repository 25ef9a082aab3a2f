import { startCrawl } from "../../service/crawl.ts";
import type { GivenOptions } from "../../core/config/options.ts";
import type { Ending } from "../../core/store/status.ts";
import { onInterrupt } from "../commands/exit.ts";
import { ProgressLine } from "../output/progress_line.ts";
import { FRAME_MS, say } from "../output/terminal.ts";

/** Makes or opens the crawl in `dir`, and has it learn from its examples, after `learner` if that is given. */
export async function learnExamples(dir: string, given: GivenOptions, learner?: Uint8Array): Promise<Ending> {
  const crawl = await startCrawl(dir, given, { notify: say, examplesOnly: true, learner });
  const startedAt = Date.now();
  using _ = onInterrupt(crawl.stop);
  using progress = new ProgressLine();
  const show = (): void => progress.show(`Fetching and learning: ${Math.round((Date.now() - startedAt) / 1000)} s`);
  const timer = setInterval(show, FRAME_MS);
  return (await crawl.ended.finally(() => clearInterval(timer))).ending;
}
