import { InputError } from "../../core/errors.ts";
import type { GivenOptions } from "../../core/config/options.ts";
import { type CommandSpec, DEFAULT_DIR } from "../command.ts";
import { declareOptionFlags, optionsOf } from "../flags/crawl_options.ts";
import { say } from "../output/terminal.ts";

interface CrawlFlags {
  config?: string;
  demo?: boolean;
  model?: string;
  retryFailed?: boolean;
}

const DEMO_DIR = "godwit-demo";
const DEMO_OPTIONS = { maxPages: 100, delay: 0.05, proxy: "" } satisfies GivenOptions;

export const crawlCommand: CommandSpec<CrawlFlags> = {
  usage: "crawl [SEED...]",
  summary: "crawl from seed URLs, or resume the crawl in a folder",
  examples: [
    "crawl --demo",
    'crawl https://example.org --topic "bird migration" --max-pages 200',
    'crawl example.org --include "/docs/*" --dir manual',
    "crawl --seeds urls.csv --max-depth 0",
    "crawl --max-pages 5000    # goes on with the crawl in ./crawl",
  ],
  declare(command) {
    command
      .option("--config <FILE>", "any of the options below, as YAML or JSON; flags win")
      .option("--demo", `crawl a small generated web on this machine, into ./${DEMO_DIR}`)
      .option("--model <FILE>", "start from a model that `train --out` saved, and by default with its topics")
      .option("--retry-failed", "give the URLs that failed another try");
    declareOptionFlags(command);
  },
  async run(seeds, { dir, config, demo, model, retryFailed, ...flags }) {
    if (demo && model !== undefined) throw new InputError("--demo has a topic of its own. Leave out --model.");
    const commandLine = await optionsOf(seeds, flags, config);
    const { given, learner } = model === undefined
      ? { given: commandLine }
      : await (await import("../../service/model.ts")).withModel(commandLine, model);
    const { watchCrawl } = await import("../watch_crawl.ts");
    if (!demo) return await watchCrawl({ dir: dir ?? DEFAULT_DIR, given, learner, retryFailed });

    const web = await (await import("../../demo/web.ts")).serveDemoWeb();
    const { holdsCrawl } = await import("../../core/store/folder.ts");
    dir ??= DEMO_DIR;
    say(`Serving ${web.seeds.length} generated sites on this machine, from ${web.seeds[0]}`);
    const defaults = holdsCrawl(dir) ? {} : { ...DEMO_OPTIONS, topic: [web.topic] };
    try {
      return await watchCrawl({ dir, given: { ...defaults, seeds: web.seeds, ...given }, retryFailed, isDemo: true });
    } finally {
      await web.close();
    }
  },
};
