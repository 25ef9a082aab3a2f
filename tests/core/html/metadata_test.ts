import assert from "node:assert/strict";
import { parsePage } from "../../../core/html/parse.ts";

const read = (html) => parsePage(html, "http://site.test/");

Deno.test("a page's title, description, language, canonical URL and feeds are read", () => {
  const { title, description, lang, canonical, feeds } = read(`<html lang=en-GB>
    <svg><title>Icon</title></svg><title> Tides\n &amp; <b>times</title><title>Second</title>
    <meta property=og:description content=Social><meta NAME=Description content="High water">
    <link rel="Canonical" href=/tides><link rel=alternate type=application/atom+xml href=feed>
    <link rel=alternate hreflang=fr href=/fr>`);
  assert.deepEqual({ title, description, lang, canonical, feeds }, {
    title: "Tides & <b>times",
    description: "High water",
    lang: "en-GB",
    canonical: "http://site.test/tides",
    feeds: ["http://site.test/feed"],
  });
});

Deno.test("a page without a title takes its first heading", () => {
  assert.equal(read("<title> </title><h1>Tides</h1><h1>Times</h1>").title, "Tides");
});

Deno.test("robots directives add up, for all robots and for Godwit alone", () => {
  for (
    const [html, noindex, nofollow] of [
      ["<meta name=ROBOTS content='NoIndex,follow'>", true, false],
      ["<meta name=robots content=none>", true, true],
      ["<meta name=godwit content=nofollow><meta name=robots content=all>", false, true],
      ["<meta name=otherbot content=none>", false, false],
      ["<meta name=robots content='max-image-preview: none'>", false, false],
    ]
  ) {
    const page = read(html);
    assert.deepEqual([page.noindex, page.nofollow], [noindex, nofollow], html);
  }
});

Deno.test("a refresh is read in each of its spellings, and only if it leads elsewhere", () => {
  const refreshOf = (content) => read(`<meta http-equiv=Refresh content="${content}">`).refresh;
  for (const content of ["3;url=/next", " 3.5 , URL = '/next'ignored", "3 /next", "3; url=&quot;/next"]) {
    assert.deepEqual(refreshOf(content), { url: "http://site.test/next", seconds: 3 }, content);
  }
  for (const content of ["30", "30;", "0;url=/", "soon;url=/next", "0;url=javascript:go()"]) {
    assert.equal(refreshOf(content), undefined, content);
  }
});
