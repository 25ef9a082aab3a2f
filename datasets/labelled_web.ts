// A set of pages with labelled topics, and the two kinds of offline crawl that learning is trained and measured on.
import { type Topic, topicFromText } from "../core/config/topic.ts";
import { parsePage } from "../core/html/parse.ts";
import { normalizeUrl } from "../core/url/normalize.ts";
import { seededRandom, shuffled } from "../ml/math/random.ts";
import type { Replay, ReplayPage } from "../ml/replay/replay.ts";
import { readJsonLines } from "./json_lines.ts";

/** Parsed pages by URL. */
export type Web = Map<string, ReplayPage>;

/** A topic with its seeds, and the URLs of all pages that are on it. */
export interface LabelledTopic extends Topic {
  seeds: string[];
  relevant: Set<string>;
}

/** An offline crawl, without its strategy and learner. */
export type Trial = Omit<Replay, "strategy" | "learner">;

/** Reads JSON Lines of `{site, path, html}`, plain or under Brotli. A page's URL is http://SITE.test/PATH. */
export function readWeb(path: string): Web {
  return new Map(
    readJsonLines<{ site: string; path: string; html: string }>(path).map(({ site, path, html }) => {
      const url = normalizeUrl(path, `http://${site}.test`)!;
      return [url, parsePage(html, url)];
    }),
  );
}

/** Reads JSON Lines of `{name, words, seeds, relevant}`, where pages are paths on the web's first site. */
export function readTopics(path: string, web: Web): LabelledTopic[] {
  const [base] = web.keys();
  const urlOf = (path: string): string => normalizeUrl(path, base)!;
  return readJsonLines<{ name: string; words: string; seeds: string[]; relevant: string[] }>(path).map((row) => ({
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

/** A crawl of `budget` random pages, after some examples for each topic and five times as many off every topic. */
export function relevanceTrial(
  pages: Web,
  topics: LabelledTopic[],
  examplesPerTopic: number,
  budget: number,
  seed: number,
): Trial {
  const order = shuffled(pages.keys(), seededRandom(seed))
    .map((url) => ({ url, label: topics.flatMap(({ relevant }, topic) => relevant.has(url) ? [topic] : []) }));
  const examples = [...topics.keys(), ""].flatMap((topic) =>
    order.filter(({ label }) => label.join() === String(topic)).slice(
      0,
      topic === "" ? 5 * examplesPerTopic : examplesPerTopic,
    )
  );
  const seeds = order.filter((page) => !examples.includes(page)).slice(-budget).map(({ url }) => url);
  return { pages, seeds, budget, examples };
}
