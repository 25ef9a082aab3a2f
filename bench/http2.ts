// Would HTTP/2 pay? `speed` fetches from TLS sites on loopback with Godwit's fetcher and with a bare HTTP/2 client.
// `faults` shows what node:http2 makes of servers that misbehave. Both need Node and OpenSSL, for the servers.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import type { ClientHttp2Session } from "node:http2";
import { join } from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { DEFAULT_USER_AGENT } from "../core/config/options.ts";
import { createSocketFetcher } from "../core/http/socket_fetcher.ts";
import { generatedPage } from "./support/generated_web.ts";
import { get, openSession } from "./support/http2_client.ts";

const TLS = selfSigned();
const PAGE = generatedPage(0, { hosts: 1, pages: 100, pageBytes: 36_000 }, [""]);
const HEADERS = { "user-agent": DEFAULT_USER_AGENT, "accept": "text/html", "accept-encoding": "gzip" };
const ROUNDS = 3;
const PATIENCE_MS = 20_000;

interface Load {
  roundTripMs: number;
  perHost: number;
  delayMs: number;
  hosts: number;
  /** Of each host. */
  pages: number;
}

const LOADS: Load[] = [
  { roundTripMs: 50, perHost: 2, delayMs: 500, hosts: 32, pages: 10 },
  { roundTripMs: 0, perHost: 2, delayMs: 0, hosts: 2, pages: 1000 },
  { roundTripMs: 50, perHost: 2, delayMs: 0, hosts: 2, pages: 100 },
  { roundTripMs: 0, perHost: 32, delayMs: 0, hosts: 2, pages: 1000 },
  { roundTripMs: 50, perHost: 32, delayMs: 0, hosts: 2, pages: 100 },
  { roundTripMs: 50, perHost: 32, delayMs: 0, hosts: 2, pages: 1000 },
];

interface Client extends Disposable {
  get(url: URL): Promise<Uint8Array>;
}

const CLIENTS: Record<string, () => Client> = {
  "HTTP/1.1"() {
    const fetcher = createSocketFetcher({ ca: TLS.cert });
    const { signal } = new AbortController();
    const request = { headers: HEADERS, timeoutMs: PATIENCE_MS, maxBytes: 1e7, allowPrivate: true, proxy: "", signal };
    return {
      get: async ({ href }) => (await fetcher.fetch({ ...request, url: href, wantsBody: () => true })).body,
      [Symbol.dispose]: () => void fetcher.close(),
    };
  },
  "HTTP/2"() {
    const sessions = new Map<string, Promise<ClientHttp2Session>>();
    return {
      async get({ origin, pathname }) {
        if (!sessions.has(origin)) sessions.set(origin, openSession(origin, TLS.cert));
        return gunzipSync(await get(await sessions.get(origin)!, pathname, HEADERS));
      },
      [Symbol.dispose]: () => sessions.forEach(async (session) => (await session).destroy()),
    };
  },
};

interface Sites extends AsyncDisposable {
  origins: string[];
  /** How many connections they have had. */
  connections(): Promise<number>;
}

function selfSigned(): { key: string; cert: string } {
  const args = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=bench " +
    "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
  const pem = execFileSync("openssl", args.split(" "), { encoding: "utf8", stdio: "pipe" });
  const [key, cert] = pem.split(/(?=-----BEGIN)/);
  return { key, cert };
}

async function serveSites(hosts: number, roundTripMs: number): Promise<Sites> {
  const settings = JSON.stringify({ hosts, roundTripMs, page: PAGE, ...TLS });
  const args = [join(import.meta.dirname!, "support", "tls_sites.mjs"), settings];
  const child = new Deno.Command("node", { args, stdin: "piped", stdout: "piped" }).spawn();
  const [input, output] = [child.stdin.getWriter(), child.stdout.pipeThrough(new TextDecoderStream()).getReader()];
  const ports: number[] = JSON.parse((await output.read()).value!);
  return {
    origins: ports.map((port) => `https://127.0.0.1:${port}`),
    connections: () => input.write(Uint8Array.of(10)).then(() => output.read()).then(({ value }) => Number(value)),
    [Symbol.asyncDispose]: async () => void await Promise.all([input.close(), child.status]),
  };
}

/** As an agent does: robots.txt first, and then `perHost` requests at once, which start `delayMs` apart. */
async function crawl(client: Client, origin: string, { pages, perHost, delayMs }: Load): Promise<void> {
  await client.get(new URL("/robots.txt", origin));
  const startedAt = performance.now();
  let next = 0;
  await Promise.all(Array.from({ length: perHost }, async () => {
    for (let page; (page = next++) < pages;) {
      if (delayMs) await sleep(Math.max(0, startedAt + page * delayMs - performance.now()));
      const { length } = await client.get(new URL(`/page/${page}`, origin));
      if (length !== PAGE.length) throw new Error(`a page has ${length} of ${PAGE.length} bytes`);
    }
  }));
}

async function compareSpeed(): Promise<void> {
  const table = [];
  for (const load of LOADS) {
    await using sites = await serveSites(load.hosts, load.roundTripMs);
    const runs: { name: string; connections: number; seconds: number; cpuMs: number }[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, open] of round % 2 ? Object.entries(CLIENTS).reverse() : Object.entries(CLIENTS)) {
        using client = open();
        const [connections, startedAt, cpu] = [await sites.connections(), performance.now(), process.cpuUsage()];
        await Promise.all(sites.origins.map((origin) => crawl(client, origin, load)));
        const [seconds, { user, system }] = [(performance.now() - startedAt) / 1000, process.cpuUsage(cpu)];
        runs.push({
          name,
          seconds,
          cpuMs: (user + system) / 1000,
          connections: await sites.connections() - connections,
        });
      }
    }
    const medians = (what: "connections" | "seconds" | "cpuMs", per: number, digits: number): string =>
      Object.keys(CLIENTS).map((client) => {
        const values = runs.filter(({ name }) => name === client).map((run) => run[what]).sort((a, b) => a - b);
        return (values[ROUNDS >> 1] / per).toFixed(digits);
      }).join(" / ");
    table.push({
      ...load,
      "connections a host": medians("connections", load.hosts, 0),
      "seconds": medians("seconds", 1, 2),
      "CPU ms a page": medians("cpuMs", load.hosts * load.pages, 2),
    });
  }
  console.log(`${Object.keys(CLIENTS).join(" / ")}, each the median of ${ROUNDS} runs:`);
  console.table(table);
}

const fails = (body: Promise<unknown>): Promise<boolean> => body.then(() => false, () => true);
const hasPage = async (session: ClientHttp2Session): Promise<boolean> =>
  gunzipSync(await get(session, "/")).length === PAGE.length;

/** Gives up a request once `event` has fired, and then asks for a page. */
async function survivesAbort(session: ClientHttp2Session, path: string, event?: string): Promise<boolean> {
  const stream = session.request({ ":path": path }).on("error", () => {});
  await (event ? once(stream, event) : sleep(20));
  stream.close(8);
  stream.destroy();
  return await hasPage(session);
}

const FAULTS: Record<string, (session: ClientHttp2Session) => Promise<boolean>> = {
  "64 MB pass through flow control": async (session) => (await get(session, "/large")).length === 64 << 20,
  "a page is read beside a large body": async (session) =>
    (await Promise.all([hasPage(session), get(session, "/large")]))[0],
  "a refused stream fails alone": async (session) => await fails(get(session, "/refused")) && hasPage(session),
  "a stream that is reset midway fails alone": async (session) =>
    await fails(get(session, "/reset")) && hasPage(session),
  "a body shorter than it declares fails": (session) => fails(get(session, "/short")),
  "a body that ends with its connection fails": (session) => fails(get(session, "/cut")),
  "GOAWAY lets a stream end, and closes the session": async (session) =>
    String(await get(session, "/goaway")) === "whole" && session.closed,
  "the session outlives an abort before the answer": (session) => survivesAbort(session, "/silent"),
  async "the session outlives 20 aborts of an endless body"(session) {
    for (let aborts = 0; aborts < 20; aborts++) if (!await survivesAbort(session, "/endless", "data")) return false;
    return true;
  },
};

async function tryFaults(): Promise<void> {
  await using sites = await serveSites(1, 0);
  for (const [name, holds] of Object.entries(FAULTS)) {
    const session = await openSession(sites.origins[0], TLS.cert);
    const outcome = holds(session).then((isTrue) => isTrue ? "yes" : "NO", (error) => `NO, ${error.message}`);
    console.log(`${name}: ${await Promise.race([outcome, sleep(PATIENCE_MS, "NO, it hangs", { ref: false })])}`);
    session.destroy();
  }
}

if (Deno.args[0] === "speed") await compareSpeed();
else if (Deno.args[0] === "faults") await tryFaults();
else {
  console.error("Usage: deno run -A bench/http2.ts speed|faults");
  Deno.exit(2);
}
