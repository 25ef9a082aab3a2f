import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { checkNoPrivateAddress } from "../../service/manager/policy.ts";
import { workspace } from "../support/godwit.ts";
import { fan, serveSite } from "../support/site.ts";
import { serve, TOKEN } from "./serving.ts";

Deno.test("every described route but /healthz needs the token, and a chosen token is never printed", async () => {
  await using space = workspace({ GODWIT_TOKEN: TOKEN });
  const server = await serve(space);
  const { paths } = (await server.attempt("GET", "/openapi.json")).body;
  assert(Object.keys(paths).length > 20);
  for (const [path, methods] of Object.entries(paths)) {
    for (const method of Object.keys(methods)) {
      for (const headers of [{}, { authorization: "Bearer wrong" }]) {
        const response = await fetch(server.origin + path.replace("{id}", "any"), { method, headers });
        await response.body.cancel();
        assert.equal(response.status, path === "/healthz" ? 200 : 401, `${method} ${path}`);
      }
    }
  }
  assert(!server.job.stderr.includes(TOKEN));
});

Deno.test("wrong input is refused by name, and leaves no folder behind", async () => {
  await using site = await serveSite({});
  await using space = workspace({ GODWIT_TOKEN: "" });
  const server = await serve(space);
  const seeds = [site.home];
  const cases = [
    [{}, "seeds"],
    [{ seeds: [site.home, "notes.txt"] }, "seeds.1"],
    [{ seeds: `${site.home} ${site.home}` }, "seeds.0"],
    [{ seeds, field: "price", track: "price" }, "field"],
    [{ seeds, topic: 5, strategy: "shark" }, "topic"],
    [{ seeds, maxPages: "many" }, "maxPages"],
    [{ seeds, maxpages: 5 }, "maxpages"],
    [{ seeds, id: "../up" }, "id"],
    [{ seeds, topic: ["a=x", "a=y"] }, "topic"],
    [{ seeds, strategy: "shark" }, "strategy"],
    [{ seeds, agent: site.origin }, "agent"],
    [[], "body"],
    ...["browser", "natsCreds", "natsCa", "natsCert", "natsKey", "workers"].map((
      name,
    ) => [{ seeds, [name]: "1" }, name]),
  ];
  for (const [body, field] of cases) assert.deepEqual(await server.refusal("POST", "", body), [400, field]);

  async function statusFor(body, headers) {
    return (await (await server.fetch("/api/crawls", { method: "POST", body, headers })).json()).status;
  }
  assert.equal(await statusFor("{"), 400);
  assert.equal(await statusFor("seeds=x", { "content-type": "text/plain" }), 415);
  assert.equal(await statusFor(" ".repeat(4e6 + 1)), 413);
  assert.deepEqual([readdirSync(space.dir), site.hits], [[".server"], []]);
});

Deno.test("without --allow-private, no option and no stored crawl reaches a private address", async () => {
  await using site = await serveSite(fan(["/a"]));
  await using space = workspace({ GODWIT_TOKEN: TOKEN });
  await space.crawl(site.home, "--max-pages", "1", "--dir", "crawl/stored");
  const server = await serve(space, []);
  const hitsBefore = site.hits.length;
  const { port } = new URL(site.origin);
  // With SearXNG a crawl needs no seed, so every address in these cases is the test's own.
  const finding = { topic: "birds", searxng: site.origin };
  const cases = [
    [{ seeds: site.home }, "seeds.0"],
    [{ seeds: `localhost:${port}` }, "seeds.0"],
    [{ seeds: site.home, allowPrivate: true }, "allowPrivate"],
    [{ ...finding, examples: [{ url: site.home, topics: [] }] }, "examples.0.url"],
    [{ ...finding, proxy: site.origin }, "proxy"],
    [{ ...finding, agent: site.origin }, "agent"],
    [{ ...finding, nats: `nats://${site.host}` }, "nats"],
    [{ ...finding, nats: `nats://0x7F.1:${port}` }, "nats"],
    [{ ...finding, nats: `nats://localhost:${port},nats://${site.host}` }, "nats"],
    [{ ...finding, webhook: site.origin }, "webhook"],
    [finding, "searxng"],
  ];
  for (const [body, field] of cases) {
    const [status, ...fields] = await server.refusal("POST", "", body);
    assert(status === 403 && fields.includes(field), `${field}: ${status} ${fields}`);
  }
  for (const action of ["resume", "recrawl"]) assert.equal((await server.refusal("POST", `/stored/${action}`))[0], 403);
  // Only a stored crawl can have a broker.
  await assert.rejects(checkNoPrivateAddress({ cluster: `nats://${site.host}/birds` }), { field: "cluster" });
  assert.equal((await server.get("/stored/pages")).items.length, 1);
  assert.equal(site.hits.length, hitsBefore);
});

Deno.test("an id names nothing outside the server's folder", async () => {
  await using site = await serveSite(fan([]));
  await using space = workspace();
  await space.crawl(site.home, "--dir", "outside");
  const server = await serve(space);
  const outside = join(space.path, "outside");
  const files = readdirSync(outside);
  Deno.symlinkSync(outside, join(space.dir, "link"));
  for (const id of ["../outside", "..\\outside", outside, "link", ".server", "a\0b", "x".repeat(5000)]) {
    for (const method of ["GET", "DELETE"]) {
      assert.deepEqual(await server.refusal(method, `/${encodeURIComponent(id)}`), [404]);
    }
  }
  assert.deepEqual([(await server.get("")).items, readdirSync(outside)], [[], files]);
});

Deno.test("secrets reach their site, but no answer, no log and no site that a later caller names", async () => {
  await using site = await serveSite(fan(["/a"]));
  await using other = await serveSite(fan([]));
  await using space = workspace();
  const server = await serve(space);
  const { id } = await server.crawl({
    seeds: `http://user:hush-login@${site.host}/`,
    header: "X-Key: hush-header",
    webhook: `${other.origin}/hush-hook`,
  });
  assert.equal(site.hits.at(-1).headers["x-key"], "hush-header");
  for (const part of ["", `/${id}`, `/${id}/pages`, `/${id}/export?format=warc`]) {
    assert.doesNotMatch(JSON.stringify(await server.get(part)), /hush|whsec_/);
  }
  assert.doesNotMatch(server.job.stderr, /hush|whsec_/);
  assert.deepEqual(await server.refusal("POST", `/${id}/seeds`, { seeds: [other.home] }), [403, "seeds.0"]);
  assert.deepEqual(await server.refusal("POST", `/${id}/resume`, { proxy: other.origin }), [400, "proxy"]);
  await server.call("DELETE", `/${id}`);
  assert.deepEqual([readdirSync(space.dir), other.hits], [[".server"], []]);
});
