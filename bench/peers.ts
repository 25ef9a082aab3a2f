// A whole crawl of a web on loopback, by Godwit with a topic, and by Scrapy, Crawlee and Crawl4AI tuned for speed.
// The first run installs those into ~/.cache/godwit-bench, with python3 and npm. The web `manuals` needs the apt-get of
// Debian 12, and `generated` nothing.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { readJsonLines } from "../datasets/json_lines.ts";
import { memorySettings } from "../library/deno_command.js";
import { generatedPage, TOPIC } from "./support/generated_web.ts";
import { godwit } from "./support/godwit.ts";
import { MANUALS_TOPIC, readManuals } from "./support/manuals_web.ts";
import { type Cost, measure } from "./support/measure.ts";
import { install, PEERS } from "./support/peers.ts";

const USAGE = `Usage: deno run -A bench/peers.ts manuals|generated [--pages N] [--rounds N] [--only ${
  Object.keys(PEERS)
}]`;
const { v8Flags, env } = memorySettings();
const WITH_ENV = ["env", ...Object.entries(env).map((variable) => variable.join("="))];
const GODWIT = [...WITH_ENV, Deno.execPath(), "run", "-A", v8Flags, join(import.meta.dirname!, "..", "cli.ts")];
const SITES = 5;
/** The size of the manuals. */
const GENERATED = { pages: 3400, pageBytes: 36_000 };
/** Godwit's default `--concurrency`. */
const AT_ONCE = 64;

interface Web extends AsyncDisposable {
  topic: string;
  seeds: string[];
  pages: Map<string, Uint8Array<ArrayBuffer>>;
}

interface Crawler {
  name: string;
  command(web: Web, dir: string): string[];
  /** The file of JSON Lines that has a record for each page that it has stored. */
  stored(dir: string): Promise<string> | string;
}

interface Result extends Cost {
  missingPages: number;
}

const OURS: Crawler = {
  name: "Godwit",
  command: ({ seeds, topic, pages }, dir) => [
    ...[...GODWIT, "crawl", ...seeds, "--dir", join(dir, "crawl"), "--topic", topic, "--keep", "all"],
    ...["--max-pages", String(Math.max(100_000, 2 * pages.size)), "--per-host", "32", "--delay", "0"],
  ],
  async stored(dir) {
    await godwit("export", "--dir", join(dir, "crawl"), "--out", join(dir, "pages.jsonl")).ended;
    return join(dir, "pages.jsonl");
  },
};

async function peerNamed(key: string): Promise<Crawler> {
  const peer = PEERS[key];
  const program = await install(peer);
  return {
    name: `${peer.name} ${peer.version}`,
    command: ({ seeds }, dir) => [...program, join(dir, "pages.jsonl"), String(AT_ONCE), ...seeds],
    stored: (dir) => join(dir, "pages.jsonl"),
  };
}

/** Serves from memory, so that the servers take little from the crawlers. */
async function serveWeb(kind: string, size?: number): Promise<Web> {
  const pages: Web["pages"] = new Map();
  const servers = Array.from(
    { length: SITES },
    () =>
      Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
        const body = pages.get(url);
        return new Response(body, {
          status: body ? 200 : 404,
          headers: { "content-type": "text/html; charset=utf-8" },
        });
      }),
  );
  const origins = servers.map(({ addr }) => `http://127.0.0.1:${addr.port}`);
  const add = (url: string, html: string): void => void pages.set(url, new TextEncoder().encode(html));
  if (kind === "manuals") {
    (await readManuals(size)).forEach((site, index) => site.forEach((html, path) => add(origins[index] + path, html)));
  } else {
    const shape = { ...GENERATED, hosts: SITES, pages: size ?? GENERATED.pages };
    for (let id = 0; id < shape.pages; id++) {
      add(`${origins[id % SITES]}/page/${id}`, generatedPage(id, shape, origins));
    }
  }
  return {
    topic: kind === "manuals" ? MANUALS_TOPIC : TOPIC,
    seeds: origins.map((origin) => pages.keys().find((url) => url.startsWith(`${origin}/`))!),
    pages,
    [Symbol.asyncDispose]: async () => void await Promise.all(servers.map((server) => server.shutdown())),
  };
}

/** Throws if the crawler has asked for another host. A page that it has not stored fails the benchmark at its end. */
async function run(crawler: Crawler, web: Web): Promise<Result> {
  await using cleanup = new AsyncDisposableStack();
  const dir = cleanup.adopt(
    Deno.makeTempDirSync({ prefix: "godwit-bench-" }),
    (dir) => Deno.remove(dir, { recursive: true }),
  );
  // Whatever is meant for another host ends at this proxy.
  const refused: string[] = [];
  const proxy = cleanup.use(Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    refused.push(url);
    return new Response(null, { status: 403 });
  }));
  const address = `http://127.0.0.1:${proxy.addr.port}`;
  const proxies = Object.entries({
    http_proxy: address,
    https_proxy: address,
    all_proxy: address,
    no_proxy: "127.0.0.1",
  })
    .flatMap(([name, value]) => [[name, value], [name.toUpperCase(), value]]);

  const cost = await measure(crawler.command(web, dir), dir, Object.fromEntries(proxies));
  if (refused.length) throw new Error(`${crawler.name} has asked for ${refused[0]}`);
  const missing = new Set(web.pages.keys());
  for (const { url } of readJsonLines<{ url: string }>(await crawler.stored(dir))) missing.delete(url);
  if (missing.size) {
    console.error(`${crawler.name} lacks ${missing.size} pages, such as ${[...missing][0]}`);
    Deno.exitCode = 1;
  }
  return { ...cost, missingPages: missing.size };
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const { values, positionals: [kind] } = parseArgs({
  options: {
    pages: { type: "string" },
    rounds: { type: "string", default: "3" },
    only: { type: "string", default: Object.keys(PEERS).join() },
  },
  allowPositionals: true,
});
const [size, rounds, only] = [
  values.pages ? Number(values.pages) : undefined,
  Number(values.rounds),
  values.only.split(","),
];
if (
  !["manuals", "generated"].includes(kind) || !(rounds >= 1 && (size ?? SITES) >= SITES) ||
  !only.every((key) => key in PEERS)
) {
  console.error(USAGE);
  Deno.exit(2);
}

for (const name of ["DO_NOT_TRACK", "DENO_NO_UPDATE_CHECK"]) Deno.env.set(name, "1");
const crawlers = [OURS];
for (const key of only) crawlers.push(await peerNamed(key));
await godwit("setup").ended;
{
  // A first run compiles each crawler's code, which later ones find cached.
  await using small = await serveWeb("generated", SITES);
  for (const crawler of crawlers) await run(crawler, small);
}

await using web = await serveWeb(kind, size);
const { size: pages } = web.pages;
const kilobytes = web.pages.values().reduce((sum, { length }) => sum + length, 0) / pages / 1000;
console.log(`${pages} pages of ${Math.round(kilobytes)} KB on average. Each figure is the median of ${rounds} runs.`);
const costs = new Map(crawlers.map((crawler) => [crawler, [] as Result[]]));
for (let round = 0; round < rounds; round++) {
  // They take turns to go first, since a machine's speed drifts.
  for (const crawler of round % 2 ? crawlers.toReversed() : crawlers) {
    const cost = await run(crawler, web);
    costs.get(crawler)!.push(cost);
    console.error(`${crawler.name}: ${cost.seconds.toFixed(1)} s`);
  }
}

const typical = (crawler: Crawler, what: keyof Cost): number => median(costs.get(crawler)!.map((cost) => cost[what]));
console.table(Object.fromEntries(crawlers.map((crawler) => [crawler.name, {
  "pages/s": Number((pages / typical(crawler, "seconds")).toFixed(1)),
  "Godwit's speed-up": Number((typical(crawler, "seconds") / typical(OURS, "seconds")).toFixed(2)),
  "CPU ms a page": Number((1000 * typical(crawler, "cpuSeconds") / pages).toFixed(1)),
  "peak MB": Math.round(typical(crawler, "peakMegabytes")),
  "most pages missed": Math.max(...costs.get(crawler)!.map(({ missingPages }) => missingPages)),
}])));
