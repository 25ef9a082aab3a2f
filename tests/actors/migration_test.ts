import assert from "node:assert/strict";
import { decode, encode } from "@msgpack/msgpack";
import { pack, packText } from "../../core/util/packing.ts";
import { pinMatcher } from "../../core/config/pins.ts";
import { Simulation } from "../support/simulation.ts";

const CRAWL = { scope: "web", delay: 0.2, maxPages: 5000 };

const pageRequests = ({ requests }) => requests.filter(({ url }) => !/robots\.txt|sitemap|llms\.txt|tdmrep/.test(url));
const shareOf = (items, test) => items.filter(test).length / items.length;
const assertWhole = ({ store, web }) =>
  assert.deepEqual(store.corpus.pages().map(({ url }) => url).toArray().sort(), web.urls.toSorted());

/** Lets `change` rewrite each message that an address sends. */
function tamper({ network }, address, change) {
  const transport = network.transport.bind(network);
  network.transport = (name) => {
    const real = transport(name);
    return name === address ? { ...real, send: (to, bytes) => real.send(to, encode(change(decode(bytes)))) } : real;
  };
}

Deno.test("hosts move to their nearest agent, move again when that changes, and stay polite throughout", async () => {
  using simulation = new Simulation({ seed: 1, hosts: 2, size: 600, agents: ["a", "b"] });
  let near = { "site-0.test": "b", "site-1.test": "a" };
  let swappedAt = Infinity;
  simulation.latency = (host, agent) => (near[host] === agent ? 10 : 90) + 8 * simulation.random();
  await simulation.startCoordinator(CRAWL);
  await simulation.finish(() => {
    if (simulation.status.pages < 200 || swappedAt < Infinity) return;
    assert(shareOf(pageRequests(simulation).slice(-100), ({ host, agent }) => near[host] === agent) > 0.9);
    [near, swappedAt] = [{ "site-0.test": "a", "site-1.test": "b" }, Date.now()];
  });
  assert(shareOf(pageRequests(simulation).slice(-250), ({ host, agent }) => near[host] === agent) > 0.9);
  assertWhole(simulation);
  for (const requests of Map.groupBy(simulation.requests, ({ host }) => host).values()) {
    assert(requests.slice(1).every(({ at }, index) => at - requests[index].at >= 199));
  }
  const { migrations, recentMigrations } = simulation.status;
  assert(migrations >= 2 && migrations <= 4 && recentMigrations.at(-1).cause === "nearer", `${migrations} migrations`);
});

Deno.test("a small difference moves no host, and the nearest agent does not get all of many", async () => {
  {
    using simulation = new Simulation({ seed: 2, hosts: 1, size: 300, agents: ["a", "b"] });
    simulation.latency = () => 40 + 12 * simulation.random();
    await simulation.startCoordinator(CRAWL);
    await simulation.finish();
    assert.equal(simulation.status.migrations, 0);
  }
  using simulation = new Simulation({ seed: 2, hosts: 30, size: 1500 });
  simulation.latency = (_host, agent) => agent === "a" ? 10 : 100;
  await simulation.startCoordinator({ ...CRAWL, delay: 0.5 });
  await simulation.finish();
  const share = shareOf(pageRequests(simulation).slice(700, 1200), ({ agent }) => agent === "a");
  assert(share > 0.45 && share < 0.85, `${share}`);
});

Deno.test("a pinned host goes only to agents with its label, and waits when there is none", async () => {
  using simulation = new Simulation({ seed: 3, size: 60 });
  await simulation.startCoordinator({ ...CRAWL, pin: ["site-1.test=eu"] });
  const { reason, obstacles } = await simulation.finish();
  assert.deepEqual([reason, obstacles.length], ["no-agent", 1]);
  assert.match(obstacles[0], /pinned to "eu"/);

  simulation.restartAgent("c", { labels: ["eu"] });
  await simulation.startCoordinator();
  await simulation.finish();
  assertWhole(simulation);
  assert.equal(
    shareOf(simulation.requests.filter(({ host }) => host === "site-1.test"), ({ agent }) => agent === "c"),
    1,
  );
});

Deno.test("a pin names a host, a domain or a region", () => {
  const labelOf = pinMatcher(["shop.example.org:8080=one", "*.example.org=two", ".uk=three", "bücher.de=four"]);
  const hosts = [
    "shop.example.org:8080",
    "example.org",
    "a.example.org:81",
    "notexample.org",
    "bbc.co.uk",
    "xn--bcher-kva.de",
  ];
  assert.deepEqual(hosts.map(labelOf), ["one", "two", "two", undefined, "three", "four"]);
});

Deno.test("an agent that hangs loses its hosts, and what it ships late is refused", async () => {
  using simulation = new Simulation({ seed: 4, size: 300 });
  await simulation.startCoordinator(CRAWL);
  let thaw;
  await simulation.finish((second) => second === 6 && simulation.network.frozen.set("a", thaw = Date.now() + 14_000));
  assertWhole(simulation);
  assert(simulation.status.recentMigrations.some(({ from, at }) => from === "a" && Date.parse(at) < thaw));
  assert.equal(simulation.status.pages, 300);
});

Deno.test("with every agent gone the crawl says so, and later resumes whole", async () => {
  using simulation = new Simulation({ seed: 5, agents: ["a"] });
  await simulation.startCoordinator(CRAWL);
  assert.equal((await simulation.finish((second) => second === 3 && simulation.killAgent("a"))).reason, "no-agent");
  simulation.restartAgent("a");
  await simulation.startCoordinator();
  await simulation.finish();
  assertWhole(simulation);
});

Deno.test("an agent of another version is named and not used", async () => {
  using simulation = new Simulation({ seed: 6, size: 20, agents: ["a", "b"] });
  tamper(simulation, "b", ([protocol, message]) => [protocol + 1, message]);
  simulation.restartAgent("b");
  await simulation.startCoordinator(CRAWL);
  await simulation.finish();
  assert.match(simulation.notices.join(), /speaks protocol 3, and this Godwit 2/);
  assert.equal(shareOf(simulation.requests, ({ agent }) => agent === "a"), 1);
});

Deno.test("a model is sent to an agent once, and again only when the agent has lost it", async () => {
  using simulation = new Simulation({ seed: 7, size: 80, agents: ["a"] });
  const sent = [];
  tamper(simulation, "hub", (frame) => {
    const { model, judge, hash } = frame[1];
    if (model?.judge ?? judge) sent.push(model?.hash ?? hash);
    return frame;
  });
  await simulation.startCoordinator({ ...CRAWL, topic: "glaciers", keep: "all", maxPages: 1e6 });
  await simulation.finish((second) => second === 3 && simulation.restartAgent("a"));
  assertWhole(simulation);
  assert.equal(sent.length, new Set(sent).size + 1);
});

const FORGERIES = {
  "a page of another host": (summary) => ({ ...summary, url: "http://elsewhere.test/" }),
  "scores for other topics": (summary) => ({ ...summary, scores: [1], topics: [0] }),
  "a body that unpacks past --max-bytes": (summary) => ({
    ...summary,
    content: { ...summary.content, body: pack(new Uint8Array(2e6)) },
  }),
  "links that are no links": (summary) => ({ ...summary, links: packText("{}") }),
};

for (const [what, forge] of Object.entries(FORGERIES)) {
  Deno.test(`a shipment with ${what} is refused`, async () => {
    using simulation = new Simulation({ seed: 8, size: 3, agents: ["a"] });
    tamper(simulation, "a", (frame) => {
      for (const { outcome } of frame[1].results ?? []) if (outcome.stub) outcome.stub = forge(outcome.stub);
      return frame;
    });
    simulation.restartAgent("a");
    await simulation.startCoordinator({ ...CRAWL, maxBytes: "1MB" });
    await simulation.finish();
    assert.deepEqual([simulation.status.pages, simulation.status.failed], [0, { unreadable: 1 }]);
  });
}
