import assert from "node:assert/strict";
import { join } from "node:path";
import { STRATEGY_NAMES } from "../../core/config/options.ts";
import { startAgent, TOKEN } from "../support/fleet.ts";
import { workspace } from "../support/godwit.ts";
import { serveTwoSubjects, TOPIC } from "./two_subjects.ts";

Deno.test("compare replays every strategy without a request", async (t) => {
  await using site = await serveTwoSubjects(12);
  await using space = workspace();
  await space.crawl(site.home);
  await space.run("export", "--out", "site.warc.gz");
  const requests = site.hits.length;

  await t.step("on a WARC with labels, as JSON and SVG", async () => {
    const labels = space.write("labels.csv", `${site.labels}${site.origin}/elsewhere,birds\n`);
    const flags = ["--labels", labels, "--topic", TOPIC, "--max-pages", 12, "--json", "--out", "curves.svg"];
    const report = JSON.parse((await space.run("compare", "--warc", "site.warc.gz", ...flags)).stdout);
    assert.deepEqual([report.pages, report.relevant, report.judgedBy, report.seedSets.length], [25, 12, "labels", 3]);
    assert.deepEqual(report.mean.map(({ strategy }) => strategy), [...STRATEGY_NAMES]);
    for (const { curve, fetched, harvest, irrelevance } of report.seedSets.flatMap(({ results }) => results)) {
      assert.deepEqual([curve.length, harvest, irrelevance], [12, curve.at(-1) / fetched, 1 - harvest]);
    }
    const harvestOf = (name) => report.mean.find(({ strategy }) => strategy === name).harvest;
    assert(harvestOf("shark") > harvestOf("breadth-first"));
    assert.match(report.warnings.join(), /too small for a fair comparison.*lack 1 labelled URL/);
    assert.equal(Deno.readTextFileSync(join(space.path, "curves.svg")).match(/<polyline/g).length, 18);
  });

  await t.step("on a stored crawl without labels, naming the ground truth", async () => {
    const { stdout } = await space.run("compare", "--topic", TOPIC);
    assert.match(stdout, /by Godwit's own classification/);
    assert.match(stdout, /harvest +irrelevance +precision +recall +accuracy +F-score/);
    assert.match(stdout, /└─+\n +0 +pages fetched +12\n/);
  });

  await t.step("and says what a wrong call lacks", async () => {
    const cases = [
      [[], 2, /needs a topic/],
      [["--topic", "volcanoes"], 1, /No page in crawl is on topic/],
      [["--warc", "labels.csv", "--topic", TOPIC], 2, /is not a WARC/],
    ];
    for (const [flags, status, message] of cases) {
      const { code, stderr } = await space.attempt("compare", ...flags);
      assert.equal(code, status);
      assert.match(stderr, message);
    }
  });
  assert.equal(site.hits.length, requests);
});

Deno.test("compare warns when a focused crawl chose the pages", async () => {
  await using site = await serveTwoSubjects(12);
  await using space = workspace({ GODWIT_TOKEN: TOKEN });
  // A local agent would send the text of off-topic pages too.
  const remote = ["--workers", 0, "--agent", (await startAgent(space, "--allow-private")).url, "--delay", 0];
  await space.run("crawl", site.home, "--topic", TOPIC, "--strategy", "shark", "--max-pages", 16, ...remote);
  const { stdout, stderr } = await space.run("compare");
  assert.match(stdout, /as the crawl stored it/);
  assert.match(stderr, /too focused for a fair comparison.*shark strategy chose these pages.*--keep all/s);
});
