// A set of pages with topics whose pages are known, and the two trials that Godwit's learning is measured by.
import { parsePage } from "../../core/html/parse.ts";
import { type Topic, topicFromText } from "../../core/config/topic.ts";
import { normalizeUrl } from "../../core/url/normalize.ts";
import { mean, metricsOf } from "../../ml/math/metrics.ts";
import type { Strategy } from "../../ml/contracts.ts";
import { createLearner } from "../../ml/learner/learner.ts";
import { seededRandom, shuffled } from "../../ml/math/random.ts";
import { type Fetched, type Replay, replay, type ReplayPage } from "../../ml/replay/replay.ts";
import { learned } from "../../ml/strategies/learned.ts";
import type { Weights } from "../../ml/weights/shipped.ts";
import { readRows } from "./rows.ts";

export type Web = Map<string, ReplayPage>;

export interface LabelledTopic extends Topic {
  seeds: string[];
  relevant: Set<string>;
}

export type Trial = Omit<Replay, "strategy" | "learner">;

export interface Setup {
  weights?: Weights;
  strategy?: (topics: Topic[]) => Strategy;
}

/** Reads JSON Lines of `{site, path, html}`, plain or under Brotli. A page's URL is http://SITE.test/PATH. */
export function readWeb(path: string): Web {
  return new Map(
    readRows<{ site: string; path: string; html: string }>(path).map(({ site, path, html }) => {
      const url = normalizeUrl(path, `http://${site}.test`)!;
      return [url, parsePage(html, url)];
    }),
  );
}

/** Reads JSON Lines of `{name, words, seeds, relevant}`, where pages are paths on the web's first site. */
export function readTopics(path: string, web: Web): LabelledTopic[] {
  const [base] = web.keys();
  const urlOf = (path: string): string => normalizeUrl(path, base)!;
  return readRows<{ name: string; words: string; seeds: string[]; relevant: string[] }>(path).map((row) => ({
    ...topicFromText(`${row.name}=${row.words}`),
    seeds: row.seeds.map(urlOf),
    relevant: new Set(row.relevant.map(urlOf)),
  }));
}

/** A crawl from the topics' seeds, on a budget of half their pages. */
export function harvestTrial(pages: Web, topics: LabelledTopic[]): Trial {
  const budget = topics.reduce((sum, { relevant }) => sum + Math.round(relevant.size / 2), 0);
  return { pages, seeds: topics.flatMap(({ seeds }) => seeds), budget };
}

/** A crawl of random pages, after `taught` examples for each topic and five times as many off every topic. */
export function relevanceTrial(
  pages: Web,
  topics: LabelledTopic[],
  taught: number,
  budget: number,
  seed: number,
): Trial {
  const order = shuffled(pages.keys(), seededRandom(seed))
    .map((url) => ({ url, label: topics.flatMap(({ relevant }, topic) => relevant.has(url) ? [topic] : []) }));
  const examples = [...topics.keys(), ""].flatMap((topic) =>
    order.filter(({ label }) => label.join() === String(topic)).slice(0, topic === "" ? 5 * taught : taught)
  );
  const seeds = order.filter((page) => !examples.includes(page)).slice(-budget).map(({ url }) => url);
  return { pages, seeds, budget, examples };
}

/** Runs a trial with a new learner. */
export async function crawl(
  trial: Trial,
  topics: Topic[],
  { weights, strategy = learned }: Setup = {},
): Promise<Fetched[]> {
  return await replay({
    ...trial,
    strategy: strategy(topics),
    learner: createLearner(topics, undefined, { weights }),
  });
}

export function countRelevant(fetched: Fetched[], { relevant }: LabelledTopic): number {
  return fetched.filter(({ url }) => relevant.has(url)).length;
}

/** The means over the topics of how well the verdicts match the labels. */
export function judging(fetched: Fetched[], topics: LabelledTopic[]): { f1: number; balancedAccuracy: number } {
  const scores = topics.map((topic, index) => {
    const kept = fetched.filter(({ topics }) => topics.includes(index));
    const all = fetched.length;
    const hits = countRelevant(kept, topic);
    const relevant = countRelevant(fetched, topic);
    const { fScore, recall } = metricsOf({ hits, chosen: kept.length, relevant, all });
    return { fScore, balanced: (recall + 1 - (kept.length - hits) / (all - relevant)) / 2 };
  });
  return {
    f1: mean(scores.map(({ fScore }) => fScore)),
    balancedAccuracy: mean(scores.map(({ balanced }) => balanced)),
  };
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
