import assert from "node:assert/strict";
import { until, workspace } from "../support/godwit.ts";
import { fan, numbered, serveSite } from "../support/site.ts";
import { heldRoute, serve } from "./serving.ts";

Deno.test("limits and seeds change through the API", async (t) => {
  await using space = workspace();
  const server = await serve(space);

  await t.step("a new budget that is spent is refused, and the stored one gets a notice", async () => {
    await using site = await serveSite(fan(numbered("/p", 5)));
    await server.crawl({ id: "spent", seeds: site.home, maxPages: 3 });
    assert.deepEqual(await server.refusal("POST", "/spent/resume", { maxPages: 2 }), [400, "maxPages"]);
    assert.deepEqual(await server.refusal("PATCH", "/spent", { maxPages: 2 }), [400, "maxPages"]);
    assert.deepEqual(await server.refusal("PATCH", "/spent", { proxy: "" }).then(([status]) => status), 400);
    const { notices } = await server.post("/spent/resume", { maxPages: 3 });
    assert.match(notices.at(-1).message, /budget of 3 allows no new page/);
    await server.ended("spent");
    const { state, options } = await server.call("PATCH", "/spent", { maxPages: 9 });
    assert.deepEqual([state, options.maxPages, options.delay, site.asked().length], ["paused", 9, 0, 3]);
  });

  await t.step("a recrawl stays running or paused under new limits", async () => {
    await using site = await serveSite(fan([]));
    await server.crawl({ id: "round", seeds: site.home });
    site.routes["/"] = heldRoute().route;
    await server.post("/round/recrawl", { all: true });
    assert.equal((await server.call("PATCH", "/round", { retries: 1 })).activity, "recrawling");
    await server.post("/round/pause");
    assert.equal((await server.call("PATCH", "/round", { retries: 0 })).state, "paused");
    site.routes["/"] = [];
    await server.post("/round/resume");
    assert.equal((await server.ended("round")).status.revisits, 1);
  });

  await t.step("a site leaves a running crawl with its last seed, and comes back with a new one", async () => {
    const held = heldRoute();
    await using wanted = await serveSite(fan([]));
    await using wrong = await serveSite({ ...fan(["/held"]), "/held": held.route });
    await server.create({ id: "two", seeds: [wanted.home, wrong.home] });
    await until(async () => (await server.get("/two")).status.pages === 2);
    assert.deepEqual(await server.refusal("DELETE", `/two/seeds?url=${wrong.origin}/held`), [404]);
    await server.call("DELETE", `/two/seeds?url=${wrong.home}`);
    const { state, status } = await server.ended("two");
    assert.deepEqual([state, status.pages, status.skipped], ["done", 2, { "out-of-scope": 1 }]);
    held.open();
    await server.post("/two/seeds", { seeds: [wrong.home] });
    await server.post("/two/resume");
    assert.equal((await server.ended("two")).status.pages, 3);
  });
});
