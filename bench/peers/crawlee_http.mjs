// Crawlee's CheerioCrawler, for bench/peers.ts.
// Arguments: the folder in which it is installed, the output file, requests at once, and the seeds.
import { openSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import process from "node:process";

const [folder, path, atOnce, ...seeds] = process.argv.slice(2);
const { CheerioCrawler, Configuration, log } = createRequire(join(folder, "any.js"))("@crawlee/cheerio");
log.setLevel(log.LEVELS.ERROR);

const out = openSync(path, "w");
const seen = new Set(seeds);
const crawler = new CheerioCrawler({
  minConcurrency: Number(atOnce),
  maxConcurrency: Number(atOnce),
  useSessionPool: false,
  persistCookiesPerSession: false,
  preNavigationHooks: [(_, options) => void (options.useHeaderGenerator = false)],
  async requestHandler({ $, request: { url }, addRequests }) {
    writeSync(out, `${JSON.stringify({ url, text: $.root().text() })}\n`);
    // A set of URLs is much faster than `enqueueLinks`, which makes a request of each link before it compares them.
    const hrefs = new Set($("a[href]").toArray().map(({ attribs }) => attribs.href.split("#")[0]));
    const links = [...hrefs].map((href) => new URL(href, url).href).filter((link) => !seen.has(link) && seen.add(link));
    if (links.length) await addRequests(links);
  },
}, new Configuration({ persistStorage: false }));
await crawler.run(seeds);
