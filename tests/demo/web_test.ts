import assert from "node:assert/strict";
import { parsePage } from "../../core/html/parse.ts";
import { demoPages, serveDemoWeb } from "../../demo/web.ts";

const pages = demoPages();
const parsed = new Map(pages.map(({ url, html }) => [url, parsePage(html, url)]));

Deno.test("the demo web is always the same, and about a quarter of it is on the topic", () => {
  assert.deepEqual(demoPages(), pages);
  assert.equal(parsed.size, pages.length);
  const share = pages.filter(({ subject }) => subject === "bird migration").length / pages.length;
  assert(share > 0.2 && share < 0.3);
});

Deno.test("links lead from the home pages to every page", () => {
  const reached = new Set(pages.filter(({ path }) => path === "/").map(({ url }) => url));
  for (const url of reached) for (const link of parsed.get(url)?.links ?? []) reached.add(link.url);
  assert.deepEqual(pages.filter(({ url }) => !reached.has(url)), []);
});

Deno.test("no two pages on a subject share half their phrases", () => {
  const phrases = pages.filter(({ subject }) => subject).map(({ url }) => {
    const words = parsed.get(url).text.split(/\s+/);
    return new Set(words.slice(3).map((_, at) => words.slice(at, at + 4).join(" ")));
  });
  phrases.forEach((one, index) => {
    for (const other of phrases.slice(0, index)) assert(one.intersection(other).size < one.size / 2);
  });
});

Deno.test("two demo webs can be served at once, each with robots.txt, a sitemap, a redirect and a dead link", async () => {
  const webs = [await serveDemoWeb(), await serveDemoWeb()];
  try {
    assert.equal(new Set(webs.flatMap(({ seeds }) => seeds)).size, 2 * webs[0].seeds.length);
    const [home] = webs[1].seeds;
    const get = async (path) => {
      const response = await fetch(home + path, { redirect: "manual" });
      return `${response.status} ${await response.text()}`;
    };
    assert.match(await get(""), /^200 <!doctype html>/);
    assert.match(await get("robots.txt"), /Disallow: \/private\//);
    assert((await get("sitemap.xml")).includes(`<loc>${home}</loc>`));
    assert.match(await get("welcome"), /^301/);
    assert.match(await get("calendar"), /^404/);
  } finally {
    await Promise.all(webs.map((web) => web.close()));
  }
});
