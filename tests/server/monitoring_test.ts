import assert from "node:assert/strict";
import { workspace } from "../support/godwit.ts";
import { page, serveSite } from "../support/site.ts";
import { serve } from "./serving.ts";

const offer = (words) => page("Anchor", { text: `</p><p>${words}` });

async function poll(url, headers) {
  const response = await fetch(url, { headers });
  return { status: response.status, headers: response.headers, text: await response.text() };
}

Deno.test("a crawl is monitored through the API", async (t) => {
  await using site = await serveSite({ "/": offer("It costs $19.99 and is in stock.") });
  await using space = workspace({ GODWIT_TOKEN: "" });
  let server = await serve(space);
  for (const id of ["shop", "other"]) await server.crawl({ id, seeds: [site.home] });
  const { url, path } = await server.post("/shop/feed");
  const empty = await poll(url);

  await t.step("a wrong schedule is refused by name", async () => {
    const cases = [[{}, "every"], [{ every: 59 }, "every"], [{ every: "366d" }, "every"], [{ every: 60, x: 1 }, "x"]];
    for (const [body, field] of cases) {
      assert.deepEqual(await server.refusal("PUT", "/shop/schedule", body), [400, field]);
    }
    assert.deepEqual(await server.refusal("GET", "/shop/schedule"), [404]);
    assert.deepEqual(await server.refusal("PUT", "/none/schedule", { every: 60 }), [404]);
  });

  await t.step("a scheduled round's change reaches the feed, which answers 304 until then", async () => {
    assert.equal(empty.headers.get("content-type"), "application/atom+xml; charset=utf-8");
    const known = { "if-none-match": empty.headers.get("etag") };
    assert.equal((await poll(url, known)).status, 304);
    site.routes["/"] = offer("It is sold out, and the maker has withdrawn it for good.");
    const { activity } = await server.call("PUT", "/shop/schedule", { every: "6h", all: true, keepFailing: "1d" });
    assert.equal(activity, "recrawling");
    await server.ended("shop");
    assert.match((await poll(url, known)).text, /<entry>.*sold out/s);
    assert.match(await server.get("/shop/export?what=changes&format=atom"), /<entry>.*sold out/s);
    assert.equal((await poll(`${url}&limit=1001`)).status, 400);
  });

  await t.step("the key reads that feed and nothing else", async () => {
    const key = new URL(url).searchParams.get("key");
    const closed = [
      "shop",
      "shop?key=",
      `shop?key=${server.token}`,
      "other?key=",
      `other?key=${key}`,
      `none?key=${key}`,
    ];
    for (const rest of closed) assert.equal((await poll(`${server.origin}/feeds/${rest}`)).status, 401, rest);
    assert.equal((await poll(`${server.origin}/api/crawls/shop`, { authorization: `Bearer ${key}` })).status, 401);
    assert(!(JSON.stringify(await server.get("")) + server.job.stderr).includes(key));
  });

  await t.step("both outlive a restart with a new token, until they are cleared", async () => {
    const before = await poll(url);
    server.job.kill("SIGINT");
    await server.job.done;
    server = await serve(space);
    const { lastAt, nextAt, ...rest } = await server.get("/shop/schedule");
    assert.deepEqual(rest, { every: 21_600, all: true, keepFailing: 86_400, waitsFor: null, error: null });
    assert.equal(Date.parse(nextAt) - Date.parse(lastAt), 21_600_000);
    assert.equal((await server.post("/shop/feed")).path, path);
    assert.equal((await poll(`${server.origin}/${path}`)).text, before.text);

    for (const part of ["schedule", "feed"]) await server.call("DELETE", `/shop/${part}`);
    assert.equal((await server.get("/shop")).schedule, null);
    assert.notEqual((await server.post("/shop/feed")).path, path);
    assert.equal((await poll(`${server.origin}/${path}`)).status, 401);
  });
});
