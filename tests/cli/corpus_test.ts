import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import * as fc from "fast-check";
import { openForReading } from "../../core/store/folder.ts";
import { search } from "../../service/search/search.ts";
import { jsonLines, pathsOf, workspace } from "../support/godwit.ts";
import { page, serveSite } from "../support/site.ts";

const TERNS = "The arctic tern flies far. Terns migrate from pole to pole, and terns fish on the way.";

Deno.test("a crawled corpus", async (test) => {
  await using site = await serveSite({
    "/": ["/terns", "/copy", "/geese", "/kyoto", "/odd"],
    "/terns": page("Terns", { text: TERNS }),
    "/copy": page("Terns", { text: TERNS }),
    "/geese": page("Geese", { text: "Geese migrate to the arctic. One tern came to the café." }),
    "/kyoto": page("京都", { text: "京都の渡り鳥は春に来る。" }),
    "/odd": page("\x1b[2JOdd \x07title", { text: "A heron." }),
  });
  await using space = workspace();
  await space.crawl(site.home, "--topic", "terns", "--topic", "geese", "--keep", "all", "--per-host", 1);
  using store = await openForReading(space.dir);
  const found = async (query, filter = {}) =>
    (await search(store, query, { duplicates: false, limit: 10, ...filter })).items.map(({ title }) => title);

  await test.step("search ranks pages, and knows stems, phrases, prefixes, exclusions and accents", async () => {
    assert.deepEqual(await found("tern"), ["Terns", "Geese"]);
    assert.deepEqual(await found('"arctic tern"'), ["Terns"]);
    assert.deepEqual(await found("migr* -pole"), ["Geese"]);
    assert.deepEqual(await found("cafe migrating"), ["Geese"]);
    assert.deepEqual(await found("pole unheard"), ["Terns"]);
    assert.deepEqual(await found("渡り鳥"), ["京都"]);
    assert.deepEqual(await found("arctic", { topic: "geese" }), ["Geese"]);
    assert.deepEqual(await found("arctic", { region: "uk" }), []);
  });

  await test.step("any typed text is a valid query", async () => {
    const piece = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom(...'" * - ( NEAR AND title: ^ 鳥 \0 tern'.split(" ")),
    );
    await fc.assert(fc.asyncProperty(fc.array(piece), async (pieces) => Array.isArray(await found(pieces.join("")))), {
      seed: 1,
      numRuns: 200,
    });
  });

  await test.step("search prints JSON lines, and crawled text cannot steer a terminal", async () => {
    const [hit] = jsonLines((await space.run("search", "heron", "--json")).stdout);
    assert.deepEqual(Object.keys(hit), ["url", "title", "snippet", "score"]);
    const { stdout } = await space.run("search", "heron");
    assert(stdout.includes("A heron.") && !/[^\P{Cc}\n]/u.test(stdout));
  });

  await test.step("search counts its matches, and gives passages", async () => {
    const { stdout, stderr } = await space.run("search", "tern", "--limit", 1, "--passages", "--json");
    const [{ text, snippet }] = jsonLines(stdout);
    assert(text.includes("The arctic tern flies far") && !snippet.includes("#"));
    assert.match(stderr, /2 pages match\. For the next ones, add --offset 1\./);
  });

  await test.step("export filters by topic, score and rank, and marks duplicates", async () => {
    assert.deepEqual(pathsOf(await space.exported("--topic", "geese")), ["/geese"]);
    const [best] = await space.exported("--topic", "terns", "--top", 1);
    const all = await space.exported();
    assert.equal(best.scores.terns, Math.max(...all.map(({ scores }) => scores.terns)));
    const good = all.filter(({ scores }) => Math.max(scores.terns, scores.geese) >= 0.5);
    assert.deepEqual(await space.exported("--min-score", 0.5), good);
    assert.equal(all.filter(({ duplicateOf }) => duplicateOf).length, 1);
    assert.match((await space.attempt("export", "--topic", "ducks")).stderr, /no topic "ducks". It has: terns; geese/);
  });

  await test.step("export and status --json print what other tests read in process", async () => {
    assert.deepEqual(jsonLines((await space.run("export")).stdout), await space.exported());
    assert.deepEqual(JSON.parse((await space.run("status", "--json")).stdout), await space.status());
  });

  await test.step("export writes every format, and the link graph", async () => {
    assert.deepEqual((await space.exported("--what", "links"))[0], {
      from: site.home,
      to: `${site.origin}/terns`,
      anchor: "More",
    });
    await space.run("export", "--out", "pages.csv");
    assert.match(Deno.readTextFileSync(join(space.path, "pages.csv")), /^\uFEFF?url,status,title,/);
    await space.run("export", "--out", "pages.csv.gz");
    const [plain, zipped] = ["pages.csv", "pages.csv.gz"].map((name) => Deno.readFileSync(join(space.path, name)));
    assert(gunzipSync(zipped).equals(plain));
    await space.run("export", "--format", "markdown", "--out", "corpus");
    assert.equal(
      readdirSync(join(space.path, "corpus"), { recursive: true }).filter((name) => name.endsWith(".md")).length,
      6,
    );
    assert.equal((await space.run("export", "--format", "warc")).stdout.match(/^WARC-Type: response/gm).length, 6);
  });
});
