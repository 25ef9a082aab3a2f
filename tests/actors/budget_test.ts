import assert from "node:assert/strict";
import { search } from "../../service/search/search.ts";
import { Simulation } from "../support/simulation.ts";
import { numbered, page, prose } from "../support/site.ts";

const CRAWL = { delay: 0, sitemaps: false, scope: "web" };
const HOME = "http://site-0.test/0";

const pageRequests = ({ requests }) => requests.map(({ url }) => url).filter((url) => !/robots\.txt|tdmrep/.test(url));
const countOn = (urls, part) => urls.filter((url) => url.includes(part)).length;
const keptUrls = ({ store }) => store.corpus.pages().map(({ url }) => url).toArray();

function serve(simulation, url, html) {
  simulation.web.replies.set(url, { status: 200, headers: [["content-type", "text/html"]], html });
}

/** A web whose home page links to each host. A host has that many pages, in a binary tree. */
function simulate(sizes) {
  const simulation = new Simulation({ seed: 1, size: 1 });
  serve(simulation, HOME, page("Home", { links: Object.keys(sizes).map((host) => `http://${host}/0`) }));
  for (const [host, size] of Object.entries(sizes)) {
    for (let index = 0; index < size; index++) {
      const links = [2 * index + 1, 2 * index + 2].filter((to) => to < size).map((to) => `http://${host}/${to}`);
      serve(simulation, `http://${host}/${index}`, page(`Page ${index}`, { links }));
    }
  }
  return simulation;
}

async function waitUntil(simulation, holds) {
  for (let waited = 0; !holds(); waited += 20) {
    assert.ok(waited < 120_000, "it never happened");
    await simulation.wait(20);
  }
}

const REGIONS = { "a.co.uk": 200, "b.ac.uk": 200, "c.de": 200, "d.com": 200, "e.org": 200, "f.net": 200 };
const requestedByRegion = ({ status }) => status.regions.map(({ suffix, requested }) => [suffix, requested]);

Deno.test("each region gets its share, even on a slow host and across a kill", async () => {
  using simulation = simulate(REGIONS);
  simulation.latency = (host) => host === "c.de" ? 900 : 10;
  await simulation.startCoordinator({ ...CRAWL, maxPages: 100, regionShare: ["uk=10", "de=60"] });
  await waitUntil(simulation, () => simulation.status.requested >= 50);
  await simulation.startCoordinator();
  assert.equal((await simulation.finish()).reason, "budget");
  const urls = [...new Set(pageRequests(simulation))];
  assert.deepEqual([countOn(urls, ".uk/"), countOn(urls, ".de/"), urls.length], [10, 60, 100]);
  assert.deepEqual(requestedByRegion(simulation), [["uk", 10], ["de", 60], [null, 30]]);
});

Deno.test("budget that a region cannot use goes to the others", async () => {
  using simulation = simulate({ ...REGIONS, "c.de": 5, "down.fr": 50 });
  simulation.web.replies.set("http://down.fr/robots.txt", { status: 503 });
  await simulation.startCoordinator({ ...CRAWL, maxPages: 100, regionShare: ["de=40", "fr=30", "jp=30"] });
  await simulation.finish();
  assert.deepEqual(requestedByRegion(simulation), [["de", 5], ["fr", 0], ["jp", 0], [null, 95]]);
  assert.equal(pageRequests(simulation).length, 100);
});

Deno.test("shares that are set on resuming count the earlier requests, and the longer suffix wins", async () => {
  using simulation = simulate(REGIONS);
  await simulation.startCoordinator({ ...CRAWL, maxPages: 30 });
  await simulation.finish();
  assert.deepEqual(simulation.status.regions, []);
  await simulation.startCoordinator({ maxPages: 100, regionShare: ["uk=20", "co.uk=50"] });
  await simulation.finish();
  const urls = pageRequests(simulation);
  assert.deepEqual([countOn(urls, ".ac.uk/"), countOn(urls, ".co.uk/"), urls.length], [20, 50, 100]);
});

Deno.test("a topic whose links bring nothing gives way, also right after a restart", async () => {
  using simulation = simulate({ "glacier.test": 0, "volcano.test": 0 });
  for (const term of ["glacier", "volcano"]) {
    const urls = numbered(`http://${term}.test/${term}/`, 200);
    serve(
      simulation,
      `http://${term}.test/0`,
      page(term, { links: urls.map((url) => `<a href="${url}">${term}</a>`) }),
    );
    for (const url of urls) serve(simulation, url, page(term === "glacier" ? url : `Other ${url.split("/").at(-1)}`));
  }
  const topics = ["glacier", "volcano"].map((term) => ({ name: term, terms: [{ term }], limit: 1 }));
  await simulation.startCoordinator({ ...CRAWL, delay: 0.5, maxPages: 60, topics });
  await simulation.finish();
  await simulation.startCoordinator({ maxPages: 82 });
  await simulation.finish();
  const later = pageRequests(simulation).slice(60);
  assert.equal(later.length, 22);
  assert.ok([1, 2, 3].includes(countOn(later, "volcano.test")), later.join(" "));
});

const DULL = `Invoices are payable within thirty days. ${prose("invoices")}`;
const GLACIERS = { ...CRAWL, topic: "glaciers", strategy: "breadth-first", maxPages: 60 };
const PROMOTED = ["http://a.test/1", "http://a.test/2", "http://a.test/3"];

/** Crawls dull pages until those of `PROMOTED` are stored as off topic. */
async function crawlDullPages(kind) {
  const simulation = simulate({ "a.test": 200 });
  const { replies } = simulation.web;
  for (const url of PROMOTED) {
    const html = replies.get(url).html.replace(/<title>[^<]*/, "<title>Terms");
    serve(simulation, url, html.replace(/<main>.*<\/main>/, `<main>${DULL}</main>`));
  }
  for (const name of simulation.agentNames) simulation.restartAgent(name, { kind });
  await simulation.startCoordinator(GLACIERS);
  await waitUntil(simulation, () => simulation.status.pages >= 15);
  assert.deepEqual(keptUrls(simulation), []);
  return simulation;
}

function promote({ store, coordinator }) {
  for (const url of PROMOTED) {
    store.starts.setLabel(url, [0]);
    store.pages.update(store.pages.find(store.urls.find(url, "page").id), { scores: [1], topics: [0] }, false);
  }
  coordinator.wake();
}

Deno.test("a local agent's off-topic page stays hidden, and is kept without a refetch once it is relevant", async () => {
  using simulation = await crawlDullPages("local");
  const found = async () =>
    (await search(simulation.store, "invoices", { limit: 10 })).items.map(({ url }) => url).sort();
  assert.deepEqual([await found(), simulation.status.duplicates], [[], 0]);
  promote(simulation);
  await simulation.finish();
  assert.deepEqual([keptUrls(simulation).sort(), await found()], [PROMOTED, PROMOTED]);
  const originals = simulation.store.corpus.pages().map(({ duplicateOf }) => duplicateOf).toArray();
  assert.deepEqual(originals.sort(), [PROMOTED[0], PROMOTED[0], null]);
  assert.deepEqual([pageRequests(simulation).length, new Set(pageRequests(simulation)).size], [60, 60]);
});

Deno.test("a remote agent's promoted page is fetched again within the budget, across a kill", async () => {
  using simulation = await crawlDullPages("remote");
  promote(simulation);
  await waitUntil(simulation, () => simulation.status.kept === PROMOTED.length);
  assert.ok(simulation.status.requested < 60, "the refetches come before the last links");
  await simulation.startCoordinator();
  assert.equal((await simulation.finish()).reason, "budget");
  assert.deepEqual(keptUrls(simulation).sort(), PROMOTED);
  assert.deepEqual([pageRequests(simulation).length, new Set(pageRequests(simulation)).size], [60, 57]);
});

Deno.test("the budget held for a page that cannot be fetched again goes to new links", async () => {
  using simulation = await crawlDullPages("remote");
  simulation.web.replies.set(PROMOTED[0], { status: 403 });
  promote(simulation);
  await simulation.finish();
  assert.deepEqual([keptUrls(simulation).sort(), pageRequests(simulation).length], [PROMOTED.slice(1), 60]);
});
