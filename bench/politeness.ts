// How much of the rate that the default politeness and --concurrency allow is reached, on 500 hosts that answer after
// 100 ms. One more host takes 20 s for each answer.
import { optionsSchema } from "../core/config/options.ts";
import { serveGeneratedWeb } from "./support/generated_web.ts";
import { ScratchCrawl } from "./support/godwit.ts";

const HOSTS = 500;
const LATENCY_MS = 100;
const SLOW_MS = 20_000;
const PAGES = 20_000;

const { delay, concurrency } = optionsSchema.parse({});
const allowed = Math.min(HOSTS / delay, 1000 * concurrency / LATENCY_MS);
const shape = { hosts: HOSTS + 1, pages: 1_000_000, pageBytes: 1000 };
await using web = serveGeneratedWeb(shape, (host) => host === HOSTS ? SLOW_MS : LATENCY_MS);
using scratch = new ScratchCrawl(web.seeds);
const run = scratch.crawl("--max-pages", shape.pages);
const lastAt = new Map<number, number>();
let requests = 0;
let pages = 0;
let firstAt = 0;
let shortestGap = Infinity;
web.onRequest = (host, page) => {
  const at = performance.now();
  firstAt ||= at;
  shortestGap = Math.min(shortestGap, at - (lastAt.get(host) ?? -Infinity));
  lastAt.set(host, at);
  requests++;
  if (page === undefined || ++pages !== PAGES) return;
  const rate = 1000 * requests / (at - firstAt);
  console.log(`${Math.round(rate)} requests/s of ${allowed} allowed: ${Math.round(100 * rate / allowed)}%`);
  console.log(`shortest gap between two arrivals at one host: ${Math.round(shortestGap)} ms`);
  run.kill();
};
await run.ended;
