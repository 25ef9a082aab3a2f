import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseResponse } from "../../../core/parse/parse.ts";
import { parseRobots, usageRulesIn } from "../../../core/politeness/robots.ts";
import { headerSignals } from "../../../core/rights/signals.ts";
import { SiteRights } from "../../../core/rights/site_rights.ts";
import { readTdmRules } from "../../../core/rights/tdmrep.ts";
import { usesIn } from "../../../core/rights/uses.ts";
import { pageOfMarkdownCopy, readLlmsTxt } from "../../../core/sitemaps/llms_txt.ts";

const ORIGIN = "https://example.org";
const AI = "ai-input ai-train";
const bytes = (text) => new TextEncoder().encode(text);

/** The rules pass through their stored form, as in a crawl. */
async function reserved({ path = "/", robots = "", tdmrep = [], headers = {}, head = "" }) {
  const lines = Object.entries(headers);
  const { signals } = await parseResponse(ORIGIN + path, lines, bytes(`<!doctype html>${head}<p>Terns`));
  const site = new SiteRights(usageRulesIn(parseRobots(robots).compact), readTdmRules(bytes(JSON.stringify(tdmrep))));
  return usesIn(site.reservedFor(ORIGIN + path, { ...signals, ...headerSignals(lines) })).join(" ");
}

Deno.test("in robots.txt, our group holds, and the longest path that names a use decides it", async () => {
  const robots = `User-agent: other\nContent-Signal: search=no\n\nUser-agent: *
    Content-Signal: search=yes, ai-train=no # ai-input=no
    Content-Signal: /open/ ai-train=yes
    Content-Signal: /open/*.pdf$ ai-train=no
    Content-Signal: /tie ai-input=yes
    Content-Signal: /tie ai-input=no
    Content-Usage: /bök\tsearch=n`;
  const paths = ["/", "/open/a", "/open/a.pdf", "/tie", "/b%C3%B6k"];
  const found = await Promise.all(paths.map((path) => reserved({ path, robots })));
  assert.deepEqual(found, ["ai-train", "", "ai-train", AI, "search ai-train"]);
  assert.equal(await reserved({ robots: `${robots}\nUser-agent: Godwit\nContent-Usage: ai-use=n` }), "ai-input");
  assert.equal(await reserved({ robots: "Content-Signal: ai-train=no\nUser-agent: *\nAllow: /" }), "ai-train");
  assert(parseRobots("User-agent: *\nContent-Usage: train-ai=n\nUser-agent: other\nDisallow: /").allows(`${ORIGIN}/`));
});

Deno.test("headers and tags reserve uses, and none lifts another's reservation", async () => {
  for (
    const [given, expected] of [
      [{ headers: { "Content-Signal": "ai-train=no,search=yes, ai-input=NO" } }, AI],
      [{ headers: { "content-usage": 'train-ai=y, train-ai=n;why=x, search="n", ai-use=never' } }, "ai-train"],
      [{ headers: { "content-usage": "bots=n, search=y" } }, AI],
      [{ headers: { "content-usage": "train-ai=y" }, robots: "User-agent: *\nContent-Usage: train-ai=n" }, "ai-train"],
      [{ headers: { "x-robots-tag": "noimageai, NoAI" } }, AI],
      [{ headers: { "x-robots-tag": "otherbot: noai" }, head: "<meta name=robots content=noimageai>" }, ""],
      [{ head: '<meta name=robots content="index, noai"><meta name=tdm-reservation content=0>' }, AI],
    ]
  ) assert.equal(await reserved(given), expected, JSON.stringify(given));
});

Deno.test("in TDMRep the first rule holds, a header overrides it, and a tag overrides both", async () => {
  const rule = (location, value) => ({ location, "tdm-reservation": value });
  const tdmrep = [null, rule("/", 2), rule("/free/*.html", 0), rule("/", 1), rule("/late", 0)];
  const header = (value) => ({ "tdm-reservation": value });
  for (
    const [given, expected] of [
      [{ path: "/free/a.html" }, ""],
      [{ path: "/late" }, AI],
      [{ headers: header("0") }, ""],
      [{ headers: header("maybe") }, AI],
      [{ headers: header("0"), head: "<meta name=tdm-reservation content=1>" }, AI],
      [{ headers: header("1"), head: "<meta name=tdm-reservation content=0>" }, ""],
    ]
  ) assert.equal(await reserved({ tdmrep, ...given }), expected, JSON.stringify(given));
});

Deno.test("any JSON and any line are read without an error", async () => {
  const property = fc.asyncProperty(fc.jsonValue(), fc.string({ unit: "binary" }), async (tdmrep, line) => {
    const robots = `User-agent: *\nContent-Usage: /x ${line}`;
    assert.equal(await reserved({ tdmrep, robots }), "");
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

Deno.test("an llms.txt gives its links with their headings and notes", async () => {
  const text = `\uFEFF# Birds\r\n\r\n> All on birds. ![logo](/logo)\n\n## Waders
- [Godwits](/godwit_(bird).md "Title"): long bills
- [Again](/godwit_(bird).md#top), [Mail](mailto:a@example.org)
- ${ORIGIN}/knots: short bills\n~~~\n[Sample](/sample)\n~~~`;
  assert.deepEqual(await readLlmsTxt(bytes(text), `${ORIGIN}/llms.txt`), [
    { url: `${ORIGIN}/godwit_(bird).md`, title: "Godwits", notes: "Waders long bills" },
    { url: `${ORIGIN}/knots`, title: "", notes: "Waders short bills" },
  ]);
  await assert.rejects(readLlmsTxt(bytes("\n<!DOCTYPE html><p>[a](/b)"), `${ORIGIN}/llms.txt`), /web page/);
});

Deno.test("a Markdown copy stands for its page only on the list's origin", () => {
  const pageOf = (path, origin = ORIGIN) => pageOfMarkdownCopy(ORIGIN + path, origin)?.slice(ORIGIN.length);
  const copies = ["/a.html.md", "/a.md?v=2", "/docs/index.html.md", "/reindex.md", "/a?file=b.md", "/a.html"];
  assert.deepEqual(copies.map((path) => pageOf(path)), [
    "/a.html",
    "/a?v=2",
    "/docs/",
    "/reindex",
    undefined,
    undefined,
  ]);
  assert.equal(pageOf("/README.md", "https://example.net"), undefined);
});
