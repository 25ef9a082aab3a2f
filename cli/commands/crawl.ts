import { InputError } from "../../core/errors.ts";
import type { GivenOptions } from "../../core/config/options.ts";
import { say } from "../output/terminal.ts";
import type { StartOptions } from "../../service/crawl.ts";
import { type CommandSpec, DEFAULT_DIR, EXIT } from "../command.ts";
import { declareCrawlFlags, optionsOf } from "../flags/crawl_options.ts";
import { CrawlProgress } from "../output/crawl_progress.ts";
import { summaryOf } from "../output/summary.ts";
import { interruptSignal } from "./interrupt.ts";

interface CrawlFlags {
  config?: string;
  demo?: boolean;
  model?: string;
  retryFailed?: boolean;
}

const DEMO_DIR = "godwit-demo";
const DEMO_OPTIONS = { maxPages: 100, delay: 0.05, proxy: "" } satisfies GivenOptions;

/** `godwit crawl`. */
export const crawlCommand: CommandSpec<CrawlFlags> = {
  usage: "crawl [SEED...]",
  summary: "crawl from seed URLs, or resume the crawl in a folder",
  examples: [
    "crawl --demo",
    'crawl https://example.org --topic "bird migration" --max-pages 200',
    'crawl example.org --include "/docs/*" --dir manual',
    "crawl --seeds urls.csv --max-depth 0",
    "crawl --max-pages 5000    # resumes the crawl in ./crawl",
  ],
  declare(command) {
    command
      .option("--config <FILE>", "any of the options below, as YAML or JSON; flags win")
      .option("--demo", `crawl a small generated web on this machine, into ./${DEMO_DIR}`)
      .option("--model <FILE>", "start from a model that `train --out` saved, and by default with its topics")
      .option("--retry-failed", "give the URLs that failed another try");
    declareCrawlFlags(command);
  },
  async run(seeds, { dir, config, demo, model, retryFailed, ...flags }) {
    if (demo && model !== undefined) throw new InputError("--demo has a topic of its own. Leave out --model.");
    const options = await optionsOf(seeds, flags, config);
    const { given, learner } = model === undefined
      ? { given: options }
      : await (await import("../../service/model.ts")).withModel(options, model, say);
    if (!demo) return await crawl(dir ?? DEFAULT_DIR, given, { learner, retryFailed });

    const web = await (await import("../../demo/web.ts")).serveDemoWeb();
    const { hasCrawl } = await import("../../service/queries.ts");
    dir ??= DEMO_DIR;
    say(`Serving ${web.seeds.length} generated sites on this machine, from ${web.seeds[0]}`);
    const defaults = hasCrawl(dir) ? {} : { ...DEMO_OPTIONS, topic: [web.topic] };
    try {
      return await crawl(dir, { ...defaults, seeds: web.seeds, ...given }, { retryFailed, isDemo: true });
    } finally {
      await web.close();
    }
  },
};

/** Runs a crawl with its progress and summary on the terminal. Returns the exit status. */
async function crawl(
  dir: string,
  given: GivenOptions,
  { isDemo = false, ...options }: Pick<StartOptions, "learner" | "retryFailed"> & { isDemo?: boolean },
): Promise<number> {
  const { startCrawl } = await import("../../service/crawl.ts");
  const startedAt = performance.now();
  using interrupt = interruptSignal();
  const progress = new CrawlProgress();
  const notify = (message: string): void => progress.notice(message);
  const run = await startCrawl(dir, given, { ...options, notify, signal: interrupt.signal });
  progress.start(dir, run.status);
  const { ending, status } = await run.ended.finally(() => progress.stop());
  say(summaryOf({ ending, status, dir, isDemo, seconds: (performance.now() - startedAt) / 1000 }));
  if (ending.reason === "stopped") return EXIT.interrupted;
  return status.pages && ending.reason !== "no-agent" ? EXIT.done : EXIT.failed;
}
