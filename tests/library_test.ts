import assert from "node:assert/strict";
import { join } from "node:path";
import manifest from "../package.json" with { type: "json" };
import { VERSION } from "../core/util/version.ts";
import * as godwit from "../mod.ts";
import { ROOT, workspace } from "./support/godwit.ts";
import { fan, numbered, page, serveSite } from "./support/site.ts";

async function runExample(space, name, ...args) {
  const deno = [Deno.execPath(), "run", "-A", "--no-config"];
  const { code, stdout, stderr } = await space.spawn([...deno, join(ROOT, "examples", name), space.dir, ...args]).done;
  assert.equal(code, 0, stderr);
  return stdout.trim().split("\n");
}

Deno.test("the library exports what it promises, and the package has the same version", () => {
  assert.deepEqual(Object.keys(godwit).sort(), ["InputError", "JobError", "crawl", "open"]);
  assert.equal(manifest.version, VERSION);
});

Deno.test("the example that collects a topic prints its pages, and ends by itself", async () => {
  await using site = await serveSite({
    ...fan(["/a", "/ice"]),
    "/ice": page("Glaciers", { text: "Glaciers are ice. Glaciers move." }),
  });
  await using space = workspace();
  const [found, summary] = await runExample(space, "collect.ts", site.home, "glaciers");
  assert.match(found, /^[01]\.\d\d http:.*\/ice$/);
  assert.equal(summary, "Kept 1 of 3 pages (exhausted).");
});

Deno.test("the example with its own scorer and strategy decides what is fetched first, never, and kept", async () => {
  await using site = await serveSite({
    "/": ["/a", "/archive/old", '<a href="/fares">Our fares</a>'],
    "/a": page("Prices", { text: "All about prices, and what prices mean." }),
    "/fares": page("Ferry", { text: "One way is € 12." }),
  });
  await using space = workspace();
  assert.deepEqual(await runExample(space, "own_rules.ts", site.home), [`${site.origin}/fares`]);
  assert.deepEqual(site.asked(), ["/", "/fares", "/a"]);
});

Deno.test("leaving the loop stops the crawl, and the same folder resumes it", async () => {
  await using site = await serveSite(fan(numbered("/p", 30)));
  await using space = workspace();
  const options = { dir: space.dir, seeds: site.home, workers: 1, proxy: "" };
  const first = await godwit.crawl({ ...options, delay: 0.2 });
  for await (const _ of first) break;
  assert.equal((await first.done).reason, "stopped");
  const second = await godwit.crawl({ ...options, delay: 0 });
  assert.equal((await Array.fromAsync(second)).length, 31);
  assert.equal((await Array.fromAsync(second)).length, 31, "a finished crawl can be read again");
});

Deno.test("a wrong option is named, and a scorer's fault ends the loop with its error", async () => {
  await using site = await serveSite(fan([]));
  await using space = workspace();
  const options = { dir: space.dir, seeds: site.home, workers: 1, delay: 0, proxy: "" };
  await assert.rejects(godwit.crawl({ ...options, maxPages: 0 }), /InputError: maxPages: expected/);
  await assert.rejects(godwit.crawl({ ...options, scorer: "birds" }), { field: "scorer" });
  const run = await godwit.crawl({ ...options, topic: "anything", scorer: () => 7 });
  await assert.rejects(Array.fromAsync(run), /The scorer gave 7/);
});
