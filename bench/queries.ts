// How many of a database's records `--submit-forms` brings back, on real articles behind three kinds of search.
// Without a topic, the budget is 1.3 requests for each record. With one, it is 3 for each relevant record.
import { parsePage } from "../core/html/parse.ts";
import { readJsonLines } from "../datasets/json_lines.ts";
import { type SearchRules, searchSite, type SiteRecord } from "../datasets/search_site.ts";
import { mean } from "../ml/math/metrics.ts";
import { seededRandom, shuffled } from "../ml/math/random.ts";
import { ScratchCrawl } from "./support/godwit.ts";

const RECORDS = { withoutTopic: 500, offTopic: 2000 };
const SEARCHES: Record<string, SearchRules & { characters: number }> = {
  "abstracts, 10 a page, 50 at most": { characters: 500, pageSize: 10, cutOff: 50, isRanked: false },
  "abstracts, ranked, 20 a page": { characters: 500, pageSize: 20, cutOff: Infinity, isRanked: true },
  "whole texts, ranked, 10 a page, 100 at most": { characters: Infinity, pageSize: 10, cutOff: 100, isRanked: true },
};

type Article = SiteRecord & { path: string };

if (Deno.args.length < 2) {
  console.error("Usage: deno run -A bench/queries.ts ARTICLES.jsonl[.br] TOPICS.jsonl[.br] [TOPIC…]");
  Deno.exit(2);
}

const [articlesPath, topicsPath, ...names] = Deno.args;
const rows = shuffled(readJsonLines<{ path: string; html: string }>(articlesPath), seededRandom(1));
const topics = readJsonLines<{ name: string; words: string; relevant: string[] }>(topicsPath)
  .filter(({ name }) => !names.length || names.includes(name));

function articleOf({ path, html: linked }: { path: string; html: string }, characters: number): Article {
  const html = linked.replace(/<\/?a\b[^>]*>/g, "");
  const { title, text } = parsePage(html, "http://site.test/");
  return { path, html, title, text: text.replace(title, "").slice(0, characters).replaceAll("<", " ") };
}

/** The share of the wanted articles that the crawl requests. */
async function share(
  articles: Article[],
  rules: SearchRules,
  wanted: string[],
  ...flags: (string | number)[]
): Promise<number> {
  const answer = searchSite(articles, rules);
  const fetched = new Set<string>();
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const url = new URL(request.url);
    fetched.add(articles[Number(url.pathname.split("/items/")[1])]?.path);
    const html = answer(url);
    return new Response(html, { status: html ? 200 : 404, headers: { "content-type": "text/html; charset=utf-8" } });
  });
  using scratch = new ScratchCrawl([]);
  const home = `http://127.0.0.1:${server.addr.port}/`;
  await scratch.run("crawl", home, "--submit-forms", "--delay", 0, "--proxy", "", ...flags).ended;
  return mean(wanted.map((path) => Number(fetched.has(path))));
}

for (const [name, rules] of Object.entries(SEARCHES)) {
  const some = rows.slice(0, RECORDS.withoutTopic).map((row) => articleOf(row, rules.characters));
  const all = await share(some, rules, some.map(({ path }) => path), "--max-pages", 1.3 * some.length);
  const shares = [];
  for (const { words, relevant } of topics) {
    const articles = rows.filter(({ path }, i) => i < RECORDS.offTopic || relevant.includes(path));
    const flags = ["--topic", words, "--max-pages", 3 * relevant.length];
    shares.push(await share(articles.map((row) => articleOf(row, rules.characters)), rules, relevant, ...flags));
  }
  const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;
  console.log(`${name}: all ${percent(all)}; a topic's ${percent(mean(shares))} (${shares.map(percent).join(" ")})`);
}
