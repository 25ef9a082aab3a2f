import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { pathsOf, workspace } from "../support/godwit.ts";
import { fan, numbered, page, plain, redirect, serveSite } from "../support/site.ts";

const reasonsOf = async (space) =>
  Object.fromEntries(
    (await space.exported("--what", "failures")).map(({ url, reason }) => [new URL(url).pathname, reason]),
  );

Deno.test("each hop of a redirect is checked, and each page is stored once under its final URL", async () => {
  await using outside = await serveSite(fan([]));
  await using site = await serveSite({
    "/robots.txt": plain("User-agent: *\nDisallow: /secret"),
    "/": ["/old", "/new", "/loop", "/away", "/sneak", "/to-excluded", "/wall", "/refresh", "/secret/a"],
    "/old": redirect("/new"),
    "/loop": redirect("/loop"),
    "/away": redirect(outside.home),
    "/sneak": redirect("/secret/b"),
    "/to-excluded": redirect("/excluded"),
    "/wall": ({ headers }) => headers.cookie === "seen=1" ? [] : redirect("/wall", { "set-cookie": "seen=1" }),
    "/refresh": '<meta http-equiv="refresh" content="0; url=/landing">Moved.',
    "/new": [],
    "/landing": [],
  });
  await using space = workspace();
  await space.crawl(site.home, "--exclude", "/excluded", "--allow-private");
  assert.deepEqual(pathsOf(await space.exported()), ["/", "/landing", "/new", "/wall"]);
  assert.deepEqual(await reasonsOf(space), {
    "/loop": "too-many-redirects",
    "/away": "out-of-scope",
    "/sneak": "robots",
    "/to-excluded": "excluded",
    "/secret/a": "robots",
  });
  assert.deepEqual([outside.hits, site.asked().filter((path) => /^\/(secret|excluded)/.test(path))], [[], []]);
});

Deno.test("a loop between two hosts ends, and a seed that has moved takes the crawl along", async () => {
  await using moved = await serveSite({ "/": ["/ping", "/a"], "/a": [] });
  await using old = await serveSite({ "/": redirect(moved.home), "/pong": redirect(`${moved.origin}/ping`) });
  moved.routes["/ping"] = redirect(`${old.origin}/pong`);
  await using space = workspace();
  const { stderr } = await space.crawl(old.home, "--allow-private");
  assert.match(stderr, /that site is now in scope/);
  assert.deepEqual(pathsOf(await space.exported()), ["/", "/a"]);
  assert.deepEqual(Object.values(await reasonsOf(space)), ["too-many-redirects"]);
});

Deno.test("sitemaps and feeds lead to pages at no cost in budget, and one can be a seed", async () => {
  await using site = await serveSite({ "*": [] });
  const urlset = (path) => `<urlset><url><loc>${site.origin}${path}</loc></url></urlset>`;
  Object.assign(site.routes, {
    "/robots.txt": plain("Sitemap: /index.xml"),
    "/index.xml": plain(`<sitemapindex><sitemap><loc>${site.origin}/a.gz</loc></sitemap></sitemapindex>`, "text/xml"),
    "/a.gz": plain(gzipSync(urlset("/listed")), "application/gzip"),
    "/": page("Home", { head: '<link rel="alternate" type="application/rss+xml" href="/feed">' }),
    "/feed": plain(
      `<rss><channel><item><link>${site.origin}/news</link></item></channel></rss>`,
      "application/rss+xml",
    ),
    "/own.xml": plain(urlset("/chosen"), "application/xml"),
  });
  await using space = workspace();
  await space.crawl(site.home, `${site.origin}/own.xml`, "--max-pages", 5);
  assert.deepEqual(pathsOf(await space.exported()), ["/", "/chosen", "/listed", "/news"]);
});

Deno.test("nofollow and noindex are honoured unless that is turned off, and a canonical link is followed", async () => {
  await using site = await serveSite({
    "/": ['<a rel="nofollow" href="/paid">Advert</a>', "/hidden", "/copy"],
    "/hidden": page("Hidden", { head: '<meta name="robots" content="noindex">', links: ["/behind"] }),
    "/copy": page("Article", { head: '<link rel="canonical" href="/article">' }),
    "/article": page("Article"),
    "/paid": [],
    "/behind": [],
  });
  await using space = workspace();
  await space.crawl(site.home);
  assert.deepEqual(pathsOf(await space.exported()), ["/", "/article", "/behind", "/copy"]);
  assert.deepEqual(pathsOf(await space.exported("--no-duplicates")), ["/", "/article", "/behind"]);
  await space.crawl("--no-robots-tags");
  assert.equal(site.count("/paid"), 1);
});

Deno.test("a page past a limit gets a named refusal, a passing failure is tried again, and the crawl goes on", async () => {
  await using site = await serveSite({
    "/": ["/big", "/nested", "/slow", "/flaky", "/broken", "/data", `/${"x".repeat(3000)}`, "/fine"],
    "/big": page("Big", { text: "word ".repeat(100_000) }),
    "/nested": "<div>".repeat(20_000),
    "/slow": () => {},
    "/flaky": ({ count }) => count > 1 ? [] : { status: 500 },
    "/broken": { status: 500 },
    "/data": plain("{}", "application/json"),
    "/fine": [],
  });
  await using space = workspace();
  await space.crawl(site.home, "--max-bytes", "200KB", "--timeout", 1.5, "--retries", 1);
  assert.deepEqual(pathsOf(await space.exported()), ["/", "/fine", "/flaky"]);
  const reasons = ["http-status", "not-html", "timeout", "too-large", "too-nested", "url-too-long"];
  assert.deepEqual(Object.values(await reasonsOf(space)).sort(), reasons);
  assert.equal(site.count("/broken"), 2);

  Object.assign(site.routes, { "/broken": [], "/slow": [] });
  await space.crawl("--retry-failed");
  assert.deepEqual(pathsOf(await space.exported()), ["/", "/broken", "/fine", "/flaky", "/slow"]);
});

Deno.test("pages that only echo each other are given up as a trap", async () => {
  await using site = await serveSite({
    "/": ["/day/1"],
    "*": ({ path }) => {
      const day = Number(path.split("/")[2]);
      return page("Agenda", {
        text: `Nothing on day ${day}.`,
        links: [1, 2, 3].map((step) => `/day/${3 * day + step}`),
      });
    },
  });
  await using space = workspace();
  await space.crawl(site.home, "--no-sitemaps", "--max-pages", 400);
  assert(site.asked().length < 200, `${site.asked().length} requests`);
  assert((await space.status()).failed.trap > 0);
});

Deno.test("Retry-After pauses the whole host", async () => {
  let requests = 0;
  const once = () => requests++ ? [] : { status: 429, headers: { "retry-after": "1" } };
  await using site = await serveSite({ "/": ["/a", "/b"], "/a": once, "/b": once });
  await using space = workspace();
  await space.crawl(site.home, "--per-host", 1, "--no-sitemaps");
  const [refused, next] = site.hits.slice(2);
  assert(next.at - refused.at >= 990);
  assert.equal((await space.status()).pages, 3);
});

Deno.test("links to private addresses are refused until they are allowed", async () => {
  await using inner = await serveSite(fan([]));
  await using site = await serveSite({ "/": [inner.home] });
  await using space = workspace();
  await space.crawl(site.home, "--scope", "web");
  assert.deepEqual([inner.hits, await reasonsOf(space)], [[], { "/": "private-address" }]);
  await space.crawl("--allow-private");
  assert.deepEqual(inner.asked(), ["/"]);
});

Deno.test("credentials reach only the seed's site, survive a resume, and are in no message, export or crawl file", async () => {
  await using other = await serveSite(fan([]));
  const home = { ...plain(page("Home", { links: [other.home, ...numbered("/p", 2)] }), "text/html") };
  home.headers["set-cookie"] = "session=hunter4";
  await using site = await serveSite({ ...fan(numbered("/p", 2)), "/": home });
  await using space = workspace();
  const flags = ["--header", "X-Key: hunter3", "--scope", "web", "--allow-private", "--max-pages", 1];
  const said = [await space.crawl(`http://me:hunter2@${site.host}/`, ...flags), await space.crawl("--max-pages", 9)];
  assert.partialDeepStrictEqual(site.hits.at(-1).headers, {
    "authorization": `Basic ${btoa("me:hunter2")}`,
    "x-key": "hunter3",
    "cookie": "session=hunter4",
  });
  assert.equal(other.asked().length, 1);
  assert.doesNotMatch(JSON.stringify(other.hits), /hunter|authorization/);

  for (const args of [["export", "--format", "warc"], ["export"], ["status"]]) said.push(await space.run(...args));
  assert.doesNotMatch(said.map(({ stdout, stderr }) => stdout + stderr).join(), /hunter/);
  for (const name of readdirSync(space.dir).filter((name) => name.startsWith("crawl."))) {
    assert.doesNotMatch(Deno.readTextFileSync(join(space.dir, name)), /hunter[23]/);
  }
  assert.equal(Deno.statSync(join(space.dir, "secrets.json")).mode & 0o077, 0);
});
