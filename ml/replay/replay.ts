// An offline crawl over pages in memory, which drives a strategy, a relevance model and a learner as the coordinator
// does.
import { TopicShares } from "../../core/frontier/topic_shares.ts";
import type { ParsedPage } from "../../core/html/page.ts";
import type { Candidate, Learner, Rank, RelevanceModel, Strategy, TrainingPage, Verdict } from "../contracts.ts";
import { maxOutstanding, modelIsDue } from "../learner/pacing.ts";
import { learnedEvidence } from "../links/evidence.ts";
import { loadRelevanceModel } from "../relevance/model.ts";

/** What an offline crawl needs of a page. */
export type ReplayPage = Pick<ParsedPage, "title" | "description" | "text" | "links"> & { lang?: string };

/** The inputs of an offline crawl. */
export interface Replay {
  /** By URL. A link to any other URL is not followed. */
  pages: ReadonlyMap<string, ReplayPage>;
  seeds: string[];
  budget: number;
  strategy: Strategy;
  learner: Pick<Learner, "learn" | "publish">;
  /** Learned before the crawl, outside the budget. `label` holds topic indexes. */
  examples?: { url: string; label: number[] }[];
  /** Says when to publish a model. By default as a crawl does. */
  isModelDue?: typeof modelIsDue;
  /** Called with the queued URLs before each batch is taken. */
  onLease?(frontier: Iterable<Candidate & Rank>): void;
}

/** A fetched page, with the last model's verdict and the topic queue that it was charged to. */
export interface Fetched extends Verdict {
  url: string;
  queue: number;
}

type Queued = Candidate & Rank;

/** Takes up to `count` URLs off the frontier, and charges each to its topic's queue. */
function takeBatch(frontier: Map<string, Queued>, shares: TopicShares, count: number): Queued[] {
  const byPriority = [...frontier.values()].sort((a, b) => b.priority - a.priority);
  const queues = new Map(
    [...Map.groupBy(byPriority, ({ queue }) => queue)].map(([queue, urls]) => [queue, urls.values()]),
  );
  return shares.merge(queues).take(count).map((queued) => {
    frontier.delete(queued.url);
    return queued;
  }).toArray();
}

/** Crawls until the budget or the links run out, and returns the pages in the order of their fetching. */
export async function replay(crawl: Replay): Promise<Fetched[]> {
  const { pages, budget, strategy, learner, examples = [], isModelDue = modelIsDue } = crawl;
  const fetched: Fetched[] = [];
  const frontier = new Map<string, Queued>();
  const shares = new TopicShares();
  const seeds = [...new Set(crawl.seeds)].filter((url) => pages.has(url)).slice(0, budget);
  const seen = new Set(seeds);
  let relevanceModel: RelevanceModel;
  let learnedAtLastModel = 0;

  function rankAgain(): void {
    for (const queued of frontier.values()) Object.assign(queued, strategy.rank(queued));
  }

  async function updateModel(): Promise<void> {
    const model = await learner.publish();
    relevanceModel = loadRelevanceModel(model.relevanceModel);
    strategy.setModel(model.ranker);
    for (const { id, scores, topics } of model.revised) if (fetched[id]) Object.assign(fetched[id], { scores, topics });
    learnedAtLastModel = fetched.length;
    rankAgain();
  }

  function classify(id: number, { url, depth, evidence }: Candidate): TrainingPage {
    const page = pages.get(url)!;
    const { scores, topics, digest, language } = relevanceModel.classify({ ...page, url });
    const links = page.links.filter((link) => !link.nofollow && pages.has(link.url));
    return { id, url, depth, evidence, scores, topics, digest, language, links, title: page.title };
  }

  function follow(visit: TrainingPage): void {
    visit.links.forEach(({ url }, index) => {
      if (!seen.has(url)) frontier.set(url, { url, depth: visit.depth + 1, evidence: null, priority: 0, queue: 0 });
      seen.add(url);
      const target = frontier.get(url);
      if (!target) return;
      target.depth = Math.min(target.depth, visit.depth + 1);
      target.evidence = strategy.addLink(target, visit, index);
      Object.assign(target, strategy.rank(target));
    });
  }

  await updateModel();
  if (examples.length) {
    const known = examples.filter(({ url }) => pages.has(url));
    learner.learn(
      known.map(({ url, label }, i) => ({ ...classify(-1 - i, { url, depth: 0, evidence: null }), label })),
    );
    await updateModel();
  }
  const waitingSeeds = seeds.map((url): Queued => ({ url, depth: 0, evidence: null, priority: 0, queue: 0 }));
  while (fetched.length < budget && (waitingSeeds.length || frontier.size)) {
    const room = Math.min(maxOutstanding(fetched.length, budget), budget - fetched.length);
    if (!waitingSeeds.length) crawl.onLease?.(frontier.values());
    const batch = waitingSeeds.length ? waitingSeeds.splice(0, room) : takeBatch(frontier, shares, room);
    let isStale = false;
    learner.learn(batch.map((queued) => {
      const page = classify(fetched.length, queued);
      fetched.push({ url: page.url, queue: queued.queue, scores: page.scores, topics: page.topics });
      if (queued.depth > 0) shares.record(queued.queue, page.topics.length > 0);
      isStale = strategy.observe(page) || isStale;
      follow(page);
      return { ...page, evidence: learnedEvidence(page.evidence) };
    }));
    if (isModelDue(fetched.length, learnedAtLastModel, budget)) await updateModel();
    else if (isStale) rankAgain();
  }
  if (learnedAtLastModel < fetched.length) await updateModel();
  return fetched;
}
