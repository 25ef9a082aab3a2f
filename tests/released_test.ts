// Today's code on the crawl folders and model files that releases made. tests/fixtures/make.ts adds a release.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { HEADER, ORIGIN, serveFixtureSite } from "./fixtures/site.ts";
import { TDMREP_PATH } from "../core/rights/tdmrep.ts";
import { jsonLines, pathsOf, ROOT, workspace } from "./support/godwit.ts";

const RELEASES = join(ROOT, "tests", "fixtures", "releases");
const BIRD_PAGES = ["/", "/cranes", "/flaky", "/godwits", "/terns"];

/** A workspace whose default crawl folder is a copy of the release's. */
function workspaceWithCrawl(release, env) {
  const space = workspace(env);
  const folder = join(RELEASES, release, "folder");
  Deno.mkdirSync(space.dir);
  for (const name of readdirSync(folder)) {
    const bytes = gunzipSync(Deno.readFileSync(join(folder, name)));
    Deno.writeFileSync(join(space.dir, basename(name, ".gz")), bytes, { mode: 0o600 });
  }
  return space;
}

/** Records may have gained fields since the release, but none may be lost or different. */
function assertCovers(actual, expected, where) {
  if (typeof expected !== "object" || expected === null) return assert.equal(actual, expected, where);
  assert(typeof actual === "object" && actual !== null, `${where} is missing`);
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length, `the length of ${where}`);
  for (const [key, value] of Object.entries(expected)) assertCovers(actual[key], value, `${where}.${key}`);
}

const requestedPaths = (site) => site.hits.map(({ path }) => path.slice(ORIGIN.length));

for (const release of readdirSync(RELEASES)) {
  const printed = JSON.parse(Deno.readTextFileSync(join(RELEASES, release, "printed.json")));

  Deno.test(`a folder of ${release} gives every export, status and search result that the release gave`, async () => {
    await using space = workspaceWithCrawl(release);
    for (const [command, records] of Object.entries(printed)) {
      assert(records.length > 0, `the fixture has no records for ${command}`);
      // Scores and snippets are those of today's ranking.
      const expected = command.startsWith("search") ? records.map(({ url, title }) => ({ url, title })) : records;
      assertCovers(jsonLines((await space.run(...command.split(" "))).stdout), expected, command);
    }
  });

  Deno.test(`the pages of ${release} have a media type`, async () => {
    await using space = workspaceWithCrawl(release);
    assert.deepEqual([...new Set((await space.exported()).map(({ type }) => type))], ["text/html"]);
  });

  Deno.test(`a crawl of ${release} resumes with its queued URLs and stored options, and refetches nothing`, async () => {
    await using site = await serveFixtureSite(2);
    await using space = workspaceWithCrawl(release, site.env);
    await space.run("crawl", "--max-pages", 20);
    const pages = requestedPaths(site).filter((path) =>
      !["/robots.txt", "/sitemap.xml", "/llms.txt", TDMREP_PATH].includes(path)
    );
    assert.deepEqual(pages.sort(), ["/parking/2", "/parking/3"]);
    assert(site.hits.every(({ headers }) => headers[HEADER.name] === HEADER.value));
    const [before] = printed["status --json"];
    const { failed, skipped } = before;
    assertCovers(await space.status(), { pages: before.pages + 2, queued: 0, failed, skipped }, "status");
    assert.deepEqual(pathsOf(await space.exported()), BIRD_PAGES);

    await space.run("crawl", "--exclude", "/nothing");
    assert(requestedPaths(site).includes("/shop/mugs"), "a skipped URL is fetched once it is no longer excluded");
  });

  Deno.test(`a folder of ${release} is inspected, compared and trained under a new model`, async () => {
    await using site = await serveFixtureSite(2);
    await using space = workspaceWithCrawl(release, site.env);
    const inspected = async (path) => JSON.parse((await space.run("inspect", "--json", ORIGIN + path)).stdout);
    const { crawl, page: { scores: [{ score, belongs, why }] } } = await inspected("/godwits");
    assert.deepEqual([score, belongs], [crawl.scores.birds, true]);
    assert(why.length > 1 && crawl.taken.why.length > 1);
    assert(Number.isFinite((await inspected("/parking/2")).crawl.rank.priority));
    await space.run("compare");
    await space.run("train", "--out", "saved.model");
    await space.run("train", "--examples", space.write("labels.csv", `url,topic\n${ORIGIN}/parking/3,\n`));
    assert.deepEqual(pathsOf(await space.exported()), BIRD_PAGES);
  });

  Deno.test(`a crawl of ${release} may resume with another filter before it has a new model`, async () => {
    await using site = await serveFixtureSite(2);
    await using space = workspaceWithCrawl(release, site.env);
    await space.run("crawl", "--max-pages", 20, "--exclude", "/nothing");
    assert(requestedPaths(site).includes("/shop/mugs"));
  });

  Deno.test(`a recrawl of a folder of ${release} reports real changes and no others`, async () => {
    await using site = await serveFixtureSite(2);
    await using space = workspaceWithCrawl(release, site.env);
    const stored = printed["export --what changes"];
    await space.run("recrawl", "--all");
    for (const path of BIRD_PAGES) assert(requestedPaths(site).includes(path), `${path} was not visited`);
    assertCovers(await space.exported("--what", "changes"), stored, "changes");

    site.setEdition(1);
    await space.run("recrawl", "--all");
    const added = (await space.exported("--what", "changes")).filter(({ at }) => !stored.some((old) => old.at === at));
    assert.deepEqual(pathsOf(added), ["/godwits"]);
    assert.match(added[0].diff, /- .*€19\.00.*\n\+ .*€12\.50/);
    assert.equal((await space.exported("--what", "versions")).length, printed["export --what versions"].length + 1);
  });

  Deno.test(`a model file of ${release} starts a crawl with its topic`, async () => {
    await using site = await serveFixtureSite(2);
    await using space = workspace(site.env);
    await space.crawl(`${ORIGIN}/`, "--model", join(RELEASES, release, "birds.model"));
    const pages = await space.exported();
    assert.deepEqual(pathsOf(pages), BIRD_PAGES);
    for (const { topics } of pages) assert.deepEqual(topics, ["birds"]);
  });
}
