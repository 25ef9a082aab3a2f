import assert from "node:assert/strict";
import { Simulation } from "../support/simulation.ts";

const SEEDS = Number(Deno.env.get("SIMULATION_SEEDS") ?? 4);
const STORM = { drop: 0.08, double: 0.15, late: 0.08, lateMs: 15_000 };
const CRAWL = { scope: "web", delay: 0.1 };

const storedUrls = ({ store }) => store.corpus.pages().map((page) => page.url).toArray().sort();
const pageRequests = ({ requests }) => requests.filter(({ url }) => !/robots\.txt|sitemap/.test(url));

/** Restarts any of the actors now and then, for the first minute. */
const havoc = (simulation) => async (second) => {
  const { random, callees } = simulation;
  if (second > 60) return;
  if (random() < 0.1) simulation.restartAgent(callees[Math.floor(random() * callees.length)]);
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
  const times = pageRequests(simulation).slice(1).map(({ at }) => at),
    gaps = times.slice(1).map((at, i) => at - times[i]);
  assert.equal(gaps.length, 5);
  assert(gaps.every((gap, index) => gap >= 250 * 2 ** index), `${gaps}`);
});
