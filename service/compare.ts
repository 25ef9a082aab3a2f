// From the flags to a course: the pages, the topics, the truth and the budget.
import { InputError, JobError } from "../core/errors.ts";
import { parseSeed } from "../core/input/seed.ts";
import type { StrategyName } from "../core/config/options.ts";
import { makePlan } from "../core/config/plan.ts";
import { openForReading } from "../core/store/folder.ts";
import type { Example, Topic } from "../core/config/topic.ts";
import type { Scenario } from "../ml/replay/compare_strategies.ts";
import { classifyAll } from "../ml/replay/ground_truth.ts";
import { type SeedSet, seedSetsOf } from "../ml/replay/seed_sets.ts";
import { Web } from "../ml/replay/web.ts";
import { DEFAULT_DIR, type Flags } from "../cli/command.ts";
import type { CompareFlags } from "../cli/commands/compare.ts";
import { optionsOf } from "../cli/flags/crawl_options.ts";

/** The bounds of the default budget. */
const LEAST_BUDGET = 20;
const MOST_BUDGET = 300;

interface Source {
  name: string;
  web: Web;
  topics: Topic[];
  /** The strategy of a stored crawl that left some URLs unfetched. */
  chosenBy?: StrategyName;
}

export interface Setup {
  source: Source;
  course: Scenario;
  seedSets: SeedSet[];
  /** The file of labels, the stored crawl's own verdicts, or a model that has read the pages. */
  judgedBy: "labels" | "crawl" | "model";
  /** How many URLs of the file of labels are not among the pages. */
  unknownLabels: number;
}

export async function setUp(
  { dir, warc, labels, topic, topics: files, maxPages }: Flags<CompareFlags>,
): Promise<Setup> {
  if (dir !== undefined && warc !== undefined) throw new InputError("Give either --dir or --warc, not both.");
  const given = await optionsOf([], { topic, topics: files, examples: labels === undefined ? undefined : [labels] });
  const source = await (warc === undefined ? crawlIn(dir ?? DEFAULT_DIR) : archiveIn(warc));
  const { web, name } = source;
  const { topics } = makePlan(given.topic || given.topics ? given : { ...given, topics: source.topics });
  if (!topics.length) throw new InputError(`A race needs a topic, and ${name} has none. Add --topic or --labels.`);
  if (!web.pages.values().some(({ links }) => links.length)) {
    throw new JobError(`No page in ${name} links to another one there, so there is nothing to race on.`);
  }

  const isCrawlsOwn = JSON.stringify(topics) === JSON.stringify(source.topics);
  const verdicts = isCrawlsOwn ? web.verdicts : await classifyAll(web.pages, topics);
  const labelled = given.examples?.map((example) => ({ ...example, url: pageOf(example, web) }));
  const judged = labelled ?? [...verdicts].map(([url, { topics }]) => ({ url, topics }));
  const relevant = new Set(judged.flatMap(({ url, topics }) => url !== undefined && topics.length ? url : []));
  if (!relevant.size) {
    const advice = labels ? `Check that ${labels} has the URLs of its pages` : "Try other words, or give --labels";
    throw new JobError(`No page in ${name} is on topic, so there is nothing to race for. ${advice}.`);
  }
  const fitting = Math.min(Math.max(LEAST_BUDGET, relevant.size), MOST_BUDGET, Math.floor(web.pages.size / 2));
  return {
    source,
    course: { pages: web.pages, topics, relevant, budget: Math.min(maxPages ?? fitting, web.pages.size) },
    seedSets: seedSetsOf(web.pages, verdicts, topics.length),
    judgedBy: labelled ? "labels" : isCrawlsOwn ? "crawl" : "model",
    unknownLabels: labelled?.filter(({ url }) => url === undefined).length ?? 0,
  };
}

async function crawlIn(dir: string): Promise<Source> {
  using store = await openForReading(dir);
  const { topics, strategy } = store.plan;
  const chosenBy = store.counters.sum("page:queued") ? strategy : undefined;
  return { name: dir, web: await Web.ofCrawl(store), topics, chosenBy };
}

async function archiveIn(path: string): Promise<Source> {
  const { readWarcPages } = await import("../core/export/read_warc.ts");
  return { name: path, web: await Web.ofWarc(readWarcPages(path)), topics: [] };
}

function pageOf(example: Example, web: Web): string | undefined {
  const { url, schemeGuessed } = parseSeed(example.url)!;
  return web.resolve(url) ?? (schemeGuessed ? web.resolve(url.replace("https", "http")) : undefined);
}
