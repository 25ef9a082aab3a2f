import assert from "node:assert/strict";
import { Simulation } from "../support/simulation.ts";
import { page } from "../support/site.ts";

const CRAWL = { delay: 0.1, sitemaps: false };
const HOME = "http://site-0.test/0";
const HOUR_MS = 3600 * 1000;

const storedUrls = ({ store }) => store.corpus.pages().map(({ url }) => url).toArray().sort();
const requestsFor = ({ requests }, url) => requests.filter((request) => request.url === url).length;
const seeds = (...urls) => ({ seeds: urls.map((url) => ({ url, schemeGuessed: false })), examples: [] });

/** A simulation of a web in which each URL has the given links, or the given reply. */
function simulate(pages) {
  const simulation = new Simulation({ seed: 1, size: 1 });
  for (const [url, links] of Object.entries(pages)) {
    const reply = { status: 200, headers: [["content-type", "text/html"]] };
    simulation.web.replies.set(url, { ...reply, ...Array.isArray(links) ? { html: page(url, { links }) } : links });
  }
  return simulation;
}

/** Adds a seed to a crawl that has run for some seconds: in a new run, or in the same one as the API does. */
const WAYS_TO_SEED = {
  async "on resuming"(simulation, options, url) {
    await simulation.startCoordinator(options);
    await simulation.finish();
    await simulation.startCoordinator({}, { starts: seeds(url) });
  },
  async "while it runs"(simulation, options, url) {
    const slow = "http://slow.test/";
    simulation.latency = (host) => host === "slow.test" ? 8000 : 10;
    await simulation.startCoordinator(options, { starts: seeds(HOME, slow) });
    await simulation.wait(5000);
    simulation.coordinator.add(seeds(url));
  },
};

for (const [when, addSeed] of Object.entries(WAYS_TO_SEED)) {
  Deno.test(`a seed that was skipped as a link brings back its whole site, ${when}`, async () => {
    const other = ["http://other.test/", "http://other.test/deep", "https://other.test/secure"];
    using simulation = simulate({ [HOME]: other, ...Object.fromEntries(other.map((url) => [url, []])) });
    await addSeed(simulation, CRAWL, other[0]);
    await simulation.finish();
    assert.deepEqual(storedUrls(simulation), [HOME, ...other].sort());
  });

  for (const seed of ["section", "moved"]) {
    Deno.test(`a fetched page that becomes a seed is at depth 0, ${when} (/${seed})`, async () => {
      const [section, article, beyond] = ["section", "article", "beyond"].map((path) => `http://site-0.test/${path}`);
      const moved = { status: 301, headers: [["location", section]] };
      const url = `http://site-0.test/${seed}`;
      using simulation = simulate({ [HOME]: [url], [url]: moved, [section]: [article], [article]: [beyond] });
      await addSeed(simulation, { ...CRAWL, maxDepth: 1 }, url);
      await simulation.finish();
      assert.deepEqual(storedUrls(simulation), [HOME, article, section]);
      assert.deepEqual([section, beyond].map((url) => requestsFor(simulation, url)), [1, 0]);
    });
  }
}

for (const seed of ["http://other.test/page", "http://other.test/moved", "http://elsewhere.test/moved"]) {
  Deno.test(`a new seed that leads to a fetched page brings in that origin's sitemap (${seed})`, async () => {
    const [fetched, listed] = ["http://other.test/page", "http://other.test/listed"];
    using simulation = simulate({
      [HOME]: [fetched],
      [seed]: { status: 301, headers: [["location", fetched]] },
      [fetched]: [],
      [listed]: [],
      "http://other.test/sitemap.xml": {
        headers: [["content-type", "application/xml"]],
        html: `<urlset><url><loc>${listed}</loc></url></urlset>`,
      },
    });
    await WAYS_TO_SEED["on resuming"](simulation, { delay: 0.1, scope: "web" }, seed);
    await simulation.finish();
    assert.deepEqual(storedUrls(simulation), [listed, fetched, HOME]);
  });
}

Deno.test("a page that needed a retry is fetched again when it turns out relevant", async () => {
  const flaky = "http://site-0.test/flaky";
  using simulation = simulate({ [HOME]: [flaky], [flaky]: [] });
  const healthy = simulation.web.replies.get(flaky);
  simulation.web.replies.get = function (url) {
    return url !== flaky
      ? Map.prototype.get.call(this, url)
      : requestsFor(simulation, url) > 1
      ? healthy
      : { status: 500 };
  };
  await simulation.startCoordinator({
    ...CRAWL,
    topics: [{ name: "birds", terms: [{ term: "flyway", weight: 1 }], limit: 1 }],
  });
  await simulation.finish();
  assert.deepEqual([requestsFor(simulation, flaky), storedUrls(simulation)], [2, []]);

  const examples = [{ url: flaky, schemeGuessed: false, topics: ["birds"] }];
  await simulation.startCoordinator({}, { starts: { seeds: [], examples } });
  await simulation.finish();
  assert.deepEqual(storedUrls(simulation), [flaky]);
});

Deno.test("an origin's limit of three feeds holds across runs", async () => {
  const post = (id) => `http://site-0.test/${id}`;
  const html = (id) =>
    `<link rel="alternate" type="application/rss+xml" href="/feed-${id}"><a href="/${id + 1}">Next</a>`;
  using simulation = simulate(
    Object.fromEntries(Array.from({ length: 10 }, (_, id) => [post(id), { html: html(id) }])),
  );
  for (const maxPages of [5, 20]) {
    await simulation.startCoordinator({ delay: 0.1, maxPages });
    await simulation.finish();
  }
  assert.equal(simulation.status.pages, 10);
  assert.equal(simulation.requests.filter(({ url }) => url.includes("feed")).length, 3);
});

Deno.test("rounds, visits and changes are stored with the true time after the machine has slept", async () => {
  using simulation = simulate({ [HOME]: [] });
  await simulation.startCoordinator(CRAWL);
  await simulation.finish();
  simulation.suspend(9 * HOUR_MS);
  const wokeAt = Date.now();
  simulation.web.replies.set(HOME, { status: 410 });
  await simulation.startCoordinator({}, { recrawl: {}, starts: seeds() });
  await simulation.finish();

  const { settings, db } = simulation.store;
  const times = [
    settings.get("round").startedAt,
    db.value("SELECT visited_at FROM pages"),
    db.value("SELECT at FROM changes"),
  ];
  for (const time of times) assert(time >= wokeAt && time <= Date.now(), `${time - wokeAt} ms after waking`);
});

Deno.test("a plain recrawl finishes a killed one of all pages, but one with a budget starts anew", async () => {
  using simulation = new Simulation({ seed: 1, size: 400 });
  const recrawl = (options) => simulation.startCoordinator({}, { recrawl: options, starts: seeds() });
  const notVisitedSince = (time) => simulation.store.db.value("SELECT count(*) FROM pages WHERE visited_at < ?", time);
  await simulation.startCoordinator({ ...CRAWL, scope: "web" });
  await simulation.finish();

  for (const [options, isFinished] of [[{}, true], [{ budget: 10 }, false]]) {
    const startedAt = Date.now();
    await recrawl({ all: true });
    await simulation.wait(2000);
    assert(notVisitedSince(startedAt) > 250);
    await recrawl(options);
    await simulation.finish();
    assert.equal(notVisitedSince(startedAt) === 0, isFinished);
  }
});
