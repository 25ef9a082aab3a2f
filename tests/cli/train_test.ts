import assert from "node:assert/strict";
import { FAST, pathsOf, workspace } from "../support/godwit.ts";
import { numbered } from "../support/site.ts";
import { serveTwoSubjects } from "./two_subjects.ts";

/** No page has these words, so only the examples say what the topic is. */
const OPAQUE_TOPIC = "birds=ornithology";
const BIRD_PAGES = numbered("/bird", 12).sort();

Deno.test("train fits a model to examples", async (t) => {
  await using site = await serveTwoSubjects(12);
  await using fresh = await serveTwoSubjects(12);
  await using space = workspace();
  const examples = space.write("examples.csv", `${site.labels}${site.origin}/gone,birds\n`);

  await t.step("it fetches nothing else, and reports on those that it got", async () => {
    const { stdout, stderr } = await space.run("train", "--examples", examples, "--topic", OPAQUE_TOPIC, ...FAST);
    assert.deepEqual([site.asked().length, site.count("/")], [25, 0]);
    assert.match(stderr, /gone is left out.*404/);
    assert.match(stdout, /on 24 examples.*birds +12 +100% +100% +100% +100%/s);
  });

  await t.step("--tune stores its settings, without fetching again", async () => {
    const { tuning, settings } = JSON.parse((await space.run("train", "--tune", "--time", 3, "--json")).stdout);
    assert(tuning.trials >= 1 && tuning.lossAfter <= tuning.lossBefore);
    assert.deepEqual(JSON.parse((await space.run("train", "--json")).stdout).settings, settings);
    assert.equal(site.asked().length, 25);
  });

  await t.step("the folder's crawl goes on with the model", async () => {
    await space.crawl(fresh.home);
    assert.deepEqual(pathsOf(await space.exported()), BIRD_PAGES);
  });

  await t.step("a saved model brings its topic to another crawl", async () => {
    await space.run("train", "--out", "birds.model");
    await space.crawl(fresh.home, "--model", "birds.model", "--dir", "other");
    assert.deepEqual(pathsOf(await space.exported("--dir", "other", "--topic", "birds")), BIRD_PAGES);
  });
});

Deno.test("a wrong call is explained, and leaves no folder", async () => {
  await using space = workspace();
  const cases = [
    [["train"], /no crawl in crawl to train/],
    [["train", "--time", 5], /--time limits the search of --tune/],
    [["crawl", "http://127.0.0.1/", "--model", space.write("notes.txt", "terns")], /not a Godwit model/],
  ];
  for (const [args, message] of cases) {
    const { code, stderr } = await space.attempt(...args);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
  assert.throws(() => Deno.statSync(space.dir));
});
