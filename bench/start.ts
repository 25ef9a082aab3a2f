// How long a user waits for --help, and for a crawl's first requests. Each figure is the median of several runs.
import { serveGeneratedWeb } from "./support/generated_web.ts";
import { godwit, ScratchCrawl } from "./support/godwit.ts";

const RUNS = 9;

async function report(name: string, measure: () => Promise<number>): Promise<void> {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  console.log(`${name}: ${Math.round(times.sort((a, b) => a - b)[RUNS >> 1])} ms`);
}

await using web = serveGeneratedWeb({ hosts: 1, pages: 100, pageBytes: 2000 });
await report("--help", async () => 1000 * (await godwit("--help").ended).seconds);
await report("first request of a crawl with a topic", async () => {
  using scratch = new ScratchCrawl(web.seeds);
  const run = scratch.crawl("--max-pages", 1);
  let firstAt: number | undefined;
  web.onRequest = () => firstAt ??= performance.now();
  await run.ended;
  return firstAt! - run.startedAt;
});
