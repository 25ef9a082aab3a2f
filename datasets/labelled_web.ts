// A set of pages with labelled topics, and the kinds of offline crawl that learning is trained and measured on.
import { type Topic, topicFromText } from "../core/config/topic.ts";
import { parsePage } from "../core/html/parse.ts";
import { normalizeUrl, originOf } from "../core/url/normalize.ts";
import { seededRandom, shuffled } from "../ml/math/random.ts";
import type { Replay, ReplayPage } from "../ml/replay/replay.ts";
import { readJsonLines } from "./json_lines.ts";

/** Parsed pages by URL. */
export type Web = Map<string, ReplayPage>;

/** A topic with its seeds, and the URLs of all pages that are on it. */
export interface LabelledTopic extends Topic {
  seeds: string[];
  relevant: Set<string>;
  /** The requests of a crawl for it. */
  budget: number;
}

/** An offline crawl, without its strategy and learner. */
export type Trial = Omit<Replay, "strategy" | "learner">;

/** A page is a path, or `SITE/PATH`. A path is on `site`, or else on the web's first site. */
interface TopicRow {
  name: string;
  words: string;
  site?: string;
  seeds: string[];
  /** The topic's pages, as a list or as a regular expression on the site's decoded paths. */
  relevant?: string[];
  pattern?: string;
  /** By default half of a list of pages, or as many as a pattern matches, up to `MAX_BUDGET`. */
  budget?: number;
}

const MAX_BUDGET = 60;

/** Reads JSON Lines of `{site, path, html}`, plain or under Brotli. A page's URL is http://SITE.test/PATH. */
export function readWeb(path: string): Web {
  return new Map(
    readJsonLines<{ site: string; path: string; html: string }>(path).map(({ site, path, html }) => {
      const url = normalizeUrl(path, `http://${site}.test`)!;
      return [url, parsePage(html, url)];
    }),
  );
}

/** Reads JSON Lines of `TopicRow`s. Topics whose seeds are not in the web are left out. */
export function readTopics(path: string, web: Web): LabelledTopic[] {
  const [first] = web.keys();
  return readJsonLines<TopicRow>(path).map(({ name, words, site, seeds, relevant: listed, pattern, budget }) => {
    const origin = site ? `http://${site}.test` : originOf(first);
    const urlOf = (page: string): string =>
      normalizeUrl(page.startsWith("/") ? origin + page : `http://${page.replace("/", ".test/")}`)!;
    const matches = (url: string): boolean =>
      originOf(url) === origin && new RegExp(pattern!).test(decodeURIComponent(url.slice(origin.length)));
    const relevant = new Set(listed?.map(urlOf) ?? web.keys().filter(matches));
    budget ??= listed ? Math.round(relevant.size / 2) : Math.min(relevant.size, MAX_BUDGET);
    return { ...topicFromText(`${name}=${words}`), seeds: seeds.map(urlOf), relevant, budget };
  }).filter(({ seeds }) => web.has(seeds[0]));
}

/** The topics of each site, with that site's pages. A topic's site is that of its first seed. */
export function sitesOf(web: Web, topics: LabelledTopic[]): { pages: Web; topics: LabelledTopic[] }[] {
  return Array.from(Map.groupBy(topics, ({ seeds }) => originOf(seeds[0])), ([origin, topics]) => (
    { pages: new Map(web.entries().filter(([url]) => originOf(url) === origin)), topics }
  ));
}

/** A crawl from the topics' seeds, on the sum of their budgets. */
export function harvestTrial(pages: Web, topics: LabelledTopic[]): Trial {
  const budget = topics.reduce((sum, { budget }) => sum + budget, 0);
  return { pages, seeds: topics.flatMap(({ seeds }) => seeds), budget };
}

/** A crawl of `budget` random pages, after some examples for each topic and five times as many off every topic. */
export function relevanceTrial(
  web: Web,
  topics: LabelledTopic[],
  examplesPerTopic: number,
  budget: number,
  seed: number,
): Trial {
  const order = shuffled(web.keys(), seededRandom(seed))
    .map((url) => ({ url, label: topics.flatMap(({ relevant }, topic) => relevant.has(url) ? [topic] : []) }));
  const examples = [...topics.keys(), ""].flatMap((topic) =>
    order.filter(({ label }) => label.join() === String(topic))
      .slice(0, topic === "" ? 5 * examplesPerTopic : examplesPerTopic)
  );
  const seeds = order.filter((page) => !examples.includes(page)).slice(-budget).map(({ url }) => url);
  const pages = new Map([...seeds, ...examples.map(({ url }) => url)].map((url) => [url, web.get(url)!]));
  return { pages, seeds, budget: seeds.length, examples, isModelDue: (learned, before) => learned >= 4 * before + 40 };
}
