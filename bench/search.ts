// Times indexing and search on large generated collections. Their pages are sentences of real ones, drawn at random, and
// the queries are real too. A set is { name, lang, pages, queries }. The collections stay in DIR for the next run.
// Usage: search.ts SETS.jsonl[.br] DIR [PAGES] [SET…]
import { makePlan } from "../core/config/plan.ts";
import type { CrawlUrl } from "../core/frontier/crawl_url.ts";
import type { Details, PageSummary } from "../core/page_summary.ts";
import { hasCrawl, openForWriting } from "../core/store/folder.ts";
import { fingerprintOf } from "../core/text/fingerprint.ts";
import { readJsonLines } from "../datasets/json_lines.ts";
import { runQuery } from "../service/queries.ts";
import { Random } from "../training/change/random.ts";

interface SearchSet {
  name: string;
  lang: string;
  pages: { text: string }[];
  queries: { query: string }[];
}

const PAGE_BYTES = 1000;
const BATCH = 10_000;
const QUERIES = 20;
const EMPTY = new Uint8Array(1);

async function fill(dir: string, { lang, pages }: SearchSet, count: number): Promise<void> {
  const random = new Random(1);
  const sentences = pages.flatMap(({ text }) => text.match(/.{30,}?[.。 ]|.+/g) ?? []);
  const sizes = sentences.map((sentence) => new TextEncoder().encode(sentence).length);
  using store = await openForWriting(dir);
  store.settings.set("plan", makePlan({}));
  const add = (id: number): void => {
    let [text, bytes] = [`${id} `, 0];
    for (let n; bytes < PAGE_BYTES; bytes += sizes[n]) text += sentences[n = random.int(0, sentences.length - 1)];
    const url = `http://site.test/${id}`;
    const entry = {
      ...{ id, url, kind: "page", origin: "http://site.test", state: "done", depth: 0, queue: 0, priority: 0 },
      ...{ evidence: null, hops: 0, tries: 0, guessed: 0, reason: null, detail: null },
    } as CrawlUrl;
    const summary = {
      ...{ url, status: 200, title: "", noindex: false, shell: false, rendered: false, scores: [], topics: [] },
      ...{ bodyHash: "", digest: EMPTY, links: EMPTY, content: { body: EMPTY }, fingerprint: fingerprintOf(text) },
    } as unknown as PageSummary;
    const details = {
      type: "text/html",
      description: "",
      lang,
      authors: [],
      text,
      forms: [],
      headers: [],
    } as unknown as Details;
    store.urls.insert(entry);
    store.pages.add({ entry, summary, details, followed: EMPTY }, true);
  };
  for (let done = 0; done < count; done += BATCH) {
    store.transaction(() => {
      for (let id = done + 1; id <= Math.min(count, done + BATCH); id++) add(id);
    });
  }
}

async function millisecondsOf(dir: string, query: string, region?: string): Promise<number> {
  const startedAt = performance.now();
  await runQuery(dir, "search", query, { limit: 10, duplicates: false, region });
  return Math.round(performance.now() - startedAt);
}

const [path, root, count = "1000000", ...names] = Deno.args;
for (const set of readJsonLines<SearchSet>(path).filter(({ name }) => !names.length || names.includes(name))) {
  const dir = `${root}/${set.name}-${count}`;
  if (!hasCrawl(dir)) await fill(dir, set, Number(count));
  const indexing = await millisecondsOf(dir, "0");
  const questions = await Array.fromAsync(set.queries.slice(0, QUERIES), ({ query }) => millisecondsOf(dir, query));
  const pairs = Map.groupBy(
    set.pages.flatMap(({ text }) => text.match(/\p{L}{2,3} \p{L}{3}(?= )|\p{sc=Han}{2}|\p{sc=Thai}{3}/gu) ?? []),
    String,
  );
  const [common] = [...pairs].reduce((a, b) => a[1].length >= b[1].length ? a : b);
  questions.sort((a, b) => a - b);
  console.table([{
    set: set.name,
    "indexing s": Math.round(indexing / 1000),
    "index MB": Math.round(Deno.statSync(`${dir}/search.sqlite`).size / 1e6),
    "median question ms": questions[QUERIES / 2],
    "slowest question ms": questions.at(-1),
    "commonest phrase ms": await millisecondsOf(dir, `"${common}"`),
    "with a filter ms": await millisecondsOf(dir, common, "test"),
  }]);
}
