import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { startAgent, TOKEN } from "../support/fleet.ts";
import { jsonLines, pathsOf, until, workspace } from "../support/godwit.ts";
import { fan, numbered, page, plain, redirect, serveSite } from "../support/site.ts";

const fares = (euros) => page("Fares", { text: `A ticket for the ferry costs ${euros} euros.` });
const kindsOf = (changes) => Object.fromEntries(changes.map(({ url, kinds }) => [new URL(url).pathname, kinds.join()]));

Deno.test("a recrawl reports edits, new and gone pages, and takes no error for a change", async () => {
  const tagged = ({ headers }) =>
    headers["if-none-match"]
      ? { status: 304 }
      : { headers: { "content-type": "text/html", "etag": '"1"' }, body: page("Same") };
  const paths = ["/fares", "/same", "/removed", "/moved", "/down", "/empty", "/login", "/slip"];
  await using site = await serveSite({ ...fan(paths), "/fares": fares(12), "/same": tagged });
  await using space = workspace();
  await space.crawl(site.home, "--retries", 1, "--max-pages", paths.length + 1);
  const before = new Date().toISOString();
  Object.assign(site.routes, {
    "/": [...paths, "/fresh"],
    "/fresh": ["/fresher"],
    "/fresher": [],
    "/fares": fares(19),
    "/removed": { status: 410 },
    "/moved": { status: 301, headers: { location: "/fresher" } },
    "/down": { status: 500 },
    "/empty": plain("", "text/html"),
    "/login": redirect("/fresh"),
    "/slip": ({ count }) => count === 2 ? { status: 404 } : [],
  });
  const { stdout } = await space.run("recrawl", "--all");
  assert.match(stdout, /Fares +content.*\n.*\/fares\n[^]*- .*12 euros[^]*\+ .*19 euros/);

  const changes = await space.exported("--what", "changes", "--since", before, "--significant");
  const { "/": _home, ...others } = kindsOf(changes);
  assert.deepEqual(others, {
    "/fares": "content",
    "/removed": "gone",
    "/moved": "gone",
    "/fresh": "new",
    "/fresher": "new",
  });
  assert.deepEqual(await space.exported("--what", "changes", "--since", "2999-01-01"), []);
  assert.deepEqual(pathsOf(await space.exported()), [
    "/",
    "/down",
    "/empty",
    "/fares",
    "/fresh",
    "/fresher",
    "/login",
    "/same",
    "/slip",
  ]);
  assert.equal(site.hits.findLast(({ path }) => path === "/same").headers["if-none-match"], '"1"');
  const found = async (query) => pathsOf(jsonLines((await space.run("search", query, "--json")).stdout));
  assert.deepEqual([await found('"19 euros"'), await found('"12 euros"')], [["/fares"], []]);

  site.routes["/removed"] = [];
  await space.run("recrawl", "--all");
  assert.match((await space.run("changes", "--since", "1h")).stdout, /gone, [^]*\/removed[^]*new, .*\n.*\/removed/);
});

Deno.test("only so many earlier versions are kept", async () => {
  await using site = await serveSite({ "/": ({ count }) => fares(10 + count) });
  await using space = workspace();
  await space.crawl(site.home, "--versions", 2);
  for (let round = 0; round < 3; round++) await space.run("recrawl");
  const versions = await space.exported("--what", "versions");
  assert.deepEqual(versions.map(({ text }) => /(\d+) euros/.exec(text)[1]), ["12", "13"]);
});

Deno.test("a budget is kept exactly, and a killed round is finished by the next", async () => {
  const paths = numbered("/p", 40);
  let euros = 12;
  let left = Infinity;
  const reply = ({ path }) => left-- > 0 && page(path, { text: `The fare is ${euros} euros.` });
  await using site = await serveSite({ "/": paths, ...Object.fromEntries(paths.map((path) => [path, reply])) });
  await using space = workspace();
  await space.crawl(site.home);
  await space.run("recrawl", "--budget", 10);
  assert.equal(site.asked().length, 41 + 10);

  [euros, left] = [19, 20];
  const job = space.start("recrawl", "--all");
  await until(async () => left < 0 && (await space.status()).changes.significant > 0);
  job.kill();
  await job.done;
  left = Infinity;
  assert.match((await space.run("recrawl", "--all")).stderr, /cut short/);
  assert.deepEqual(pathsOf(await space.exported("--what", "changes")), paths.toSorted());
});

Deno.test("--watch goes on round after round, and a restart keeps the schedule", async () => {
  await using site = await serveSite(fan([]));
  await using space = workspace();
  await space.crawl(site.home);
  const job = space.start("recrawl", "--watch", "--every", "1s");
  await until(() => job.stderr.match(/Revisited/g)?.length >= 2);
  job.kill("SIGINT");
  assert.equal((await job.done).code, 130);
  await space.run("recrawl");

  const visits = site.count("/");
  const again = space.start("recrawl", "--watch", "--every", "1h");
  await until(() => /next round begins/.test(again.stderr));
  assert.equal(site.count("/"), visits);
});

Deno.test("the webhook gets each significant change, signed, until it has taken it", async () => {
  const posts = [];
  const answers = [410, 500, 204];
  await using hook = await serveSite({
    "/in": async (
      { headers, request },
    ) => (posts.push({ headers, body: await text(request) }), { status: answers.shift() }),
  });
  await using site = await serveSite({ "/": fares(12) });
  await using space = workspace();
  await space.crawl(site.home);
  site.routes["/"] = fares(19);
  assert.match(
    (await space.run("recrawl", "--webhook", `${hook.origin}/in`)).stderr,
    /1 change will go to the webhook/,
  );
  await space.run("recrawl");
  await space.run("recrawl");

  assert.deepEqual([posts.length, new Set(posts.map(({ headers }) => headers["webhook-id"])).size], [3, 1]);
  const { headers, body } = posts[2];
  const { webhookSecret } = JSON.parse(Deno.readTextFileSync(join(space.dir, "secrets.json")));
  const signature = createHmac("sha256", Uint8Array.fromBase64(webhookSecret.replace("whsec_", "")))
    .update(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`).digest("base64");
  assert.equal(headers["webhook-signature"], `v1,${signature}`);
  assert.partialDeepStrictEqual(JSON.parse(body), {
    type: "page.changed",
    data: { url: site.home, kinds: ["content"] },
  });
});

Deno.test("for an unchanged page a remote agent ships only that fact", async () => {
  const long = page("Long", { text: numbered("word", 20_000).join(" ") });
  await using site = await serveSite({ "/": long });
  await using space = workspace({ GODWIT_TOKEN: TOKEN });
  await space.run(
    "crawl",
    site.home,
    "--agent",
    (await startAgent(space, "--allow-private")).url,
    "--workers",
    0,
    "--delay",
    0,
  );
  await space.run("recrawl", "--all");
  const [{ fetchedBytes, shippedBytes }] = (await space.status()).agents;
  assert(fetchedBytes >= long.length && shippedBytes < 1500, `${shippedBytes} bytes shipped`);
});

Deno.test("a page that moved back, and a new page or a sitemap that failed once, are not lost", async () => {
  const sitemap = (...paths) => plain(paths.map((path) => site.origin + path).join("\n"));
  await using site = await serveSite({ ...fan(["/moved"]), "/sitemap.xml": () => sitemap("/moved") });
  await using space = workspace();
  await space.crawl(site.home, "--retries", 0);
  const down = { status: 500 };
  const moved = { status: 301, headers: { location: "/" } };
  Object.assign(site.routes, { "/": ["/moved", "/new"], "/moved": moved, "/new": down, "/sitemap.xml": down });
  await space.run("recrawl", "--all");
  assert.deepEqual(pathsOf(await space.exported()), ["/"]);
  Object.assign(site.routes, { "/moved": [], "/new": [], "/listed": [], "/sitemap.xml": sitemap("/listed") });
  await space.run("recrawl", "--all");
  assert.deepEqual(pathsOf(await space.exported()), ["/", "/listed", "/moved", "/new"]);
});
