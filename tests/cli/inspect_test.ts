import assert from "node:assert/strict";
import { workspace } from "../support/godwit.ts";
import { page, plain, redirect, serveSite } from "../support/site.ts";
import { serveTwoSubjects, TOPIC } from "./two_subjects.ts";

const inspected = async (space, ...args) => JSON.parse((await space.run("inspect", "--json", ...args)).stdout);
const sumOf = (reasons) => reasons.reduce((sum, { contribution }) => sum + contribution, 0);
const scoreOf = (reasons) => 1 / (1 + Math.exp(-sumOf(reasons)));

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
  const [{ score, belongs, words, reasons, why }] = page.scores;
  assert.deepEqual(site.hits.map(({ path }) => path), ["/robots.txt", "/old", "/bird1"]);
  assert.deepEqual([page.url, page.source, belongs], [`${site.origin}/bird1`, "request", true]);
  assert(words.bird >= 6 && words.migration >= 3, JSON.stringify(words));
  for (const parts of [reasons, why]) assert(Math.abs(scoreOf(parts) - score) < 1e-6);
  assert(why.some(({ text, contribution }) => text === "Its text holds your words" && contribution > 0));
  const [home, next] = page.links.map(({ rank }) => rank);
  assert(next.priority > home.priority);
  for (const parts of [next.reasons, next.why]) assert(Math.abs(sumOf(parts) - next.priority) < 1e-6);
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

Deno.test("a fetched page has one score, which is the exported one, and says why its link was taken", async (t) => {
  await using site = await serveTwoSubjects(6);
  await using space = workspace();
  await space.crawl(site.home, "--topic", TOPIC, "--keep", "all");
  const exported = new Map((await space.exported()).map(({ url, scores }) => [url, scores.birds]));
  const [bird, oven] = ["/bird2", "/oven2"].map((path) => site.origin + path);

  await t.step("the reasons add up to it", async () => {
    for (const url of [site.home, bird, oven]) {
      const { crawl: { taken }, page: { scores: [{ score, reasons, why }] } } = await inspected(space, url);
      assert.equal(score, exported.get(url));
      for (const parts of [reasons, why]) assert(Math.abs(scoreOf(parts) - score) < 1e-4);
      if (url === site.home) assert.equal(taken, undefined);
      else assert(Math.abs(sumOf(taken.why) - taken.priority) < 1e-6);
    }
  });

  await t.step("it is printed once, also under another topic", async () => {
    const { stdout } = await space.run("inspect", bird);
    assert.match(stdout, /at depth 2\n\nWhy its link was taken.*Its anchor or URL .*\n\nOn the topic "birds"/s);
    const other = await space.run("inspect", bird, "--topic", "baking bread");
    for (const text of [stdout, other.stdout]) assert.equal(text.match(/score of|classified as/g).length, 1);
  });

  await t.step("a page that the crawl lacks is judged with the crawl's pages", async () => {
    site.routes["/new"] = page("Terns", { text: "Terns and waders rest in a marsh along the flyway. ".repeat(3) });
    const { page: { scores: [{ score, why }] } } = await inspected(space, `${site.origin}/new`);
    assert(Math.abs(scoreOf(why) - score) < 1e-6);
    const alone = await inspected(space, `${site.origin}/new`, "--topic", TOPIC);
    const hasNeighbours = (why) => why.some(({ text }) => /like text/.test(text));
    assert.deepEqual([why, alone.page.scores[0].why].map(hasNeighbours), [true, false]);
  });

  await t.step("a labelled page has the user's verdict", async () => {
    await space.crawl("--examples", space.write("labels.csv", `url,topic\n${oven},birds\n`));
    const [{ score, belongs, givenBy, why }] = (await inspected(space, oven)).page.scores;
    assert.deepEqual([score, belongs, givenBy, why], [1, true, "user", []]);
  });
});

Deno.test("a topic with a limit is explained by its terms", async () => {
  await using space = workspace();
  const topics = [{ name: "birds", terms: [{ term: "arctic tern", weight: 3 }], limit: 5 }];
  const file = space.write("saved.html", page("Notes", { text: "An arctic tern met two arctic terns." }));
  const { stdout } = await space.run("inspect", file, "--topics", space.write("topics.json", JSON.stringify(topics)));
  assert.match(stdout, /On the topic "birds".*add up to 6.00; a page belongs from 5.\n +\+6.00 +"arctic tern": 2 × 3/s);
});

Deno.test("in a hunt for forms, a waiting URL has the hunt's own priority", async () => {
  await using site = await serveTwoSubjects(2);
  await using space = workspace();
  await space.crawl(site.home, "--goal", "forms", "--max-pages", 1);
  const { crawl } = await inspected(space, `${site.origin}/bird1`);
  assert.deepEqual([crawl.state, crawl.rank.strategy, crawl.rank.reasons], ["queued", "form hunt", []]);
});
