import assert from "node:assert/strict";
import { workspace } from "../support/godwit.ts";
import { page, plain, redirect, serveSite } from "../support/site.ts";
import { serveTwoSubjects, TOPIC } from "./two_subjects.ts";

const inspected = async (space, ...args) => JSON.parse((await space.run("inspect", "--json", ...args)).stdout);
const sumOf = (reasons) => reasons.reduce((sum, { contribution }) => sum + contribution, 0);

Deno.test("inspect shows a file's parts, and lets none of them steer the terminal", async () => {
  await using space = workspace();
  const head = '<meta name="robots" content="noindex">';
  const links = ["next", '<form action="/find"><input name="q"></form>'];
  const file = space.write("saved.html", page("Terns \x1b[2J", { head, links, text: "They fly far." }));
  const { stdout } = await space.run("inspect", file, "--base", "https://a.test/birds/");
  for (
    const part of ["noindex, follow", "They fly far.", "https://a.test/birds/next", "search: GET https://a.test/find"]
  ) {
    assert(stdout.includes(part), `${part} in ${stdout}`);
  }
  assert(!stdout.includes("\x1b"));
  assert.match((await space.attempt("inspect", "missing.html")).stderr, /There is no file missing.html/);
  assert.match((await space.attempt("inspect", file, "--max-bytes", 10)).stderr, /over --max-bytes/);
});

Deno.test("inspect fetches one URL as a seed, and its reasons add up to its scores", async () => {
  await using site = await serveTwoSubjects(2);
  await using space = workspace();
  site.routes["/old"] = redirect("/bird1");
  const { page } = await inspected(space, `${site.origin}/old`, "--topic", TOPIC);
  const [{ score, belongs, words, reasons }] = page.scores;
  assert.deepEqual(site.hits.map(({ path }) => path), ["/robots.txt", "/old", "/bird1"]);
  assert.deepEqual([page.url, page.source, belongs], [`${site.origin}/bird1`, "request", true]);
  assert(words.bird >= 6 && words.migration >= 3, JSON.stringify(words));
  assert(Math.abs(1 / (1 + Math.exp(-sumOf(reasons))) - score) < 1e-6);
  const [home, next] = page.links.map(({ rank }) => rank);
  assert(next.priority > home.priority && Math.abs(sumOf(next.reasons) - next.priority) < 1e-6);
  assert.deepEqual([...Deno.readDirSync(space.path)], []);
});

Deno.test("inspect tells what became of a URL in a crawl", async (t) => {
  await using site = await serveTwoSubjects(3);
  await using other = await serveSite({ "/": [] });
  await using space = workspace();
  site.routes["/robots.txt"] = plain("User-agent: *\nDisallow: /closed");
  const seeds = ["/bird1", "/closed"].map((path) => site.origin + path);
  await space.crawl(...seeds, "--topic", TOPIC, "--max-depth", 1, "--max-pages", 1, "--header", "X-Key: secret");

  await t.step("a stored page needs no request", async () => {
    const requests = site.hits.length;
    const { crawl, page } = await inspected(space, seeds[0]);
    assert.deepEqual([crawl.state, crawl.topics, page.source, site.hits.length], [
      "done",
      ["birds"],
      "crawl",
      requests,
    ]);
  });

  await t.step("a queued one has its priority and the reasons", async () => {
    const { stdout } = await space.run("inspect", `${site.origin}/bird2`);
    assert.match(stdout, /In crawl: queued at depth 1\n +Priority -?[\d.]+ \(learned\).*\n +[+-][\d.]+ +\w/);
  });

  await t.step("a forbidden one is not requested", async () => {
    const { code, stdout, stderr } = await space.attempt("inspect", seeds[1]);
    assert.deepEqual([code, site.count("/closed")], [1, 0]);
    assert.match(stdout, /^In crawl: /);
    assert.match(stderr, /forbidden by robots.txt/);
  });

  await t.step("the crawl's headers go to its own sites alone", async () => {
    await space.run("inspect", other.home);
    assert.deepEqual([site, other].map(({ hits }) => hits.at(-1).headers["x-key"]), ["secret", undefined]);
  });
});

Deno.test("in a hunt for forms, a waiting URL has the hunt's own priority", async () => {
  await using site = await serveTwoSubjects(2);
  await using space = workspace();
  await space.crawl(site.home, "--goal", "forms", "--max-pages", 1);
  const { crawl } = await inspected(space, `${site.origin}/bird1`);
  assert.deepEqual([crawl.state, crawl.rank.strategy, crawl.rank.reasons], ["queued", "form hunt", []]);
});
