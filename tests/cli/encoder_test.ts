import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { SearchIndex } from "../../core/store/search_index.ts";
import { crawl } from "../../mod.ts";
import { runQuery } from "../../service/queries.ts";
import { serve } from "../server/serving.ts";
import { optionalModel } from "../support/encoder.ts";
import { FAST, jsonLines, pathsOf, workspace } from "../support/godwit.ts";
import { serveSite } from "../support/site.ts";
import { serveTwoSubjects, TOPIC } from "./two_subjects.ts";

const english = await optionalModel();
const ignore = !english;

Deno.test("a folder takes an encoder, and keeps it", { ignore }, async (t) => {
  await using site = await serveTwoSubjects(6);
  await using space = workspace();
  const move = (from, to) => Deno.renameSync(join(space.path, from), join(space.path, to));
  cpSync(english, join(space.path, "config/model"), { recursive: true });
  await space.crawl(site.home, "--topic", TOPIC, "--max-pages", 3);

  await t.step("one that cannot run is not remembered", async () => {
    cpSync(english, join(space.path, "damaged"), { recursive: true });
    space.write("damaged/onnx/model_quantized.onnx", "damaged");
    const { code, stderr } = await space.attempt("crawl", "--encoder", "damaged");
    assert.match(stderr, /Cannot use .*damaged as an encoder/);
    assert.equal(code, 2);
  });

  await t.step("a config file names a folder beside it", async () => {
    await space.crawl("--config", space.write("config/crawl.yaml", "encoder: model\nmaxPages: 100"));
    assert(pathsOf(await space.exported()).includes("/bird6"));
  });

  await t.step("another encoder is refused", async () => {
    assert.match(
      (await space.attempt("crawl", "--encoder", "english")).stderr,
      /holds a crawl with the encoder .*model/,
    );
  });

  await t.step("a moved encoder is missed, and can be named again", async () => {
    move("config/model", "moved");
    assert.match((await space.attempt("crawl")).stderr, /folder .*model does not exist/);
    await space.crawl("--encoder", "moved");
  });
});

Deno.test("a model file brings its encoder", { ignore }, async () => {
  await using site = await serveTwoSubjects(6);
  await using space = workspace();
  const examples = space.write("examples.csv", site.labels);
  await space.run("train", "--examples", examples, "--topic", TOPIC, "--encoder", "english", "--out", "m", ...FAST);
  await space.crawl(site.home, "--model", "m", "--dir", "other");
  const { stderr } = await space.attempt("crawl", "--dir", "other", "--encoder", english);
  assert.match(stderr, /holds a crawl with the encoder english/);
  assert.match((await space.attempt("crawl", "--model", "m", "--encoder", english)).stderr, /trained with the encoder/);
  const { page } = JSON.parse((await space.run("inspect", `${site.origin}/bird1`, "--model", "m", "--json")).stdout);
  assert(page.scores[0].belongs);
});

Deno.test("the library runs one crawl with an encoder after another", { ignore }, async () => {
  await using site = await serveTwoSubjects(3);
  await using space = workspace();
  const options = { seeds: [site.home], topic: TOPIC, encoder: "english", delay: 0, workers: 1, proxy: "" };
  for (const name of ["first", "second"]) {
    const pages = await Array.fromAsync(await crawl({ ...options, dir: join(space.path, name) }));
    assert(pathsOf(pages).includes("/bird3"));
  }
});

Deno.test("the API takes only the named encoders", async (t) => {
  await using site = await serveTwoSubjects(3);
  await using space = workspace();
  const server = await serve(space);
  const options = { seeds: [site.home], topic: TOPIC };
  assert.deepEqual(await server.refusal("POST", "", { ...options, encoder: space.path }), [400, "encoder"]);

  await t.step({
    name: "crawls run with one, side by side",
    ignore,
    async fn() {
      const crawls = await Promise.all(["a", "b"].map((id) => server.crawl({ ...options, id, encoder: "english" })));
      for (const { state, options } of crawls) assert.deepEqual([state, options.encoder], ["done", "english"]);
    },
  });
});

Deno.test("a rejected page is encoded for search only once it is kept", { ignore }, async () => {
  await using site = await serveTwoSubjects(3);
  await using space = workspace();
  const encoded = () => {
    using index = SearchIndex.open(space.dir);
    return [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((id) => index.vectors.of(id)).length;
  };
  await space.crawl(site.home, "--topic", TOPIC, "--encoder", "english");
  assert.equal(encoded(), 3);
  space.write("marks.csv", `url,topic\n${site.origin}/oven1,birds\n`);
  await space.crawl("--examples", "marks.csv");
  const [{ url }] = jsonLines((await space.run("search", "pastry", "cookery", "--json")).stdout);
  assert.match(url, /oven/);
});

Deno.test("with an encoder, a search finds a page and its passage by meaning", { ignore }, async () => {
  await using site = await serveSite({
    "/": ["/cake", "/care"],
    "/cake": "<title>Baking</title><p>Sift the flour, add sugar and bake for an hour.</p>",
    "/care": `<title>Notes</title><main><h2 id="post">Post</h2><p>Letters are collected at noon.</p>
      <h2 id="ill">Illness</h2><p>A physician visits sick patients at the clinic.</p></main>`,
  });
  await using space = workspace();
  await space.crawl(site.home, "--encoder", "english");
  const [{ url }] = jsonLines((await space.run("search", "doctor", "hospital", "--passages", "--json")).stdout);
  assert.equal(url, `${site.origin}/care#ill`);
  assert.equal((await runQuery(space.dir, "search", "doctor hospital", { limit: 1, meaning: false })).total, 0);
});
