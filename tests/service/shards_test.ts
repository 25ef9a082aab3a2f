// Crawls in shards, through a real NATS server. A shard runs in this process, unless it is to be killed.
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ownerOfSite } from "../../actors/coordinator/shards/router.ts";
import { describeStatus } from "../../cli/output/status.ts";
import { parseGivenOptions } from "../../core/config/options.ts";
import { openForReading } from "../../core/store/folder.ts";
import { unpack } from "../../core/util/packing.ts";
import { decodeLearner } from "../../ml/learner/saved_learner.ts";
import { startCrawl } from "../../service/crawl.ts";
import { mergeCrawls } from "../../service/merge.ts";
import { findNatsServer, startNats } from "../support/fleet.ts";
import { FAST, testSideBySide, until, within, workspace } from "../support/godwit.ts";
import { fan, notice, numbered, page, plain, redirect, serveSite } from "../support/site.ts";

const BIRDS = "Bird migration takes terns and waders along the flyway, and each migrating bird rests in a marsh. ";
const BREAD = "Baking bread takes flour and yeast and a hot oven, and each loaf of dough rests in a bowl. ";

/** A broker, and the means to run two shards on it. */
async function cluster(natsFlags = [], login = "") {
  const stack = new AsyncDisposableStack();
  const space = stack.use(workspace());
  const nats = await startNats(space, { flags: ["-js", ...natsFlags] });
  const url = `nats://${login}127.0.0.1:${nats.port}/test`;
  const stopping = new AbortController();
  const runs = [];
  const notices = [];
  const dirOf = (name) => join(space.path, `shard-${name}`);
  stack.defer(async () => void (stopping.abort(), await Promise.allSettled(runs)));

  async function start(number, given = {}, { dir = dirOf(number), ...options } = {}) {
    const all = { cluster: url, shard: `${number}/2`, delay: 0, workers: 1, proxy: "", ...given };
    const notify = (message) => notices.push(message);
    const crawl = await startCrawl(dir, parseGivenOptions(all), { notify, signal: stopping.signal, ...options });
    runs.push(crawl.ended);
    return crawl;
  }
  const finish = (...crawls) => within(90, "the shards to end", Promise.all(crawls.map(({ ended }) => ended)));
  return {
    ...{ space, nats, url, dirOf, start, finish },
    run: async (first, second = first) => finish(...await Promise.all([start(1, first), start(2, second)])),
    hasSaid: (pattern) => notices.some((message) => pattern.test(message)),
    urlsOf: async (number) => (await space.exported("--dir", dirOf(number))).map(({ url }) => url).sort(),
    /** A site that belongs to a shard. */
    async siteOn(number, routes = {}) {
      for (;;) {
        const site = stack.use(await serveSite(routes));
        if (ownerOfSite(site.host, 2) === number - 1) return site;
      }
    },
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

const WEB = { scope: "web", allowPrivate: true };
const on = (site, ...paths) => paths.map((path) => site.origin + path).sort();

const cases = {
  async "every kind of URL reaches its owner, and a shorter path from another shard lowers a depth"() {
    await using shards = await cluster();
    const [one, two, moved] = [await shards.siteOn(1), await shards.siteOn(2), await shards.siteOn(2, fan(["/in"]))];
    const sitemap = `<urlset><url><loc>${one.origin}/listed</loc></url></urlset>`;
    Object.assign(one.routes, {
      "/robots.txt": plain(`Sitemap: ${two.origin}/map.xml`),
      "/": ["/away", "/a"],
      "/away": redirect(`${two.origin}/target`),
      "/moves": redirect(moved.home),
      "/listed": [],
      "/a": ["/b"],
      "/b": [`${two.origin}/far`, `${two.origin}/hop`],
      "/beyond": [],
      "/behind-hop": [],
    });
    Object.assign(two.routes, {
      "/map.xml": plain(sitemap, "application/xml"),
      "/target": [],
      "/far": [`${one.origin}/beyond`],
      "/hop": redirect(`${one.origin}/landing`),
      // The short paths come only once the long ones have been followed.
      "/": () => until(() => two.count("/far") && one.count("/landing")).then(() => ["/far", "/hop"]),
    });
    one.routes["/landing"] = ["/behind-hop"];
    // The sites are in scope only as the seeds'. One seed is given to the wrong shard alone.
    const options = { seeds: [one.home, two.home], maxDepth: 3, allowPrivate: true };
    const [first, second] = await shards.run(options, { ...options, seeds: [...options.seeds, `${one.origin}/moves`] });

    assert.deepEqual(await shards.urlsOf(1), on(one, "/", "/a", "/b", "/listed", "/beyond", "/landing", "/behind-hop"));
    assert.deepEqual(await shards.urlsOf(2), [...on(two, "/", "/far", "/target"), ...on(moved, "/", "/in")].sort());
    for (const { ending, status } of [first, second]) {
      // A redirect and its target are one request, also across shards.
      assert.deepEqual([ending.reason, status.pages, status.requested, status.queued], ["exhausted", 12, 12, 0]);
      assert.deepEqual(status.shards.map(({ pages }) => pages), [7, 5]);
    }
    const status = await shards.space.status("--dir", shards.dirOf(2));
    assert.match(
      describeStatus("x", status),
      /1: 7 pages, 0 queued \(\w+, last heard of .* ago\)\n.*2: 5 pages.*this folder/,
    );

    // A recrawl needs no other shard. What it finds for them waits for the next crawl.
    one.routes["/listed"] = [`${two.origin}/news`];
    two.routes["/news"] = [];
    await (await shards.start(1, {}, { recrawl: { all: true } })).ended;
    assert.equal(two.count("/news"), 0);
    const warnings = [];
    const dirs = [1, 2].map(shards.dirOf);
    await mergeCrawls(dirs, shards.dirOf("merged"), { notify: (message) => warnings.push(message) });
    assert.match(warnings.join(), /lacks some URLs that \S+shard-1 has found/);
    // The shard that is resumed first must not take the other's old state for the end.
    const early = await shards.start(2);
    await until(() => shards.hasSaid(/Shard 1 is not running/));
    await shards.finish(early, await shards.start(1));
    assert.equal(two.count("/news"), 1);
  },

  async "the budget is exact though a shard is killed and the broker loses its store, and can be raised"() {
    await using shards = await cluster();
    const sites = [await shards.siteOn(1), await shards.siteOn(2)];
    const asked = () => new Set(sites.flatMap((site) => on(site, ...site.asked()))).size;
    let isHeld = true;
    for (const [index, site] of sites.entries()) {
      // Every link leads to the other shard.
      site.routes["*"] = async ({ path }) => {
        if (!/^\/\d*$/.test(path)) return { status: 404 };
        await until(() => !isHeld || asked() < 20);
        return numbered(sites[1 - index].origin + path, 3);
      };
    }
    const options = { seeds: [sites[0].home], maxPages: 60, ...WEB };
    const flags = ["--scope", "web", "--allow-private", "--max-pages", 60, "--cluster", shards.url, "--shard", "2/2"];
    const first = await shards.start(1, options);
    const doomed = shards.space.start("crawl", sites[0].home, ...flags, ...FAST, "--dir", shards.dirOf(2));
    await until(() => asked() >= 20);
    doomed.kill();
    shards.nats.kill();
    await Promise.all([doomed.done, shards.nats.done]);
    isHeld = false;
    await until(() => shards.hasSaid(/broker .* is out of reach.*goes on/) && first.status().brokerProblem);
    const second = await shards.start(2);
    await startNats(shards.space, { port: shards.nats.port, store: "empty" });
    for (const { status } of await shards.finish(first, second)) {
      assert.deepEqual([status.state, status.requested, status.pages, asked()], ["budget", 60, 60, 60]);
      assert.deepEqual(status.shards.map(({ state }) => state), ["budget", "budget"]);
    }

    // One shard is enough to raise it. No link was lost: those of all fetched pages are fetched or queued.
    for (const { status } of await shards.run({ maxPages: 75 }, {})) {
      assert.deepEqual([status.maxPages, status.pages, asked(), status.pages + status.queued], [
        75,
        75,
        75,
        1 + 3 * 75,
      ]);
    }
  },

  async "a shard that does not fit is refused, and the broker's password stays out of sight"() {
    await using shards = await cluster(["--user", "ann", "--pass", "sesame"], "ann:sesame@");
    const [one, two] = [await shards.siteOn(1, fan([])), await shards.siteOn(2, fan([]))];
    const options = { seeds: [one.home, two.home], maxDepth: 2 };
    const other = { dir: shards.dirOf("other") };
    const first = await shards.start(1, options);
    const refusals = [
      [2, { maxDepth: 3, scope: "web" }, /--scope is "web" here, and "site" there; --max-depth is 3 here, and 2 there/],
      [2, { shard: "2/3" }, /the N of --shard is 3 here, and 2 there/],
      [2, { maxPages: 5 }, /--max-pages is 5 here, and 1000 there/],
      [2, { cluster: shards.url.replace("sesame", "wrong") }, /^(?!.*wrong).*refuses the credentials/],
      [2, { cluster: "" }, /go together/],
      [1, {}, /Shard 1\/2 is running already/],
    ];
    for (const [number, change, message] of refusals) {
      await assert.rejects(shards.start(number, { ...options, ...change }, other), message);
    }
    assert(!existsSync(other.dir));

    // A shard goes on alone, but does not end before the other has started.
    await until(() => first.status().pages === 1);
    assert.deepEqual(first.status().shards.map(({ state }) => state), ["running", "unknown"]);
    first.stop();
    await first.ended;
    cpSync(shards.dirOf(1), shards.dirOf("copy"), { recursive: true });
    await shards.run(options);
    await assert.rejects(shards.start(1, options, other), /is in another folder/);
    await assert.rejects(shards.start(1, {}, { dir: shards.dirOf("copy") }), /older copy/);
    await assert.rejects(shards.start(2, {}, { dir: shards.dirOf(1) }), /shard 1\/2, not 2\/2/);
    assert(!readFileSync(join(shards.dirOf(1), "crawl.sqlite")).includes("sesame"));

    // With all stopped, an option can change, and then holds for all.
    await shards.start(1, { maxDepth: 5 });
    await assert.rejects(shards.start(2), /--max-depth is 2 here, and 5 there/);
  },

  async "the budget goes to the shard with the better links, and both learn from all pages and examples"() {
    await using shards = await cluster();
    const tree = (words, text) => ({
      "*": ({ path }) =>
        /^\/\d*$/.test(path)
          ? page(`${words} ${path}`, {
            text: `${text.repeat(3)} ${numbered(path, 4).map((to) => `<a href="${to}">${words}</a>`).join(", ")}`,
          })
          : { status: 404 },
    });
    const bread = await shards.siteOn(1, tree("Baking bread", BREAD));
    const birds = await shards.siteOn(2, tree("Bird migration", BIRDS));
    const results = [{ url: bread.home }, { url: birds.home }];
    const searxng = await shards.siteOn(1, { "*": plain(JSON.stringify({ results }), "application/json") });
    const example = `${birds.origin}/9`;
    const options = { topic: "birds=bird migration", searxng: searxng.origin, maxPages: 80, allowPrivate: true };
    const [{ status }] = await shards.run({ ...options, examples: [{ url: example, topics: ["birds"] }] }, options);

    assert.equal(new Set(searxng.asked()).size, searxng.asked().length);
    assert.equal(birds.count("/9"), 1);
    assert.equal(status.requested, 80);
    assert(status.shards[1].requested >= 55, JSON.stringify(status.shards));
    using store = await openForReading(shards.dirOf(1));
    const { pages } = decodeLearner(unpack(store.settings.get("learner").saved), ["birds"], true);
    assert(pages.filter(({ url }) => url.startsWith(birds.origin)).length >= 5);
    assert.equal(pages.find(({ url }) => url === example).byTopic[0].label, true);
  },

  async "the records of a form reach their owner"() {
    await using shards = await cluster();
    const records = await shards.siteOn(2, { "*": ({ path }) => path.startsWith("/items/") ? [] : { status: 404 } });
    const rows = numbered(`${records.origin}/items/`, 5)
      .map((url, n) => `<li><a href="${url}">Note ${n}</a><p>A note on animals and places, number ${n}.</p></li>`);
    const form = '<form action="/search" role="search"><input type="search" name="q"><button>Search</button></form>';
    const library = await shards.siteOn(1, {
      "/": notice("Library", "Our notes are on animals and places.") + form,
      "*": ({ path }) =>
        path.startsWith("/search")
          ? `<title>Results</title><main>${
            /animals|places/.test(path) ? `<ol>${rows.join("")}</ol>` : "No results."
          }</main>`
          : { status: 404 },
    });
    await shards.run({ seeds: [library.home], submitForms: true, formPages: 10, ...WEB });
    assert.deepEqual(await shards.urlsOf(2), numbered(`${records.origin}/items/`, 5));
  },
};

if (findNatsServer()) testSideBySide("shards", cases);
