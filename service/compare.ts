import { InputError, JobError } from "../core/errors.ts";
import { parseSeed } from "../core/input/seed.ts";
import type { GivenOptions, StrategyName } from "../core/config/options.ts";
import { makePlan } from "../core/config/plan.ts";
import { openForReading } from "../core/store/folder.ts";
import type { Example, Topic } from "../core/config/topic.ts";
import { compareStrategies, type StrategyResults } from "../ml/replay/compare_strategies.ts";
import { classifyAll } from "../ml/replay/ground_truth.ts";
import { seedSetsOf } from "../ml/replay/seed_sets.ts";
import { MAX_REPLAY_PAGES, Web } from "../ml/replay/web.ts";
import { openEncoder } from "./encoder.ts";
import { preparePackages } from "./packages.ts";

/** The bounds of the default budget. */
const MIN_BUDGET = 20;
const MAX_BUDGET = 300;

interface Source {
  name: string;
  web: Web;
  topics: Topic[];
  encoder?: string;
  /** The strategy of a stored crawl that left some URLs unfetched. */
  chosenBy?: StrategyName;
}

/** The pages and the ground truth to compare the strategies on. */
export interface CompareRequest {
  /** A stored crawl, or a WARC file. */
  from: { dir: string } | { warc: string };
  /** Topics, by default the crawl's. Examples are the ground truth; without any, Godwit's model gives it. */
  given: Pick<GivenOptions, "topic" | "topics" | "examples" | "encoder">;
  /** Each crawl's budget. By default the number of relevant pages, from 20 to 300. */
  maxPages?: number;
}

/** How each strategy did. */
export interface Comparison extends StrategyResults {
  source: string;
  topics: string[];
  pages: number;
  relevant: number;
  /** The ground truth: the given labels, the stored crawl's verdicts, or a model that was trained on the pages. */
  judgedBy: "labels" | "crawl" | "model";
  budget: number;
}

/** What about the pages may bias a comparison. */
export interface Caveats extends Pick<Source, "chosenBy"> {
  /** Pages whose text is not stored. */
  textless: number;
  /** How many pages were loaded, if there were more. */
  cutAt?: number;
  /** Labelled URLs that are not among the pages. */
  unknownLabels: number;
}

/** Replays every strategy offline. Throws a `JobError` if the pages have no links, or none is on topic. */
export async function compare(
  { from, given, maxPages }: CompareRequest,
  { notify, onProgress }: { notify(message: string): void; onProgress(done: number, all: number): void },
): Promise<{ comparison: Comparison; caveats: Caveats }> {
  const source = await ("warc" in from ? loadWarc(from.warc) : loadCrawl(from.dir));
  const { web, name } = source;
  const { topics } = makePlan(given.topic || given.topics ? given : { ...given, topics: source.topics });
  if (!topics.length) {
    throw new InputError(`A comparison needs a topic, and ${name} has none. Add --topic or --labels.`);
  }
  if (!web.pages.values().some(({ links }) => links.length)) {
    throw new JobError(`No page in ${name} links to another one there, so there is nothing to compare on.`);
  }

  await preparePackages({ topics }, { notify });
  await using encoder = await openEncoder(given.encoder ?? source.encoder, notify);
  const isCrawlsOwn = JSON.stringify(topics) === JSON.stringify(source.topics);
  const verdicts = isCrawlsOwn ? web.verdicts : await classifyAll(web.pages, topics, encoder);
  const labelled = given.examples?.flatMap(({ url, topics }) =>
    topics ? { topics, url: pageOf({ url, topics }, web) } : []
  );
  const truth = labelled ?? [...verdicts].map(([url, { topics }]) => ({ url, topics }));
  const relevant = new Set(truth.flatMap(({ url, topics }) => url !== undefined && topics.length ? url : []));
  if (!relevant.size) {
    const advice = labelled ? "Check that the labels have the URLs of its pages" : "Try other words, or give --labels";
    throw new JobError(`No page in ${name} is on topic, so there is nothing to find. ${advice}.`);
  }
  const defaultBudget = Math.min(Math.max(MIN_BUDGET, relevant.size), MAX_BUDGET, Math.floor(web.pages.size / 2));
  const budget = Math.min(maxPages ?? defaultBudget, web.pages.size);
  const seedSets = seedSetsOf(web.pages, verdicts, topics.length);
  return {
    comparison: {
      source: name,
      topics: topics.map(({ name }) => name),
      pages: web.pages.size,
      relevant: relevant.size,
      judgedBy: labelled ? "labels" : isCrawlsOwn ? "crawl" : "model",
      budget,
      ...await compareStrategies({ pages: web.pages, topics, relevant, budget, encoder }, seedSets, onProgress),
    },
    caveats: {
      chosenBy: source.chosenBy,
      textless: web.textless,
      cutAt: web.isFull ? MAX_REPLAY_PAGES : undefined,
      unknownLabels: labelled?.filter(({ url }) => url === undefined).length ?? 0,
    },
  };
}

async function loadCrawl(dir: string): Promise<Source> {
  using store = await openForReading(dir);
  const { topics, strategy, encoder } = store.plan;
  const chosenBy = store.counters.sum("page:queued") ? strategy : undefined;
  return { name: dir, web: await Web.ofCrawl(store), topics, encoder, chosenBy };
}

async function loadWarc(path: string): Promise<Source> {
  const { readWarcPages } = await import("../core/export/read_warc.ts");
  return { name: path, web: await Web.ofWarc(readWarcPages(path)), topics: [] };
}

function pageOf(example: Example, web: Web): string | undefined {
  const { url, schemeGuessed } = parseSeed(example.url)!;
  return web.resolve(url) ?? (schemeGuessed ? web.resolve(url.replace("https", "http")) : undefined);
}
