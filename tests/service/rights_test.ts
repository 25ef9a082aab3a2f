import assert from "node:assert/strict";
import { exportRecords } from "../../core/export/export.ts";
import { exportRequestSchema } from "../../core/export/request.ts";
import { TDMREP_PATH } from "../../core/rights/tdmrep.ts";
import { openForReading, openForWriting, statusOf } from "../../core/store/folder.ts";
import { startCrawl } from "../../service/crawl.ts";
import { pathsOf, workspace } from "../support/godwit.ts";
import { fan, numbered, page, plain, serveSite } from "../support/site.ts";

const AI = ["ai-input", "ai-train"];
const tdmrep = (location) => plain(JSON.stringify([{ location, "tdm-reservation": 1 }]), "application/json");
const html = (body, headers) => ({ body, headers: { "content-type": "text/html", ...headers } });

async function run({ dir }, given, options = {}) {
  const crawl = await startCrawl(dir, { delay: 0, workers: 1, ...given }, { notify() {}, ...options });
  return (await crawl.ended).status;
}

async function exported({ dir }, request = {}) {
  using store = await openForReading(dir);
  return await Array.fromAsync(exportRecords(store, exportRequestSchema.parse(request)));
}

const reservedByPath = async (space) =>
  Object.fromEntries((await exported(space)).map(({ url, reserved }) => [new URL(url).pathname, reserved]));

Deno.test("what a site reserves is recorded, counted, left out and renewed", async (t) => {
  const form = '<form action="/find" role="search"><input type="search" name="q"><button>Search</button></form>';
  let tagged = {};
  await using site = await serveSite({
    ...fan(["/signal", "/mined", "/tag", "/header", "/cached", "/hidden"]),
    "/robots.txt": plain("User-agent: *\nContent-Signal: /signal search=no\nContent-Signal: /hidden ai-train=no"),
    [TDMREP_PATH]: tdmrep("/mined"),
    "/tag": page("Tag", { head: "<meta name=robots content=noai>", links: ["/"] }) + form,
    "/hidden": page("Hidden", { head: "<meta name=robots content=noindex>" }),
    "/header": html(page("Header"), { "content-usage": "train-ai=n" }),
    "/cached": ({ headers }) =>
      headers["if-none-match"]
        ? { status: 304, headers: tagged }
        : html(page("Cached"), { etag: '"1"', "content-signal": "search=no" }),
  });
  await using space = workspace();
  const status = await run(space, { seeds: [site.home], maxPages: 7 });
  const first = {
    "/": [],
    "/signal": ["search"],
    "/mined": AI,
    "/tag": AI,
    "/header": ["ai-train"],
    "/cached": ["search"],
  };
  assert.deepEqual(await reservedByPath(space), first);
  assert.deepEqual([status.reserved, status.requested], [{ "search": 2, "ai-input": 2, "ai-train": 3 }, 7]);

  await t.step("a use leaves its pages out of each kind of record", async () => {
    for (const what of ["pages", "chunks"]) {
      assert.deepEqual(pathsOf(await exported(space, { what, use: "ai-train" })), ["/", "/cached", "/signal"]);
    }
    for (const what of ["links", "forms", "rejected"]) {
      const count = async (use) => (await exported(space, { what, use })).length;
      assert.equal(await count("search") - await count("ai-train"), 1, what);
    }
  });

  await t.step("stored responses give their signals after a migration", async () => {
    {
      using store = await openForWriting(space.dir);
      store.db.run("UPDATE pages SET signals = '{}', reserved = 0");
      store.db.run("DELETE FROM tally WHERE name LIKE 'reserved:%'");
      store.db.run("INSERT INTO unread_signals SELECT id FROM responses");
    }
    assert.deepEqual([await reservedByPath(space), (await statusOf(space.dir)).reserved], [first, status.reserved]);
  });

  await t.step("a recrawl renews it for pages that have not changed", async () => {
    site.routes["/robots.txt"] = plain("User-agent: *\nContent-Usage: /$ ai-use=n");
    site.routes[TDMREP_PATH] = { status: 404 };
    site.routes["/header"] = page("Header");
    site.routes["/tag"] = { status: 410 };
    tagged = { "tdm-reservation": "1" };
    const { reserved, failed } = await run(space, {}, { recrawl: { all: true } });
    assert.deepEqual(
      await reservedByPath(space),
      { "/": ["ai-input"], "/signal": [], "/mined": [], "/header": [], "/cached": ["search", ...AI] },
    );
    assert.deepEqual([reserved, failed], [{ "search": 1, "ai-input": 2, "ai-train": 1 }, { "http-status": 1 }]);
    assert.equal(site.count(TDMREP_PATH), 2);
  });

  await t.step("a robots.txt that is refused for now leaves the rules as they are", async () => {
    site.routes["/robots.txt"] = { status: 403 };
    await run(space, {}, { recrawl: { all: true } });
    assert.deepEqual((await reservedByPath(space))["/"], ["ai-input"]);
  });

  await t.step("one that is gone lifts them, unless the whole site is", async () => {
    const { routes } = site;
    site.routes = {};
    await run(space, { retries: 0 }, { recrawl: { all: true } });
    assert.deepEqual((await reservedByPath(space))["/"], ["ai-input"]);
    site.routes = { ...routes, "/robots.txt": { status: 404 } };
    await run(space, {}, { recrawl: { all: true } });
    assert.deepEqual((await reservedByPath(space))["/"], []);
  });
});

Deno.test("a site without robots.txt is asked for more files only with budget to spare", async () => {
  const routes = { ...fan(["/a"]), "/b": [], [TDMREP_PATH]: tdmrep("/"), "/llms.txt": plain("- [B](/b.md)") };
  await using site = await serveSite(routes);
  await using space = workspace();
  await run(space, { seeds: [site.home], maxPages: 2 });
  assert.deepEqual([site.count(TDMREP_PATH), site.count("/llms.txt")], [0, 0]);
  const { requested, skipped } = await run(space, { maxPages: 10 });
  assert.deepEqual(await reservedByPath(space), { "/": AI, "/a": AI, "/b": AI });
  assert.deepEqual([requested, skipped], [3, { document: 1 }]);
});

Deno.test("a tdmrep.json that is not valid JSON gives a warning", async () => {
  await using site = await serveSite({ "/": [], [TDMREP_PATH]: plain('[{"location": "/", "tdm-reservation": 1},]') });
  await using space = workspace();
  const notices = [];
  await run(space, { seeds: [site.home], maxDepth: 0 }, { notify: (notice) => notices.push(notice) });
  assert.match(notices.join(), /warning: Cannot read \S+tdmrep\.json: it is not valid JSON/);
});

Deno.test("the words in an llms.txt rank its links", async () => {
  const others = numbered("/", 30).map((path) => `- [Invoices](${path}): billing and payments`);
  const list = [...others, "- [Lighthouses](/31): how a lighthouse warns ships"].join("\n");
  await using site = await serveSite({ "/robots.txt": plain(""), "/llms.txt": plain(list), "*": [] });
  await using space = workspace();
  await run(space, { seeds: [site.home], topic: ["lighthouses"], strategy: "best-first", maxPages: 2 });
  assert.deepEqual(site.asked(), ["/", "/31"]);
});
