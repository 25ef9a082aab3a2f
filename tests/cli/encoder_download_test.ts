import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { cacheDir } from "../../ml/encoder/cache.ts";
import { optionalModel, REPOSITORY, routeOf, serveHub } from "../support/encoder.ts";
import { FAST, GODWIT, ROOT, until, workspace } from "../support/godwit.ts";
import { serveSite } from "../support/site.ts";

const english = await optionalModel();
const WEIGHTS = "onnx/model_quantized.onnx";
const DOWNLOADED = "models/godwit/models--someone--model";
const SMALL = { "config.json": '{"model_type": "bert"}', "tokenizer.json": "{}", [WEIGHTS]: "weights" };
const denoInfo = new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout;
/** Moves Godwit's cache into the workspace, and leaves Deno's where it is. */
const OWN_CACHE = { XDG_CACHE_HOME: "cache", DENO_DIR: JSON.parse(new TextDecoder().decode(denoInfo)).denoDir };

function crawlArgs(site, ...more) {
  return ["crawl", site.home, "--topic", "birds", "--encoder", REPOSITORY, ...FAST, ...more];
}

/** A route that promises `bytes`, sends the first half, and then hangs or `ends`. */
const half = (bytes, ends) => ({ response }) => {
  response.writeHead(200, { "content-length": bytes.length });
  response.write(bytes.slice(0, bytes.length / 2), () => ends && response.destroy());
};

Deno.test("a failed download says what to do, and leaves no crawl and no model", async () => {
  await using site = await serveSite({ "/": [] });
  const cases = [
    [{ [`/api/models/${REPOSITORY}`]: { status: 401 } }, 2, /no folder, and no model at .*Check the name.*HF_TOKEN/],
    [{ [routeOf(WEIGHTS)]: { status: 503 } }, 1, /Cannot download .*HTTP 503.*try again/],
    [{ [routeOf(WEIGHTS)]: half("weights!", true) }, 1, /Cannot download .*try again/],
    [{ [routeOf(WEIGHTS)]: half("weights!") }, 1, /nothing came for 5 s.*try again/],
  ];
  for (const [routes, status, message] of cases) {
    await using hub = await serveHub(SMALL);
    await using space = workspace({ ...hub.env, HF_HUB_DOWNLOAD_TIMEOUT: "5" });
    Object.assign(hub.routes, routes);
    const { code, stderr } = await space.attempt(...crawlArgs(site));
    assert.match(stderr, message);
    assert.equal(code, status);
    assert(!existsSync(space.dir) && !existsSync(join(space.path, DOWNLOADED)));
  }
  assert.deepEqual(site.hits, []);
});

Deno.test("with HF_HUB_OFFLINE, the hub is not asked", async () => {
  await using hub = await serveHub(SMALL);
  await using space = workspace({ ...hub.env, HF_HUB_OFFLINE: "1" });
  assert.match((await space.attempt(...crawlArgs(hub))).stderr, /not downloaded yet, and HF_HUB_OFFLINE is set/);
  assert.deepEqual(hub.hits, []);
});

Deno.test("an unsupported model is refused before its weights are downloaded", async () => {
  await using hub = await serveHub({ "config.json": "{}", "tokenizer.json": "{}", "model.safetensors": "weights" });
  await using space = workspace(hub.env);
  assert.match((await space.attempt(...crawlArgs(hub))).stderr, /not a plain BERT/);
  assert.equal(hub.count(routeOf("model.safetensors")), 0);
});

Deno.test("a stopped download resumes, once for two processes", { ignore: !english }, async () => {
  const names = ["config.json", "tokenizer.json", "tokenizer_config.json", WEIGHTS];
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(english, name))]));
  await using hub = await serveHub(files);
  await using site = await serveSite({ "/": [] });
  await using space = workspace(hub.env);
  const whole = hub.routes[routeOf(WEIGHTS)];

  hub.routes[routeOf(WEIGHTS)] = half(files[WEIGHTS]);
  const stopped = space.start(...crawlArgs(site));
  await until(() => /model_quantized.onnx: 11 of 23 MB/.test(stopped.stderr));
  stopped.kill("SIGINT");
  assert.equal((await stopped.done).code, 130, stopped.stderr);
  assert.match(stopped.stderr, /The same command resumes/);
  const { size } = statSync(join(space.path, `${DOWNLOADED}.partial`, `${WEIGHTS}.part`));

  const jobs = ["one", "two"].map((dir) => space.start(...crawlArgs(site, "--dir", dir)));
  hub.routes[routeOf(WEIGHTS)] = async (hit) => {
    await until(() => jobs.some(({ stderr }) => stderr.includes("Waiting for another download")));
    return whole(hit);
  };
  for (const { code, stderr } of await Promise.all(jobs.map((job) => job.done))) assert.equal(code, 0, stderr);
  assert(readFileSync(join(space.path, DOWNLOADED, WEIGHTS)).equals(files[WEIGHTS]));
  const ranges = hub.hits.filter(({ path }) => path === routeOf(WEIGHTS)).map(({ headers }) => headers.range);
  assert.deepEqual(ranges, [undefined, `bytes=${size - 1}-`]);
  assert.equal(hub.count(routeOf("tokenizer.json")), 1);
  assert(hub.hits.every(({ headers }) => headers.authorization === "Bearer hf_for_tests"));

  hub.hits.length = 0;
  await space.run(...crawlArgs(site));
  assert.deepEqual(hub.hits, []);
});

Deno.test("a failed install of the runtime says what to do, and leaves no runtime", async () => {
  await using registry = await serveSite({});
  await using space = workspace();
  const env = { XDG_CACHE_HOME: space.path, DENO_DIR: join(space.path, "deno"), NPM_CONFIG_REGISTRY: registry.home };
  const script = `import { installRuntime } from "${pathToFileURL(join(ROOT, "ml/encoder/runtime.ts"))}";
    await installRuntime({});`;
  const { stderr } = await space.spawn([GODWIT[0], "eval", script], { ...env, DENO_NO_UPDATE_CHECK: "1" }).done;
  assert.match(stderr, /Cannot install the encoder's runtime .*try again/);
  assert(registry.hits.length > 0);
  for (const { name } of Deno.readDirSync(join(space.path, "godwit"))) assert.match(name, /\.(lock|partial)$/);
});

Deno.test("a crawl without an encoder fetches none", async () => {
  await using hub = await serveHub(SMALL);
  await using site = await serveSite({ "/": [] });
  await using space = workspace({ ...hub.env, ...OWN_CACHE });
  await space.crawl(site.home, "--topic", "birds");
  assert.deepEqual(hub.hits, []);
  assert(!existsSync(join(space.path, "cache/godwit")));
});

Deno.test("the runtime keeps no telemetry", { ignore: !english }, async () => {
  await using space = workspace();
  const cache = join(space.path, "cache");
  Deno.mkdirSync(cache);
  Deno.symlinkSync(cacheDir(), join(cache, "godwit"));
  const args = ["inspect", space.write("page.html", "<p>Terns"), "--topic", "birds", "--encoder", english];
  const env = { ...OWN_CACHE, XDG_CACHE_HOME: cache, HOME: cache };
  const { code, stderr } = await space.spawn([...GODWIT, ...args], env).done;
  assert.equal(code, 0, stderr);
  assert.deepEqual(readdirSync(cache), ["godwit"]);
});

Deno.test("the runtime is no dependency of Godwit's own", () => {
  assert.doesNotMatch(readFileSync(join(ROOT, "deno.lock"), "utf8"), /onnx|huggingface/);
});
