import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { readSecrets } from "../../core/config/secrets.ts";
import { Database } from "../../core/store/database.ts";
import { openForReading, openForWriting } from "../../core/store/folder.ts";
import { LEFT_OUT, MERGED } from "../../core/store/merge/tables.ts";
import { searchSite } from "../../datasets/search_site.ts";
import { startCrawl } from "../../service/crawl.ts";
import { mergeCrawls } from "../../service/merge.ts";
import { search } from "../../service/search/search.ts";
import { GODWIT, pathsOf, ROOT, workspace } from "../support/godwit.ts";
import { fan, page, plain, serveSite } from "../support/site.ts";

const KINDS = ["pages", "chunks", "rejected", "links", "failures", "forms", "queries", "changes", "versions"];

/** A workspace whose crawls are known by the names of their folders. */
function folders() {
  const space = workspace();
  const at = (name) => join(space.path, name);
  return Object.assign(space, {
    at,
    notices: [],
    async crawlInto(name, given, options) {
      const crawl = await startCrawl(at(name), { delay: 0, workers: 1, ...given }, { notify() {}, ...options });
      return (await crawl.ended).status;
    },
    merge: (names, out, signal) =>
      mergeCrawls(names.map(at), at(out), { notify: (notice) => space.notices.push(notice), signal }),
    records: (name, what = "pages") => space.exported("--dir", name, "--what", what),
    files: (name) =>
      readdirSync(at(name)).sort().map((file) => [file, hash("sha256", Deno.readFileSync(join(at(name), file)))]),
    async read(name, reader) {
      using store = await openForReading(at(name));
      return await reader(store);
    },
    unpackRelease(name) {
      const folder = join(ROOT, "tests", "fixtures", "releases", "0.1.0", "folder");
      Deno.mkdirSync(at(name));
      for (const file of readdirSync(folder)) {
        Deno.writeFileSync(join(at(name), basename(file, ".gz")), gunzipSync(Deno.readFileSync(join(folder, file))));
      }
    },
  });
}

const countersOf = ({ db }) => db.rows("SELECT * FROM tally WHERE count ORDER BY name");

async function assertSameCrawl(space, actual, expected) {
  for (const what of KINDS) {
    assert.deepEqual(await space.records(actual, what), await space.records(expected, what), what);
  }
  const counted = async (name) =>
    (await space.read(name, countersOf)).filter(({ name }) => !/^(bytes|revisits)/.test(name));
  assert.deepEqual(await counted(actual), await counted(expected));
}

Deno.test("every table is either merged or left out for a reason", () => {
  const db = new Database(":memory:");
  const tables = db.rows("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'");
  db.close();
  assert.deepEqual([...Object.keys(MERGED), ...Object.keys(LEFT_OUT)].sort(), tables.map(({ name }) => name).sort());
});

Deno.test("crawls that overlap become one that goes on", async (t) => {
  const priced = (price) => page("Price", { text: `A ticket costs €${price}.` });
  await using one = await serveSite({ ...fan(["/price", "/copy", "/broken"]), "/price": priced(10) });
  await using two = await serveSite(fan(["/copy", "/later"]));
  Object.assign(one.routes, { "/broken": { status: 404 }, "/copy": page("Copy") });
  Object.assign(two.routes, { "/": page("Two", { links: ["/copy", "/later"] }), "/copy": page("Copy") });
  await using space = folders();
  await space.crawlInto("a", { seeds: [one.home], maxPages: 4, header: ["X-Key: a", "X-All: 1"] });
  await space.crawlInto("b", { seeds: [two.home], maxPages: 2, header: ["X-All: 1"] });
  one.routes["/price"] = priced(20);
  await space.crawlInto("a", {}, { recrawl: { all: true } });
  one.routes["/price"] = priced(30);
  one.routes["/robots.txt"] = plain("User-agent: *\nContent-Signal: ai-train=no");
  await space.crawlInto("c", { seeds: [`${one.origin}/price`], maxPages: 1, header: ["X-All: 1"] });
  const changes = await space.records("a", "changes");
  const before = ["a", "b", "c"].map(space.files);

  for (const order of ["abc", "cba"]) {
    await t.step(`in the order ${order}, the newer page wins and the history stays`, async () => {
      const { status, repeatedPages } = await space.merge([...order], order);
      const { pages, requested, duplicates, queued, failed, reserved, state } = status;
      assert.deepEqual({ pages, requested, duplicates, queued, failed, state, repeatedPages }, {
        ...{ pages: 5, requested: 6, duplicates: 1, queued: 1 },
        ...{ failed: { "http-status": 1 }, state: "budget", repeatedPages: 1 },
      });
      assert.equal(reserved["ai-train"], 3, "the rules that one crawl has read hold for the other's pages");
      const prices = (records) => records.flatMap((record) => /€(\d+)/.exec(JSON.stringify(record))?.[1] ?? []);
      assert.deepEqual(prices(await space.records(order)), ["30"]);
      assert.deepEqual(prices(await space.records(order, "versions")), ["10", "20"]);
      assert.deepEqual(await space.records(order, "changes"), changes);
      const found = await space.read(order, (store) => search(store, "ticket", { limit: 10 }));
      assert.deepEqual(pathsOf(found.items), ["/price"]);
    });
  }

  await t.step("the inputs are as they were", () => assert.deepEqual(["a", "b", "c"].map(space.files), before));

  await t.step("it resumes and recrawls, with only the headers that all had", async () => {
    assert.match(space.notices.join(), /Left out.*--header X-Key\./);
    one.hits.length = two.hits.length = 0;
    await space.crawlInto("abc", { maxPages: 20 });
    assert.deepEqual([one.asked(), two.asked()], [[], ["/later"]]);
    one.routes["/price"] = priced(40);
    await space.crawlInto("abc", {}, { recrawl: { all: true } });
    assert.match((await space.records("abc", "changes")).at(-1).diff, /€30[^]*€40/);
    for (const { headers } of [...one.hits, ...two.hits]) assert.equal(headers["x-key"], undefined);
    assert(two.hits.some(({ headers }) => headers["x-all"]));
  });

  await t.step("a crawl and its copy give that crawl", async () => {
    cpSync(space.at("abc"), space.at("copy"), { recursive: true });
    await space.merge(["abc", "copy"], "twice");
    await assertSameCrawl(space, "twice", "abc");
  });
});

Deno.test("topics are matched by name, and labels, forms and the model come along", async (t) => {
  const topic = ["birds=bird migration", "bread=sourdough bread"];
  const records = Array.from({ length: 6 }, (_, n) => ({ title: `Loaf ${n}`, text: "Sourdough bread. ".repeat(9) }));
  const answer = searchSite(records, { pageSize: 3 });
  await using bakery = await serveSite({
    "*": ({ path }) => answer(new URL(path, "http://site.test")) ?? { status: 404 },
  });
  await using birds = await serveSite({
    "/": page("Bird migration", { text: "Bird migration. ".repeat(9), links: ["/terns", `${bakery.origin}/items/1`] }),
    "/terns": page("Terns"),
  });
  await using space = folders();
  const examples = [{ url: `${bakery.origin}/items/2`, topics: ["birds"] }];
  await space.crawlInto("a", { seeds: [birds.home], topic, maxPages: 1, keep: "all", examples });
  await space.crawlInto("b", { seeds: [bakery.home], topic: topic.toReversed(), submitForms: true, keep: "all" });
  const { status } = await space.merge(["a", "b"], "ab");

  await t.step("each page has its scores, unless another crawl has labelled it", async () => {
    const expected = [...await space.records("a"), ...await space.records("b")];
    Object.assign(expected.find(({ url }) => url === examples[0].url), {
      topics: ["birds"],
      scores: { birds: 1, bread: 0 },
    });
    const verdicts = (pages) =>
      Object.fromEntries(pages.map(({ url, topics, scores }) => [url, [topics.sort(), scores]]));
    assert.deepEqual(verdicts(await space.records("ab")), verdicts(expected));
    assert.equal(status.topics.bread, expected.filter(({ topics }) => topics.includes("bread")).length);
    assert(status.topics.bread > 1);
  });

  await t.step("forms keep their queries", async () => {
    assert(status.queries > 0 && status.records === 6);
    assert.deepEqual(await space.records("ab", "queries"), await space.records("b", "queries"));
    cpSync(space.at("b"), space.at("copy"), { recursive: true });
    await space.merge(["b", "copy"], "twice");
    await assertSameCrawl(space, "twice", "b");
  });

  await t.step("the next run learns from the pages of both", async () => {
    assert(await space.read("ab", ({ settings }) => settings.model));
    await space.crawlInto("ab", { maxPages: 100 });
    assert.equal(birds.count("/terns"), 1);
    await space.read("ab", ({ settings, summaries }) => assert.equal(settings.model.through, summaries.lastSerial));
  });
});

Deno.test("a folder of release 0.1 is merged, and stays in its format", async () => {
  await using space = folders();
  for (const name of ["old", "upgraded"]) space.unpackRelease(name);
  const before = space.files("old");
  await space.merge(["old"], "merged");
  assert.deepEqual(space.files("old"), before);
  await assertSameCrawl(space, "merged", "upgraded");
  assert.deepEqual(readSecrets(space.at("merged")), readSecrets(space.at("old")));
});

Deno.test("a merge that cannot be done says why, and leaves nothing", async (t) => {
  await using space = folders();
  for (const name of ["a", "b", "damaged", "other", "reworded"]) space.unpackRelease(name);
  const bytes = Deno.readFileSync(join(space.at("damaged"), "crawl.sqlite"));
  Deno.writeFileSync(join(space.at("damaged"), "crawl.sqlite"), bytes.fill(7, bytes.length / 2));
  for (const [name, change] of [["other", { name: "fish" }], ["reworded", { words: "fish" }]]) {
    using store = await openForWriting(space.at(name));
    store.settings.set("plan", { ...store.plan, topics: [{ ...store.plan.topics[0], ...change }] });
  }
  Deno.symlinkSync(space.at("a"), space.at("link"));
  const before = readdirSync(space.path);
  const refuses = async (names, out, message, signal) => {
    await assert.rejects(space.merge(names, out, signal), message);
    assert.deepEqual(readdirSync(space.path), before);
  };

  await refuses(["a", "none"], "out", /no crawl in .*none/);
  await refuses(["a", "link"], "out", /same folder/);
  await refuses(["a", "b"], "b", /holds a crawl already/);
  await refuses(["a", "damaged"], "out", /damaged is damaged/);
  await refuses(["a", "other"], "out", /other topics: .* has "birds", and .* has "fish"/);
  await refuses(["a", "reworded"], "out", /"birds" has other words/);
  await refuses(["a", "b"], "out", /abort/i, AbortSignal.abort());
  {
    using _running = await openForWriting(space.at("b"));
    await refuses(["a", "b"], "out", /is running/);
  }

  await t.step("on a full disk", async () => {
    const limited = ["sh", "-c", 'ulimit -f 200 && exec "$@"', "sh"];
    const { code, stderr } = await space.spawn([...limited, ...GODWIT, "merge", "b", "--dir", "out"]).done;
    assert.equal(code, 1);
    assert.match(stderr, /no room for out/);
    assert.deepEqual(readdirSync(space.path), before);
  });

  await t.step("what a kill has left is cleared", async () => {
    Deno.mkdirSync(space.at(".out.merging/crawl"), { recursive: true });
    space.write(".out.merging/crawl/crawl.sqlite", "half");
    assert.match((await space.run("merge", "a", "b", "--dir", "out")).stderr, /Merged 2 crawls into out/);
    assert(!existsSync(space.at(".out.merging")));
  });
});
