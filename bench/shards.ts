// What a page costs a coordinator in a crawl of 1, 2, 4 and 8 shards, and what it costs the broker. Agents cost nothing.
// Each shard is a process, with about the same number of pages at any N. It reports CPU time, so the shards may share a
// few cores. Even CPU time rises on a crowded machine, so each figure is set against a coordinator without shards that
// runs at the same time. It needs Linux, and nats-server on the PATH. Usage: shards.ts [PAGES_A_SHARD] [N...]
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { ownerOfSite } from "../actors/coordinator/shards/router.ts";
import { parseGivenOptions } from "../core/config/options.ts";
import { makePlan } from "../core/config/plan.ts";
import { siteOf } from "../core/url/site.ts";
import { memorySettings } from "../library/deno_command.js";
import { TOPIC } from "./support/generated_web.ts";
import { instantCrawl, readPages } from "./support/instant_crawl.ts";

const HOSTS_A_SHARD = 200;
const PAGE_BYTES = 2000;
/** As in a crawl that needs shards, the budget is far from spent. */
const BUDGET = 1e9;

interface Job {
  index: number;
  count: number;
  pagesAShard: number;
  /** Missing for the coordinator without shards. */
  cluster?: string;
}

/** Milliseconds of CPU: in the coordinator's thread, and in the process, which also has the classifier. */
interface Cost {
  pages: number;
  thread: number;
  process: number;
}

function threadMs(pid: number, thread: string | number = pid): number {
  return parseInt(Deno.readTextFileSync(`/proc/${pid}/task/${thread}/schedstat`)) / 1e6;
}

function processMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Prints a line when its pages are read, starts when its input ends, and prints its `Cost`. */
async function runShard({ index, count, pagesAShard, cluster }: Job): Promise<void> {
  const options = { topic: TOPIC, scope: "web", maxPages: BUDGET, delay: 0, sitemaps: false };
  const plan = makePlan(parseGivenOptions({ ...options, ...cluster && { cluster, shard: `${index + 1}/${count}` } }));
  const shape = { hosts: count * HOSTS_A_SHARD, pages: count * pagesAShard, pageBytes: PAGE_BYTES };
  const outcomes = await readPages(plan, shape, (origin) => ownerOfSite(siteOf(`${origin}/`), count) === index);
  console.log("ready");
  await new Response(Deno.stdin.readable).text();
  const cost = await instantCrawl(plan, shape, outcomes, () => {
    const before = { thread: threadMs(Deno.pid), process: processMs() };
    return ({ pages }): Cost => ({
      pages,
      thread: threadMs(Deno.pid) - before.thread,
      process: processMs() - before.process,
    });
  });
  console.log(JSON.stringify(cost));
  // On a crowded machine a connection may time out, and the NATS client then leaves its socket open.
  Deno.exit();
}

function freePort(): number {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** Describes the costs of one page. */
async function measure(count: number, pagesAShard: number): Promise<string> {
  await using cleanup = new AsyncDisposableStack();
  const store = cleanup.adopt(Deno.makeTempDirSync(), (dir) => Deno.remove(dir, { recursive: true }));
  const [port, monitorPort] = [freePort(), freePort()];
  const args = ["-a", "127.0.0.1", "-p", port, "-m", monitorPort, "-js", "-sd", store].map(String);
  const broker = cleanup.use(new Deno.Command("nats-server", { args, stderr: "null" }).spawn());
  const traffic = async (): Promise<Record<"in_bytes" | "out_bytes", number>> =>
    (await fetch(`http://127.0.0.1:${monitorPort}/varz`)).json();
  while (!await traffic().catch(() => false)) await sleep(50);

  const cluster = `nats://127.0.0.1:${port}/bench`;
  const jobs: Job[] = Array.from({ length: count }, (_, index) => ({ index, count, pagesAShard, cluster }));
  const children = await Promise.all([{ index: 0, count: 1, pagesAShard }, ...jobs].map(async (job) => {
    const args = ["run", "-A", memorySettings().v8Flags, import.meta.filename!, JSON.stringify(job)];
    const child = cleanup.use(new Deno.Command(Deno.execPath(), { args, stdin: "piped", stdout: "piped" }).spawn());
    const output = child.stdout.pipeThrough(new TextDecoderStream()).values();
    await output.next();
    return { child, output };
  }));
  const [alone, ...costs] = await Promise.all(children.map(async ({ child, output }): Promise<Cost> => {
    await child.stdin.close();
    return JSON.parse((await Array.fromAsync(output)).join(""));
  }));

  const { in_bytes, out_bytes } = await traffic();
  const brokerMs = [...Deno.readDirSync(`/proc/${broker.pid}/task`)]
    .reduce((sum, { name }) => sum + threadMs(broker.pid, name), 0);
  const total = (name: keyof Cost): number => costs.reduce((sum, cost) => sum + cost[name], 0);
  const pages = total("pages");
  const cpu = (name: keyof Cost): string => {
    const [sharded, plain] = [total(name) / pages, alone[name] / alone.pages];
    return `${sharded.toFixed(2)} ms against ${plain.toFixed(2)} (${(sharded / plain).toFixed(2)}×)`;
  };
  return `N = ${count}, ${pages} pages: coordinator ${cpu("thread")}, process ${cpu("process")}; broker ` +
    `${Math.round(in_bytes / pages)} bytes in, ${Math.round(out_bytes / pages)} out, ${
      (brokerMs / pages).toFixed(3)
    } ms`;
}

if (Deno.args[0]?.startsWith("{")) await runShard(JSON.parse(Deno.args[0]));
else {
  const [pagesAShard = 10_000, ...counts] = Deno.args.map(Number);
  for (const count of counts.length ? counts : [1, 2, 4, 8]) console.log(await measure(count, pagesAShard));
}
