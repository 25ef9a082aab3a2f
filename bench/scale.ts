// Crawls generated webs of 1,000 hosts whole, with a topic and every page kept. Each crawl is killed near its end and
// resumed. Usage: scale.ts [--page-bytes N] [PAGES...]
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { serveGeneratedWeb } from "./support/generated_web.ts";
import { ScratchCrawl } from "./support/godwit.ts";

const HOSTS = 1000;
const KILLED_AT = 0.95;
/** The server may still hold requests of the killed run, and none may be taken for the resumed run's first. */
const DRAIN_MS = 3000;
/** A word of most pages, the topic's words, a rare word and a phrase. */
const QUERIES = ["koba", "bird migration", "lomivu", '"migrating flock"'];

const { values, positionals } = parseArgs({
  options: { "page-bytes": { type: "string", default: "1000" } },
  allowPositionals: true,
});

async function measure(pages: number, pageBytes: number): Promise<Record<string, number>> {
  await using web = serveGeneratedWeb({ hosts: HOSTS, pages, pageBytes });
  using scratch = new ScratchCrawl(web.seeds);
  const first = scratch.crawl("--keep", "all", "--delay", 0, "--max-pages", pages);
  let requests = 0;
  web.onRequest = (_, page) => page !== undefined && ++requests === Math.floor(KILLED_AT * pages) && first.kill();
  const before = await first.ended;
  await sleep(DRAIN_MS);

  const second = scratch.run("crawl");
  let resumedAt: number | undefined;
  web.onRequest = (_, page) => page !== undefined && (resumedAt ??= performance.now());
  const after = await second.ended;

  const status = await scratch.run("status", "--json").ended;
  const { kept } = JSON.parse(status.output);
  if (kept !== pages) throw new Error(`${kept} of ${pages} pages are stored`);
  const searches = [];
  for (const query of QUERIES) searches.push((await scratch.run("search", query).ended).seconds);
  return {
    pages,
    "pages/s": Math.round(pages / (before.seconds + after.seconds)),
    "peak MB": Math.max(before.peakMegabytes, after.peakMegabytes),
    "resume ms": Math.round(resumedAt! - second.startedAt),
    "status ms": Math.round(1000 * status.seconds),
    "slowest search ms": Math.round(1000 * Math.max(...searches)),
    "file MB": Math.round(Deno.statSync(`${scratch.dir}/crawl.sqlite`).size / 1e6),
  };
}

for (const pages of positionals.length ? positionals.map(Number) : [10_000, 100_000, 1_000_000]) {
  console.table([await measure(pages, Number(values["page-bytes"]))]);
}
