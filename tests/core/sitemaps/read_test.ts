import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { LIMITS } from "../../../core/limits.ts";
import { readUrlList } from "../../../core/sitemaps/read.ts";

const A = "http://a.test/a";
const B = "http://a.test/b?x=1&y=2";
const read = (body) => readUrlList(Buffer.from(body), "http://a.test/list");
const urlset = (...locs) => `<urlset>${locs.map((loc) => `<url><loc>${loc}</loc></url>`).join("")}</urlset>`;

const LISTS_OF_A_AND_B = {
  "a sitemap with entities, CDATA and repeats": `\n<?xml version="1.0"?>${
    urlset(`<![CDATA[ ${A} ]]>`, A, B.replace("&", "&amp;"))
  }`,
  "a sitemap with a bare ampersand, a relative URL and junk": urlset("/a#top", "mailto:a@a.test", "", B),
  "a sitemap with a prefix and images":
    `<s:urlset><s:url><i:image><i:loc>/i</i:loc></i:image><s:loc>${A}</s:loc></s:url>
    <s:url><x:link href="/de"/><s:loc>${B}</s:loc></s:url></s:urlset>`,
  "a sitemap without loc elements": `<urlset><url>\n${A}\n</url><url>${B}</url></urlset>`,
  "a sitemap that breaks off": urlset(A, B, "http://a.test/whole").replace(/ole<.*/, ""),
  "a sitemap whose entries are not closed": `<urlset><url><loc>${A}</loc><url><loc>${B}</loc></urlset>`,
  "a gzipped sitemap": gzipSync(urlset(A, B)),
  "a UTF-16 sitemap": Buffer.from(`\uFEFF${urlset(A, B)}`, "utf16le"),
  "a text sitemap": `\uFEFF${A}\r\n\r\n# more\r\n  ${B}  `,
  "an RSS 2.0 feed": `<rss><channel><link>/home</link><item><guid>http://a.test/1</guid><link>${A}</link></item>
    <item><guid>${B}</guid></item><item><guid isPermaLink="false">http://a.test/2</guid></item></channel></rss>`,
  "an RSS 1.0 feed": `<rdf:RDF><item><link>${A}</link></item><item><link>${B}</link></item></rdf:RDF>`,
  "an Atom feed":
    `<feed xml:base="/x/y/"><link href="/home"/><entry><link rel="edit" href="/e"/><link href="../../a"/></entry>
    <entry><source><link href="/s"/></source><link rel="alternate" type="text/html" href="${B}"/></entry></feed>`,
};

for (const [what, body] of Object.entries(LISTS_OF_A_AND_B)) {
  Deno.test(`${what} gives its pages`, async () => {
    assert.deepEqual(await read(body), { pages: [{ url: A, title: "" }, { url: B, title: "" }], sitemaps: [] });
  });
}

Deno.test("an index gives sitemaps", async () => {
  const index = `<sitemapindex><sitemap><loc>${A}</loc></sitemap></sitemapindex>`;
  assert.deepEqual(await read(index), { pages: [], sitemaps: [A] });
});

Deno.test("a feed's titles are read in its declared encoding", async () => {
  const feed = `\n<?xml version="1.0" encoding="ISO-8859-2"?><rss><item><media:title>No</media:title>
    <title> Caf\xe9 \xb1 <b>&amp;</b>\n tea</title><link>${A}</link></item></rss>`;
  assert.deepEqual((await read(Buffer.from(feed, "latin1"))).pages, [{ url: A, title: "Café ą & tea" }]);
});

Deno.test("declared entities are not expanded", async () => {
  const { pages } = await read(
    `<!DOCTYPE urlset [<!ENTITY a "boom"><!ENTITY b "&a;&a;">]>${urlset("http://a.test/&b;")}`,
  );
  assert.deepEqual(pages.map(({ url }) => url), ["http://a.test/&b;"]);
});

Deno.test("what is no list is refused", async () => {
  const bodies = [
    "",
    "Not found",
    `<!DOCTYPE html><html>\n${A}`,
    "<svg/>",
    "<!-- -->",
    gzipSync(urlset(A)).subarray(0, 20),
  ];
  for (const body of [...bodies, `<urlset>${"<a>".repeat(100_000)}`, `<urlset${" a".repeat(1000)}>`]) {
    await assert.rejects(() => read(body), { reason: "bad-sitemap" });
  }
});

Deno.test("a list is read up to the limits, and refused past them", async () => {
  const full = Array.from({ length: LIMITS.sitemapUrls }, (_, n) => `${A}${n}\n`).join("");
  assert.equal((await read(full)).pages.length, LIMITS.sitemapUrls);
  await assert.rejects(() => read(full + B), { reason: "too-large" });
  const bomb = Buffer.concat(Array(51).fill(gzipSync(Buffer.alloc(1024 * 1024))));
  await assert.rejects(() => read(bomb), { reason: "too-large" });
});
