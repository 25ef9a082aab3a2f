// How long the API takes to answer a status call, on a server with many idle crawls and open event streams.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serveGeneratedWeb } from "./support/generated_web.ts";
import { godwit, ScratchCrawl } from "./support/godwit.ts";

const CRAWLS = 33;
const STREAMS = 50;
const CALLS = 100;
/** The calls span many polls of the event streams. */
const PAUSE_MS = 70;

await using web = serveGeneratedWeb({ hosts: 5, pages: 200, pageBytes: 2000 });
using scratch = new ScratchCrawl(web.seeds);
await scratch.crawl("--max-pages", 100, "--delay", 0).ended;
const root = `${scratch.dir}-copies`;
for (let index = 0; index < CRAWLS; index++) cpSync(scratch.dir, join(root, `c${index}`), { recursive: true });

const token = crypto.randomUUID();
Deno.env.set("GODWIT_TOKEN", token);
const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
const address = `127.0.0.1:${probe.addr.port}`;
probe.close();
const server = godwit("serve", "--dir", root, "--listen", address);
try {
  const get = (path: string): Promise<Response> =>
    fetch(`http://${address}${path}`, { headers: { authorization: `Bearer ${token}` } });
  while (!await get("/api/crawls").then((response) => response.text(), () => "")) {
    await Promise.race([sleep(100), server.ended]);
  }
  for (let stream = 0; stream < STREAMS; stream++) {
    // The stream fails when the server is killed.
    (await get("/api/events")).body!.pipeTo(new WritableStream()).catch(() => {});
  }

  const times = [];
  for (let call = 0; call < CALLS; call++) {
    await sleep(PAUSE_MS);
    const startedAt = performance.now();
    const { status } = await (await get(`/api/crawls/c${call % CRAWLS}`)).json();
    times.push(performance.now() - startedAt);
    if (!status?.pages) throw new Error("The server did not answer with a crawl's status.");
  }
  times.sort((a, b) => a - b);
  console.log(`${CALLS} status calls, with ${CRAWLS} idle crawls and ${STREAMS} event streams`);
  console.log(`median: ${times[CALLS >> 1].toFixed(1)} ms, slowest: ${times[CALLS - 1].toFixed(1)} ms`);
} finally {
  server.kill();
  await server.ended;
}
