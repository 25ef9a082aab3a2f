import assert from "node:assert/strict";
import { until, workspace } from "../support/godwit.ts";
import { serveSite } from "../support/site.ts";
import { heldRoute, serve } from "./serving.ts";

/**
 * Calls `crawlAndAdd`, which crawls `home` to depth 1 and then adds `seeds`: a fetched page, and a URL that was out of
 * scope. The crawl cannot end before `held` is opened. Resolves to the depth of each stored page, by path.
 */
async function depthsAfter(crawlAndAdd) {
  const held = heldRoute();
  await using other = await serveSite({ "/other": [], "/deep": [] });
  await using site = await serveSite({
    "/": ["/section", "/held", `${other.origin}/other`, `${other.origin}/deep`],
    "/held": held.route,
    "/section": ["/article"],
    "/article": ["/beyond"],
    "/beyond": [],
  });
  await using space = workspace();
  await crawlAndAdd({ space, home: site.home, seeds: [`${site.origin}/section`, `${other.origin}/other`], held });
  const pages = await space.exported("--dir", "crawl/c");
  return Object.fromEntries(pages.map(({ url, depth }) => [new URL(url).pathname, depth]));
}

Deno.test("seeds added through the API give the same crawl as seeds from the command line", async (t) => {
  const fromCommandLine = await depthsAfter(async ({ space, home, seeds, held }) => {
    held.open();
    await space.crawl(home, "--max-depth", 1, "--dir", "crawl/c");
    await space.crawl(...seeds, "--dir", "crawl/c");
  });
  assert.deepEqual(fromCommandLine, { "/": 0, "/held": 1, "/section": 0, "/article": 1, "/other": 0, "/deep": 1 });

  await t.step("in a crawl that has ended", async () => {
    const depths = await depthsAfter(async ({ space, home, seeds, held }) => {
      held.open();
      const server = await serve(space);
      await server.crawl({ id: "c", seeds: home, maxDepth: 1 });
      await server.post("/c/seeds", { seeds });
      await server.post("/c/resume");
      await server.ended("c");
    });
    assert.deepEqual(depths, fromCommandLine);
  });

  await t.step("in a running crawl", async () => {
    const depths = await depthsAfter(async ({ space, home, seeds, held }) => {
      const server = await serve(space);
      await server.create({ id: "c", seeds: home, maxDepth: 1, timeout: 120 });
      await until(async () => (await server.get("/c")).status.pages === 2);
      assert.equal((await server.post("/c/seeds", { seeds })).activity, "crawling");
      held.open();
      await server.ended("c");
    });
    assert.deepEqual(depths, fromCommandLine);
  });
});
