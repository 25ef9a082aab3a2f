import assert from "node:assert/strict";
import { createApp } from "../../server/app.ts";
import { newCrawlSchema } from "../../service/schemas/requests.ts";

// No request here reaches a crawl.
const app = createApp(undefined, "token", assert.fail);
const document = await (await app.request("/openapi.json")).json();
const options = document.paths["/api/crawls"].post.requestBody.content["application/json"].schema.properties;

const objectsIn = (value) =>
  value && typeof value === "object" ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
const patternsIn = (value) => objectsIn(value).map(({ pattern }) => pattern).filter(Boolean);
const takes = (name, value) => newCrawlSchema.shape[name].safeParse(value).success;

Deno.test("each operation has an id of its own", () => {
  const ids = Object.values(document.paths).flatMap(Object.values).map(({ operationId }) => operationId);
  assert(ids.length > 20 && ids.every((id) => /^[a-z]\w+$/.test(id ?? "")));
  assert.equal(new Set(ids).size, ids.length);
});

Deno.test("every pattern is a whole regular expression, without flags", () => {
  const patterns = patternsIn(document);
  assert(patterns.length > 5);
  for (const pattern of patterns) assert.match(new RegExp(pattern, "u").source, /^\^.*\$$/);
});

Deno.test("a pattern matches every text that the server takes, and for an id or a user agent no other", () => {
  const parts = ["", "0", "70", ".", "_", " ", "-", "s", "MS", "kB", "é", "\n", "a".repeat(63)];
  const names = Object.keys(options).filter((name) => patternsIn(options[name]).length);
  assert(["id", "userAgent", "delay", "maxBytes"].every((name) => names.includes(name)));
  const texts = parts.flatMap((a) => parts.flatMap((b) => parts.map((c) => a + b + c)));
  for (const name of names) {
    const patterns = patternsIn(options[name]).map((pattern) => new RegExp(pattern, "u"));
    for (const text of texts) {
      const matches = patterns.some((pattern) => pattern.test(text));
      const isExact = name === "id" || name === "userAgent";
      if (isExact || !matches) assert.equal(takes(name, text), matches, `${name}: ${JSON.stringify(text)}`);
    }
  }
});

Deno.test("a number's range is the one that the server takes", () => {
  const ranges = Object.entries(options).map(([name, schema]) => ({ name, ...schema.anyOf?.[0] ?? schema }))
    .filter(({ type }) => type === "number" || type === "integer");
  assert(ranges.length > 10);
  assert.deepEqual([options.maxPages.type, options.maxPages.default], ["integer", 1000]);
  for (const { name, type, minimum, maximum } of ranges) {
    assert(takes(name, minimum) && !takes(name, minimum - 1), name);
    assert(maximum === undefined || takes(name, maximum) && !takes(name, maximum + 1), name);
    assert.equal(takes(name, minimum + 0.5), type === "number", name);
  }
});

Deno.test("a query's switch is described as a boolean, with its default", () => {
  const { schema } = document.paths["/api/crawls/{id}/pages"].get.parameters.find(({ name }) => name === "kept");
  assert.deepEqual([schema.type, schema.default], ["boolean", true]);
});

Deno.test("a wrong method gets 405 and the right ones, and a wrong path 404", async () => {
  async function answer(method, path) {
    const { status, headers } = await app.request(path, { method, headers: { authorization: "Bearer token" } });
    return [status, headers.get("allow")];
  }
  assert.deepEqual(await answer("PUT", "/api/crawls"), [405, "GET, POST"]);
  assert.deepEqual(await answer("GET", "/api/crawls/any/pause"), [405, "POST"]);
  assert.deepEqual(await answer("GET", "/api/crawls/any/nothing"), [404, null]);
});
