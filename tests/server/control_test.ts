import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { FAST, pathsOf, until, workspace } from "../support/godwit.ts";
import { fan, numbered, page, serveSite } from "../support/site.ts";
import { heldRoute, serve } from "./serving.ts";

Deno.test("a crawl is created, paused, given seeds, resumed, raised, stopped and deleted", async () => {
  const slow = heldRoute();
  await using site = await serveSite({ ...fan(numbered("/p", 6)), "/p1": slow.route, "/extra": [], "/late": [] });
  await using space = workspace();
  const server = await serve(space);
  const created = await server.attempt("POST", "/api/crawls", { id: "mine", seeds: site.home, delay: 0, maxPages: 20 });
  assert.deepEqual([created.status, created.headers.get("location")], [201, "/api/crawls/mine"]);
  assert.deepEqual(await server.refusal("POST", "", { id: "mine", seeds: site.home }), [409, "id"]);

  await until(() => site.count("/p1"));
  assert.equal((await server.post("/mine/seeds", { seeds: [`${site.origin}/extra`] })).activity, "crawling");
  await until(() => site.count("/extra"));
  assert.deepEqual(await server.refusal("POST", "/mine/recrawl"), [409]);
  assert.equal((await server.post("/mine/pause")).state, "paused");

  slow.open();
  await server.post("/mine/seeds", { seeds: [`${site.origin}/late`] });
  assert.equal((await server.ended("mine")).state, "paused");
  assert.equal(site.count("/late"), 0);
  assert.equal((await server.post("/mine/stop")).state, "done");

  const { options } = await server.post("/mine/resume", { maxPages: 30 });
  assert.deepEqual([options.maxPages, options.delay], [30, 0]);
  const { state, status } = await server.ended("mine");
  assert.deepEqual([state, status.state, status.pages], ["done", "exhausted", 9]);

  await server.call("DELETE", "/mine");
  assert.deepEqual(await server.refusal("GET", "/mine"), [404]);
  assert.deepEqual(readdirSync(space.dir), [".server"]);
});

Deno.test("calls that arrive together take turns", async () => {
  await using site = await serveSite({ "/": heldRoute().route });
  await using space = workspace();
  const server = await serve(space);
  const ids = await Promise.all([1, 2, 3].map(() => server.create({ seeds: site.home })));
  assert.equal(new Set(ids).size, 3);
  await Promise.all(
    ["pause", "resume", "resume", "pause", "stop", "resume"].map((act) => server.post(`/${ids[0]}/${act}`)),
  );
  await Promise.all(ids.map((id) => server.call("DELETE", `/${id}`)));
  assert.deepEqual((await server.get("")).items, []);
});

for (const signal of ["SIGKILL", "SIGTERM"]) {
  Deno.test(`after ${signal} and a restart, running crawls go on and paused ones stay paused`, async () => {
    const slow = heldRoute(["/a"]);
    await using site = await serveSite({ "/": slow.route, "/a": [] });
    await using space = workspace();
    const first = await serve(space);
    for (const id of ["busy", "resting"]) await first.create({ id, seeds: site.home });
    await first.post("/resting/pause");
    first.job.kill(signal);
    await first.job.done;

    slow.open();
    const second = await serve(space);
    const busy = await second.ended("busy");
    assert.deepEqual([busy.state, busy.status.pages], ["done", 2]);
    assert.equal((await second.get("/resting")).state, "paused");
    assert.match((await space.attempt("serve", "--listen", "0")).stderr, /Another Godwit server/);
  });
}

Deno.test("two crawls of one host keep to one limit on requests under way", async () => {
  let underWay = 0;
  let most = 0;
  async function counted({ path }) {
    most = Math.max(most, ++underWay);
    await new Promise((resolve) => setTimeout(resolve, 20));
    underWay--;
    return path === "/" ? numbered("/p", 12) : [];
  }
  await using site = await serveSite({ "/robots.txt": { status: 404 }, "*": counted });
  await using space = workspace();
  const server = await serve(space);
  const crawls = await Promise.all([1, 2].map(() => server.crawl({ seeds: site.home, perHost: 1, sitemaps: false })));
  assert.deepEqual([most, ...crawls.map(({ status }) => status.pages)], [1, 13, 13]);
});

Deno.test("crawls from the command line open too, and only for reading while they run", async () => {
  const slow = heldRoute();
  await using site = await serveSite({ ...fan(["/a"]), "/slow": slow.route });
  await using space = workspace();
  await space.crawl(site.home);
  const other = space.start("crawl", ...FAST, `${site.origin}/slow`, "--dir", "crawl/my birds");
  await until(() => site.count("/slow"));
  const server = await serve(space);
  const listed = (await server.get("")).items.map(({ id, state, readOnly }) => [id, state, readOnly]);
  assert.deepEqual(listed, [[".here", "done", false], ["my birds", "running", true]]);
  assert.deepEqual(await server.refusal("POST", "/my%20birds/pause"), [409]);
  assert.deepEqual(await server.refusal("DELETE", "/my%20birds"), [409]);
  assert.deepEqual(pathsOf((await server.get("/.here/pages")).items), ["/", "/a"]);

  slow.open();
  await other.done;
  space.write("crawl/my birds/notes.txt", "mine");
  for (const id of [".here", "my%20birds"]) await server.call("DELETE", `/${id}`);
  assert.deepEqual(readdirSync(space.dir).sort(), [".server", "my birds"]);
  assert.deepEqual(readdirSync(join(space.dir, "my birds")), ["notes.txt"]);
});

Deno.test("a crawl that gets no page has failed, and so has one whose file is damaged", async () => {
  await using site = await serveSite({});
  await using space = workspace();
  const server = await serve(space);
  const { state, notices } = await server.crawl({ id: "empty", seeds: site.home });
  assert.equal(state, "failed");
  assert.match(notices[0].message, /gave no page.*404/);

  Deno.mkdirSync(join(space.dir, "torn"));
  space.write("crawl/torn/crawl.sqlite", "not a database ".repeat(100));
  const torn = (await server.get("")).items.find(({ id }) => id === "torn");
  assert.deepEqual([torn.state, torn.status], ["failed", null]);
  assert.match(torn.problems[0], /damaged/);
  assert.deepEqual(await server.refusal("GET", "/torn/pages"), [409]);
  await server.call("DELETE", "/torn");
  assert(!existsSync(join(space.dir, "torn")));
});

Deno.test("a mark sets a page's verdict, and a crawl that was done stays done", async () => {
  const text = "Godwits and other wading birds migrate. Bird migration follows the flyway. ".repeat(5);
  await using site = await serveSite({ ...fan(["/birds", "/other"]), "/birds": page("Bird migration", { text }) });
  await using space = workspace();
  const server = await serve(space);
  const { id } = await server.crawl({ seeds: site.home, topic: "birds=bird migration" });
  const url = `${site.origin}/birds`;
  const read = () => server.get(`/${id}/page?${new URLSearchParams({ url })}`);
  assert.deepEqual([id, (await read()).topics, (await read()).mark], ["birds", ["birds"], null]);

  await server.post(`/${id}/examples`, { examples: [{ url, topics: [] }] });
  const { topics, kept, mark } = await read();
  assert.deepEqual({ topics, kept, mark }, { topics: [], kept: false, mark: [] });
  assert.equal((await server.ended(id)).state, "done");
  assert(pathsOf((await server.get(`/${id}/pages?kept=false`)).items).includes("/birds"));
  const stray = { examples: [{ url, topics: ["fish"] }] };
  assert.deepEqual(await server.refusal("POST", `/${id}/examples`, stray), [400, "examples"]);
});
