import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { getPage } from "../../service/get.ts";
import { workspace } from "../support/godwit.ts";
import { page, plain, redirect, serveSite } from "../support/site.ts";

const quiet = { notify() {} };

Deno.test("get prints Markdown that cannot steer a terminal, with two requests and no folder", async () => {
  const text = "<h2>Care</h2><p>Oil \u202eit\x1b[2J</p><pre>make:\n\tcc \x9b1m</pre>";
  await using site = await serveSite({ "/": page("Engine", { text }) });
  await using space = workspace();
  const { stdout } = await space.run("get", site.home, "--field", "part=h2");
  assert.match(stdout, /^---\nfields: \{"part":"Care"\}\n---\n[^]*^## Care$[^]*^\tcc /m);
  assert.doesNotMatch(stdout, /[^\P{Cc}\n\t]|\u202e/u);
  assert.deepEqual([site.hits.map(({ path }) => path), readdirSync(space.path)], [["/robots.txt", "/"], []]);
});

Deno.test("a page's record has its items, and what its site reserves", async () => {
  await using site = await serveSite({
    "/robots.txt": plain("User-agent: *\nContent-Signal: search=no"),
    "/.well-known/tdmrep.json": plain('[{"location": "/wares", "tdm-reservation": 1}]'),
    "/": redirect("/wares"),
    "/wares": ({ count }) => count === 1 ? { status: 500 } : page("Wares", { text: "<i>Rope</i> <b><i>Oar</i></b>" }),
  });
  const options = { item: "main p", field: ["name=i"], ignore: ["b"] };
  const { url, items, reserved, markdown } = await getPage(site.host, options, quiet);
  assert.deepEqual([url, items[0], reserved], [`${site.origin}/wares`, { name: "Rope" }, [
    "search",
    "ai-input",
    "ai-train",
  ]]);
  assert(markdown.includes("*Rope*") && !markdown.includes("Oar"));
});

Deno.test("get says why a URL gives no page, and which flag would help", async () => {
  await using site = await serveSite({
    "/robots.txt": plain("User-agent: *\nDisallow: /closed"),
    "/notes": plain("Terns fly far."),
    "/busy": { status: 429, headers: { "retry-after": "3600" } },
    "/app": '<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>',
  });
  const cases = { "/closed": /robots\.txt/, "/notes": /--documents/, "/busy": /429.*3600 s/, "/none": /404/ };
  for (const [path, message] of Object.entries(cases)) {
    await assert.rejects(getPage(site.origin + path, {}, quiet), { name: "JobError", message });
  }
  await assert.rejects(getPage("two words", {}, quiet), { name: "InputError" });
  const notices = [];
  await getPage(`${site.origin}/app`, {}, { notify: (notice) => notices.push(notice) });
  assert.match(notices.join(), /--render auto/);
  assert.equal(site.count("/closed"), 0);
});

Deno.test("only a trusted URL's own host may be private, unless the options allow more", async () => {
  await using inner = await serveSite({ "/": [] });
  await using outer = await serveSite({ "/": redirect(inner.home) });
  await assert.rejects(getPage(inner.home, {}, { ...quiet, trustsUrl: false }), { code: "forbidden" });
  await assert.rejects(getPage(outer.home, {}, quiet), { code: "forbidden" });
  assert.deepEqual(inner.hits, []);
  const options = { allowPrivate: true, header: ["X-Key: 1"] };
  assert.equal((await getPage(outer.home, options, { ...quiet, trustsUrl: false })).url, inner.home);
  assert(outer.hits.at(-1).headers["x-key"] && inner.hits.every(({ headers }) => !headers["x-key"]));
});

Deno.test("a fetch ends when it is aborted", async () => {
  const controller = new AbortController();
  await using site = await serveSite({ "/": () => controller.abort() });
  await assert.rejects(getPage(site.home, {}, { ...quiet, signal: controller.signal }), { name: "AbortError" });
});
