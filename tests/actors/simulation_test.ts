import assert from "node:assert/strict";
import { Simulation } from "../support/simulation.ts";

const SEEDS = Number(Deno.env.get("SIMULATION_SEEDS") ?? 4);
const STORM = { drop: 0.08, double: 0.15, late: 0.08, lateMs: 15_000 };
const CRAWL = { scope: "web", delay: 0.1 };

const storedUrls = ({ store }) => store.corpus.pages().map((page) => page.url).toArray().sort();
const pageRequests = ({ requests }) => requests.filter(({ url }) => !/robots\.txt|sitemap|llms\.txt|tdmrep/.test(url));

/** Restarts any of the actors now and then, for the first minute. */
const havoc = (simulation) => async (second) => {
  const { random, agentNames } = simulation;
  if (second > 60) return;
  if (random() < 0.1) simulation.restartAgent(agentNames[Math.floor(random() * agentNames.length)]);
  if (random() < 0.05) simulation.restartClassifier();
  if (random() < 0.08) await simulation.startCoordinator();
};

function assertCountsMatchRows({ store: { db }, status }) {
  assert.equal(status.pages, db.value("SELECT count(*) FROM pages"));
  assert.equal(status.kept, db.value("SELECT count(*) FROM pages WHERE kept"));
  assert.equal(status.relevant, db.value("SELECT count(*) FROM pages WHERE topics != '[]'"));
  assert.equal(status.queued, db.value("SELECT count(*) FROM urls WHERE state = 'queued' AND kind = 'page'"));
  assert.equal(db.value("SELECT count(*) FROM urls WHERE state = 'leased'"), 0);
}

for (let seed = 1; seed <= SEEDS; seed++) {
  Deno.test(`through lost, doubled and late messages and restarts, every page is stored once (seed ${seed})`, async () => {
    using simulation = new Simulation({ seed, faults: STORM });
    await simulation.startCoordinator(seed % 2 ? CRAWL : { ...CRAWL, topic: "glaciers", keep: "all" });
    assert.equal((await simulation.finish(havoc(simulation))).reason, "exhausted");
    assert.deepEqual(storedUrls(simulation), simulation.web.urls.toSorted());
    assertCountsMatchRows(simulation);
  });

  Deno.test(`through the same faults, the budget is kept exactly (seed ${seed})`, async () => {
    using simulation = new Simulation({ seed, faults: STORM });
    await simulation.startCoordinator({ ...CRAWL, maxPages: 50 });
    assert.equal((await simulation.finish(havoc(simulation))).reason, "budget");
    const requested = new Set(pageRequests(simulation).map(({ url }) => url));
    const hops = [...requested].flatMap((url) =>
      simulation.web.replies.get(url).headers.filter(([name]) => name === "location")
    );
    for (const [, target] of hops) requested.delete(target);
    assert.equal(requested.size, 50);
    assert.equal(storedUrls(simulation).length, 50);
    assertCountsMatchRows(simulation);
  });

  Deno.test(`delay, --per-host and --concurrency hold across all agents (seed ${seed})`, async () => {
    using simulation = new Simulation({ seed, faults: { drop: 0.03, double: 0.2, late: 0.2, lateMs: 1500 }, hosts: 8 });
    simulation.latency = () => 100 + 600 * simulation.random();
    await simulation.startCoordinator({ ...CRAWL, delay: 0.2, perHost: 2, concurrency: 5 });
    await simulation.finish();
    const { requests } = simulation;
    for (const { host, at } of requests) {
      const underWay = requests.filter((other) => other.at <= at && at < other.end);
      assert(underWay.length <= 5, `${underWay.length} requests at once`);
      assert(underWay.filter((other) => other.host === host).length <= 2);
      assert.equal(requests.filter((other) => other.host === host && Math.abs(other.at - at) < 199).length, 1);
    }
  });
}

Deno.test("without faults, nothing is requested twice and all agents get work", async () => {
  using simulation = new Simulation({ seed: 1 });
  await simulation.startCoordinator(CRAWL);
  await simulation.finish();
  const urls = pageRequests(simulation).map(({ url }) => url);
  assert.equal(urls.length, new Set(urls).size);
  assert.equal(new Set(simulation.requests.map(({ agent }) => agent)).size, 3);
});

Deno.test("a host without robots.txt keeps its URLs queued, and the crawl stops within 20 s of having no other", async () => {
  using simulation = new Simulation({ seed: 2, size: 40 });
  simulation.web.replies.set("http://site-3.test/robots.txt", { status: 503 });
  await simulation.startCoordinator(CRAWL);
  const { reason, obstacles } = await simulation.finish();
  assert.deepEqual([reason, obstacles], ["unreachable", ["http://site-3.test: robots.txt answered 503"]]);
  assert(Date.now() - pageRequests(simulation).at(-1).at <= 20_000);
  assert(pageRequests(simulation).every(({ host }) => host !== "site-3.test"));

  simulation.web.replies.delete("http://site-3.test/robots.txt");
  await simulation.startCoordinator();
  await simulation.finish();
  assert.equal(storedUrls(simulation).length, 40);
});

Deno.test("a long Retry-After ends the run, and still holds after a restart", async () => {
  using simulation = new Simulation({ seed: 3, hosts: 1, size: 4 });
  simulation.web.replies.set(simulation.web.urls[0], { status: 429, headers: [["retry-after", "7200"]] });
  for (const _run of [1, 2]) {
    simulation.restartAgent("a");
    await simulation.startCoordinator(CRAWL);
    assert.equal((await simulation.finish()).reason, "paused");
  }
  assert.equal(pageRequests(simulation).length, 1);
});

Deno.test("a struggling host is asked less and less often", async () => {
  using simulation = new Simulation({ seed: 4, hosts: 1, size: 1 });
  const html = Array.from({ length: 6 }, (_, index) => `<a href="/busy-${index}">busy</a>`).join("");
  simulation.web.replies.get(simulation.web.urls[0]).html = html;
  for (let index = 0; index < 6; index++) {
    simulation.web.replies.set(`http://site-0.test/busy-${index}`, { status: 503 });
  }
  await simulation.startCoordinator({ delay: 0, perHost: 1, retries: 0, sitemaps: false });
  await simulation.finish();
  const times = pageRequests(simulation).slice(1).map(({ at }) => at);
  const gaps = times.slice(1).map((at, i) => at - times[i]);
  assert.equal(gaps.length, 5);
  assert(gaps.every((gap, index) => gap >= 250 * 2 ** index), `${gaps}`);
});

Deno.test("a robots.txt that redirects is read, however long the delay", async () => {
  using simulation = new Simulation({ seed: 5, hosts: 1, size: 3 });
  const moved = { status: 301, headers: [["location", "/rules.txt"]] };
  simulation.web.replies.set("http://site-0.test/robots.txt", moved);
  await simulation.startCoordinator({ delay: 7, sitemaps: false });
  assert.equal((await simulation.finish()).reason, "exhausted");
  assert.equal(storedUrls(simulation).length, 3);
});

Deno.test("a seed or an example that no agent may fetch does not keep a crawl from ending", async () => {
  const pinned = { url: "http://pinned.test/", schemeGuessed: false };
  for (const starts of [{ seeds: [pinned], examples: [] }, { seeds: [], examples: [{ ...pinned, topics: [] }] }]) {
    using simulation = new Simulation({ seed: 6, hosts: 1, size: 30 });
    starts.seeds.push({ url: simulation.web.urls[0], schemeGuessed: false });
    await simulation.startCoordinator({ topic: "glaciers", maxPages: 10, pin: ["pinned.test=eu"] }, { starts });
    assert.equal((await simulation.finish()).reason, starts.examples.length ? "no-agent" : "budget");
  }
});

Deno.test("seeds that never answer do not hold up a focused crawl", async () => {
  using simulation = new Simulation({ seed: 7, hosts: 1, size: 30 });
  const urls = [simulation.web.urls[0], ...[1, 2, 3, 4, 5].map((host) => `http://silent-${host}.test/`)];
  const starts = { seeds: urls.map((url) => ({ url, schemeGuessed: false })), examples: [] };
  simulation.latency = (host) => host.startsWith("silent") ? 60_000 : 10;
  await simulation.startCoordinator({ topic: "glaciers", maxPages: 100, delay: 0 }, { starts });
  await simulation.finish((second) => second === 55 && assert.equal(simulation.status.pages, 30));
});

Deno.test("where https fails for a seed without a scheme, secret headers do not follow to http", async () => {
  using simulation = new Simulation({ seed: 8, hosts: 1, size: 3 });
  simulation.web.replies.set("https://site-0.test/robots.txt", { failure: "tls" });
  const starts = { seeds: [{ url: "https://site-0.test/0", schemeGuessed: true }], examples: [] };
  await simulation.startCoordinator({}, { starts, secrets: { header: ["X-Key: secret"], logins: {} } });
  await simulation.finish();
  const sent = simulation.requests.filter(({ headers }) => headers["x-key"]).map(({ url }) => new URL(url).protocol);
  assert.deepEqual([storedUrls(simulation).length, new Set(sent)], [3, new Set(["https:"])]);
  assert.match(simulation.notices.join(), /without your headers/);
});

Deno.test("a temporary redirect is no change, also when its next hop has to wait", async () => {
  using simulation = new Simulation({ seed: 9, hosts: 1, size: 1 });
  await simulation.startCoordinator({ delay: 7, sitemaps: false });
  await simulation.finish();
  const html = '<meta http-equiv="refresh" content="3; url=/maintenance">';
  for (const reply of [{ status: 302, headers: [["location", "/maintenance"]] }, { status: 200, html }]) {
    simulation.web.replies.set(simulation.web.urls[0], reply);
    await simulation.startCoordinator({}, { recrawl: { all: true } });
    await simulation.finish();
    assert.deepEqual([storedUrls(simulation), simulation.status.changes.significant], [simulation.web.urls, 0]);
  }
});

Deno.test("the visits that an interrupted round left do not swell the next round's budget", async () => {
  using simulation = new Simulation({ seed: 10, hosts: 1, size: 40 });
  await simulation.startCoordinator({ delay: 0.2, sitemaps: false, scope: "web" });
  await simulation.finish();
  await simulation.startCoordinator({}, { recrawl: { all: true } });
  await simulation.startCoordinator({}, { recrawl: { budget: 5 }, starts: { seeds: [], examples: [] } });
  const before = simulation.status.revisits;
  await simulation.finish();
  assert.equal(simulation.status.revisits - before, 5);
});
