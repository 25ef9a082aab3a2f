import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { createApp } from "../../server/app.ts";
import { CrawlManager } from "../../service/manager/crawl_manager.ts";
import { ReaderThread } from "../../service/reader/reader_thread.ts";
import { makeSearchEndless } from "../service/endless_search.ts";
import { FAST, until, workspace } from "../support/godwit.ts";
import { numbered, page, serveSite } from "../support/site.ts";
import { heldRoute, serve, TOKEN } from "./serving.ts";

/** Crawls the site's home page once, and gives each of `ids` a copy of that crawl. */
async function copiesOfCrawl(space, site, ids) {
  await space.crawl(site.home, "--dir", "original");
  for (const id of ids) cpSync(join(space.path, "original"), join(space.dir, id), { recursive: true });
}

/** Records the first argument of each call of a method. */
function spy(object, method) {
  const original = object[method];
  const calls = [];
  object[method] = function (...args) {
    calls.push(args[0]);
    return original.apply(this, args);
  };
  return { calls, [Symbol.dispose]: () => object[method] = original };
}

Deno.test("a slow search holds up nothing, and ends with its client, its deadline or its server", async () => {
  await using site = await serveSite({ "/": page("Terns", { text: "arctic tern" }), "/never": heldRoute().route });
  await using space = workspace();
  await copiesOfCrawl(space, site, ["patient", "hasty", "sound"]);
  using patient = makeSearchEndless(join(space.dir, "patient"));
  using hasty = makeSearchEndless(join(space.dir, "hasty"));
  const server = await serve(space);
  const running = await server.create({ seeds: `${site.origin}/never` });

  let isAnswered = false;
  const answer = server.attempt("GET", "/api/crawls/patient/search?q=tern").finally(() => isAnswered = true);
  await until(patient.isRunning);
  const client = new AbortController();
  const abandoned = assert.rejects(server.fetch("/api/crawls/hasty/search?q=tern", { signal: client.signal }));
  await until(hasty.isRunning);
  client.abort();
  await abandoned;
  await until(() => !hasty.isRunning());

  assert.equal((await server.get("")).items.length, 4);
  assert.equal((await server.get("/patient")).status.pages, 1);
  assert.match((await server.attempt("GET", "/metrics")).body, /crawl="patient"/);
  assert.equal((await server.get("/sound/search?q=tern")).items.length, 1);
  assert.equal((await server.post(`/${running}/pause`)).state, "paused");
  await server.call("DELETE", "/sound");
  assert(!isAnswered, "all of that happened while the first search was running");

  const { status, body } = await answer;
  assert.deepEqual([status, body.status], [503, 503]);
  assert.match(body.detail, /stopped after 10 s/);
  await until(() => !patient.isRunning());

  const outlived = assert.rejects(server.get("/hasty/search?q=tern"), TypeError);
  await until(hasty.isRunning);
  await server.call("DELETE", "/hasty");

  const orphaned = assert.rejects(server.get("/patient/search?q=tern"));
  await until(patient.isRunning);
  server.job.kill("SIGKILL");
  await Promise.all([outlived, orphaned]);
  await until(() => !patient.isRunning());
  assert.doesNotMatch(server.job.stderr, /error|warning/i);
});

Deno.test("event streams share one poll, which opens only the crawls that change", async () => {
  const slow = heldRoute();
  await using site = await serveSite({ "/": [], "/more": ["/slow"], "/slow": slow.route });
  await using space = workspace();
  await copiesOfCrawl(space, site, numbered("c", 33));
  await using crawls = await CrawlManager.open(space.dir, { allowPrivate: true, log: assert.fail });
  const app = createApp(crawls, TOKEN, assert.fail);
  await crawls.list();
  using reads = spy(ReaderThread.prototype, "run");
  using lists = spy(crawls, "list");

  const clients = new AbortController();
  const streams = await Promise.all(Array.from({ length: 50 }, async () => {
    const { body } = await app.request("/api/events", { headers: { authorization: `Bearer ${TOKEN}` } });
    const stream = { text: "" };
    const sink = new WritableStream({ write: (text) => void (stream.text += text) });
    body.pipeThrough(new TextDecoderStream()).pipeTo(sink, { signal: clients.signal }).catch(() => {});
    return stream;
  }));
  const allHear = (pattern) => until(() => streams.every(({ text }) => pattern.test(text)));
  await allHear(/event: ready/);

  // Three polls of the test's own span at most four of the streams', if they are the same ones.
  const watcher = crawls.watch();
  await watcher.next();
  lists.calls.length = 0;
  for (let polls = 0; polls < 3; polls++) await watcher.next();
  assert(lists.calls.length <= 4, `${lists.calls.length} lists`);
  assert.deepEqual(reads.calls, []);

  const other = space.start("crawl", ...FAST, `${site.origin}/more`, "--dir", "crawl/c7");
  await allHear(/"id":"c7".*"readOnly":true.*"pages":2,/);
  slow.open();
  await other.done;
  await allHear(/"id":"c7".*"state":"done".*"pages":3,/);
  assert.deepEqual(new Set(reads.calls.map(({ dir }) => dir)), new Set([join(space.dir, "c7")]));

  // A whole run between two looks shows too.
  clients.abort();
  await space.crawl(`${site.origin}/slow`, "--dir", "crawl/c8");
  assert.equal((await crawls.view("c8")).status.pages, 2);
});

Deno.test("a client that reads no events is sent the newest state, and not each one that it missed", async () => {
  await using site = await serveSite({ "/": [] });
  await using space = workspace();
  await copiesOfCrawl(space, site, numbered("c", 5));
  await using crawls = await CrawlManager.open(space.dir, { allowPrivate: true, log: assert.fail });
  const { body } = await createApp(crawls, TOKEN, assert.fail)
    .request("/api/events", { headers: { authorization: `Bearer ${TOKEN}` } });

  const watcher = crawls.watch();
  await watcher.next();
  for (const budget of [11, 12, 13]) {
    await space.crawl("--max-pages", budget, "--dir", "crawl/c5");
    await watcher.next();
  }
  let text = "";
  for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
    if ((text += chunk).includes('"maxPages":13')) break;
  }
  assert.doesNotMatch(text, /"maxPages":1[12],/);
});
