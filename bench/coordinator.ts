// The pages a second that one coordinator can take in, from agents that cost nothing.
// Usage: coordinator.ts [PAGE_BYTES...]
import { parseGivenOptions } from "../core/config/options.ts";
import { makePlan } from "../core/config/plan.ts";
import { TOPIC } from "./support/generated_web.ts";
import { instantCrawl, readPages } from "./support/instant_crawl.ts";

const HOSTS = 200;
const PAGES = 10_000;

async function measure(pageBytes: number, keep: string): Promise<string> {
  const plan = makePlan(parseGivenOptions({ topic: TOPIC, keep, maxPages: PAGES, delay: 0, sitemaps: false }));
  const shape = { hosts: HOSTS, pages: PAGES, pageBytes };
  return await instantCrawl(plan, shape, await readPages(plan, shape), () => {
    const startedAt = performance.now();
    return ({ pages, kept }) => {
      const rate = Math.round(1000 * pages / (performance.now() - startedAt));
      return `${pages} pages of ${pageBytes} bytes, ${kept} kept: ${rate} pages/s`;
    };
  });
}

for (const pageBytes of Deno.args.length ? Deno.args.map(Number) : [2000, 10_000]) {
  for (const keep of ["relevant", "all"]) console.log(await measure(pageBytes, keep));
}
