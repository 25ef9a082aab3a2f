import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathsOf, ROOT, workspace } from "../support/godwit.ts";
import { fan, numbered, page, serveSite } from "../support/site.ts";

Deno.test("a crawl stores a site, says how it went, and goes on under a higher budget", async () => {
  await using site = await serveSite({
    ...fan(numbered("/p", 20)),
    "/p1": ["/gone", "/photo.jpg", "http://other.test/"],
  });
  await using space = workspace();
  const first = await space.crawl(site.home, "--max-pages", 7);
  assert.equal(site.asked().length, 7);
  assert.equal(first.stdout, "");
  assert.match(first.stderr, /budget of 7 pages is spent[^]*Kept +7 pages[^]*crawl --max-pages 14/);

  const { stderr } = await space.run("crawl", "--max-pages", 100);
  assert.match(stderr, /no URL is left[^]*1 answered with an error status[^]*1 outside the crawl's scope/);
  assert.equal(site.asked().length, 22);
  const pages = await space.exported();
  assert.deepEqual(pathsOf(pages), ["/", ...numbered("/p", 20)].sort());
  assert.partialDeepStrictEqual(pages[0], { url: site.home, status: 200, title: "Page /", lang: "en", depth: 0 });
  assert.partialDeepStrictEqual(await space.status(), { state: "exhausted", requested: 22, pages: 21, queued: 0 });
  assert.match(site.hits[0].headers["user-agent"], /^Godwit\/\d/);
});

Deno.test("best-first goes for the topic and keeps only what is on it", async () => {
  const onTopic = page("Glacier retreat", { text: "The glacier is in retreat, as is each glacier nearby." });
  await using site = await serveSite({
    ...fan(numbered("/p", 30)),
    "/": [...numbered("/p", 30), '<a href="/ice">Glacier retreat</a>'],
    "/ice": onTopic,
  });
  await using space = workspace();
  await space.crawl(site.home, "--topic", "ice=glacier retreat", "--strategy", "best-first", "--max-pages", 3);
  const [kept, ...others] = await space.exported();
  assert.deepEqual([kept.url, kept.topics, others], [`${site.origin}/ice`, ["ice"], []]);
  assert(kept.scores.ice >= 0.5);
});

Deno.test("depth, include and exclude limit a crawl, and loosening them brings back what was skipped", async () => {
  await using site = await serveSite({ "/": ["/a/1", "/a/old", "/b/1"], "/a/1": ["/a/2"], "*": [] });
  await using space = workspace();
  await space.crawl(site.home, "--max-depth", 1, "--include", "/a/*", "--exclude", "*old", "--no-sitemaps");
  assert.deepEqual(site.asked(), ["/", "/a/1"]);
  await space.crawl("--max-depth", 2, "--include", "");
  assert.deepEqual(site.asked().sort(), ["/", "/a/1", "/a/2", "/b/1"]);
});

Deno.test("a shorter way to a page that turns up late brings its links within --max-depth", async () => {
  await using slow = await serveSite({});
  await using quick = await serveSite({ "/": ["/a"], "/a": ["/b"], "/b": ["/c"], "/c": [] });
  slow.routes["/"] = async () => {
    while (!quick.count("/b")) await new Promise((resolve) => setTimeout(resolve, 20));
    await new Promise((resolve) => setTimeout(resolve, 600));
    return [`${quick.origin}/b`];
  };
  await using space = workspace();
  await space.crawl(slow.home, quick.home, "--max-depth", 2);
  assert.deepEqual(quick.asked(), ["/", "/a", "/b", "/c"]);
});

Deno.test("it warns of a seed without links, and of a crawl with nothing relevant", async () => {
  await using site = await serveSite({ "/": [] });
  await using space = workspace();
  const { stderr } = await space.crawl(site.home, "--topic", "glaciers");
  assert.match(stderr, /has no links[^]*No page was relevant/);
});

Deno.test("with no page at all it exits 1 and says why, and the seed gets another try next time", async () => {
  await using site = await serveSite({ "/": { status: 403 } });
  await using space = workspace();
  const { code, stderr } = await space.attempt("crawl", site.home, "--delay", 0);
  assert.equal(code, 1);
  assert.match(stderr, /403 Forbidden[^]*No page could be fetched/);
  site.routes["/"] = [];
  await space.crawl(site.home);
});

Deno.test("a wrong call exits 2, names its cause, and leaves nothing behind", async () => {
  await using space = workspace();
  const seed = "http://127.0.0.1:9/";
  const calls = [
    [["crawl", seed, "--max-pages", "many"], /--max-pages: expected a whole number/],
    [["crawl", seed, "--scope", "galaxy"], /--scope: expected one of site, web/],
    [["crawl", seed, "--topic", "bird", "migration"], /"migration" is not .* put the topic in quotes/],
    [["crawl", seed, "--topic", "of the"], /"of the" has only stop words/],
    [["crawl"], /no crawl to resume/],
    [["crawl", "--seeds", "missing.txt"], /missing\.txt/],
    [["crawl", seed, "--config", space.write("c.yaml", "maxPagez: 3")], /c\.yaml: maxPagez is not an option/],
    [["crawll"], /Did you mean crawl/],
  ];
  for (const [args, message] of calls) {
    const { code, stderr } = await space.attempt(...args);
    assert.equal(code, 2, stderr);
    assert.match(stderr, message);
  }
  assert(!existsSync(space.dir));
  assert.match((await space.run("--version")).stdout, /^\d+\.\d+\.\d+\n$/);
});

Deno.test("under deno task, paths mean the folder in which they were typed; flags win over the config file", async () => {
  await using site = await serveSite(fan(numbered("/p", 9)));
  await using space = workspace();
  space.write("seeds.txt", `${site.host}\n`);
  space.write("config.yaml", "seeds: seeds.txt\nmax-pages: 2\ndelay: 0ms\nuser-agent: Survey/1\n");
  const task = ["env", "-u", "INIT_CWD", Deno.execPath(), "task", "--config", join(ROOT, "deno.json"), "crawl"];
  const { code, stderr } = await space.spawn([...task, "--config", "config.yaml", "--max-pages", 4]).done;
  assert.equal(code, 0, stderr);
  assert.equal((await space.exported()).length, 4);
  assert.equal(site.hits[0].headers["user-agent"], "Survey/1");
});

Deno.test("the demo crawls its own web for its topic", async () => {
  await using space = workspace();
  await space.run("crawl", "--demo", "--max-pages", 40);
  const { pages, relevant, hosts } = await space.status("--dir", "godwit-demo");
  assert(pages >= 35 && relevant >= 15 && hosts === 5, `${relevant} of ${pages} pages on ${hosts} hosts`);
});
