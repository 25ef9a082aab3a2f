import assert from "node:assert/strict";
import { parseGivenOptions } from "../../../core/config/options.ts";
import { makePlan } from "../../../core/config/plan.ts";
import { checkSelectors } from "../../../core/fields/check.ts";
import { narrowHtml } from "../../../core/fields/narrow.ts";
import { readRows } from "../../../core/fields/rows.ts";
import { selectorsOf } from "../../../core/fields/selectors.ts";
import { withinTimeLimit } from "../../../core/fields/time_limit.ts";
import { readSchema } from "../../../core/html/schema.ts";
import { LIMITS } from "../../../core/limits.ts";

const URL = "https://shop.example/a/page";
const rows = (html, field, more = {}) => readRows(html, URL, selectorsOf({ field, ...more }));
const value = (html, source, more) => rows(html, [`x=${source}`], more)[0].x;
const column = (html, item, source) => rows(html, [`x=${source}`], { item }).map(({ x }) => x);
const jsonLd = (code) => `<script type="application/ld+json">${code}</script>`;

Deno.test("a field is the text or an attribute of its first match", () => {
  for (
    const [html, source, expected] of [
      ["<div><p>a\n b</p><p>c<br>d<b>e</b>&nbsp;f</p><script>x</script><style>y</style></div>", "div", "a b c de f"],
      ["<table><tr><td>1<td>2</table>", "table > tbody > tr", "1 2"],
      ["<title>Rope</title>", "title", "Rope"],
      ["<p></p>", "p", ""],
      ["<p>a</p>", "h1", null],
      ["<a name=top></a><a href=../b>", "a@href", "https://shop.example/b"],
      ["<base href=/c/><img data-src=d.png>", "img@DATA-SRC", "https://shop.example/c/d.png"],
      ["<meta property=og:image content=/e.png>", "meta@content", "https://shop.example/e.png"],
      ["<p data-id=7>", "p@data-id", "7"],
      ["<p>", "p@constructor", null],
      ["<a href=mailto:x@y>write</a>", 'a[href*="@"]', "write"],
      ["<a href=mailto:x@y>write</a>", '[href^="mailto:x@"]@href', "mailto:x@y"],
      ["<p class=@sm>small</p>", String.raw`.\@sm`, "small"],
      ["<html lang=sv>", "@lang", "sv"],
      ["<p class=Price>5", ".price", "5"],
      ["<!doctype html><p class=Price>5", ".price", null],
      [`${"<div>".repeat(5000)}deep`, "body", "deep"],
      [`<p>${"x".repeat(20_000)}`, "p", "x".repeat(LIMITS.valueCharacters)],
    ]
  ) assert.equal(value(html, source), expected, source);
});

Deno.test("an ignored element is no part of a field around it, but can be a field itself", () => {
  const html = "<p>In stock <i>7 viewers</i></p>";
  assert.deepEqual(rows(html, ["p=p", "i=i"], { ignore: ["i"] }), [{ p: "In stock", i: "7 viewers" }]);
});

Deno.test("fields are read in an item, on it, or after it up to the next item", () => {
  const html = "<dl><dt id=a><b>A</b><dd>1<dt id=b><i><b>B</b></i><dt id=c>C<dd>3</dl>";
  assert.deepEqual(column(html, "dt", "dl b"), ["A", "B", null]);
  assert.deepEqual(column(html, "dt", "> b"), ["A", null, null]);
  assert.deepEqual(column(html, "dt", ":scope"), ["A", "B", "C"]);
  assert.deepEqual(column(html, "dt", "@id"), ["a", "b", "c"]);
  assert.deepEqual(column(html, "dt", "~ dd"), ["1", null, "3"]);
  assert.deepEqual(column(html, "li", "b"), []);
});

Deno.test("a JSONPath gives text, from an item's own things or else the page's", () => {
  const page = jsonLd('{"@type":"Store","name":"Quay","open":true,"geo":{"lat":1.5},"fax":null}');
  const values = ["$..lat", "$[0].open", "$..geo", "$..fax", "$[?@['@type']=='Store'].name"];
  assert.deepEqual(values.map((path) => value(page, `json:${path}`)), ["1.5", "true", '{"lat":1.5}', null, "Quay"]);
  const row = (price) => `<tr itemscope itemtype=https://schema.org/Offer><td itemprop=price>${price}`;
  const html = `${page}<table>${row(1)}${row(2)}<tr><td>none</table>`;
  assert.deepEqual(column(html, "tr", "json:$..price"), ["1", "2", null]);
  assert.deepEqual(column(html, "tr", "json:$..name"), ["Quay", "Quay", "Quay"]);
});

Deno.test("JSON-LD is unwrapped, and read as sites write it", () => {
  const html = [
    '{"@context":"https://schema.org","@graph":[{"@type":"A"},[{"@type":"B","part":{"@type":"Inner"}}]]}',
    '//<![CDATA[\n{"@type":"C","url":"https://a.example/;,]",}\n//]]>',
    '<!-- /* by a plugin */ [{"@type":"D"},]; -->',
    "{not json",
    `{"@type":"Deep","a":${"[".repeat(9999)}${"]".repeat(9999)}}`,
  ].map(jsonLd).join("");
  assert.deepEqual(readSchema(html, URL), [
    { "@type": "A" },
    { "@type": "B", part: { "@type": "Inner" } },
    { "@type": "C", url: "https://a.example/;,]" },
    { "@type": "D" },
  ]);
});

Deno.test("microdata takes the form of JSON-LD", () => {
  const html = `<body itemscope itemtype="http://schema.org/Product"><h1 itemprop=name>An  anchor</h1>
    <img itemprop=image src=1.png><img itemprop=image src=2.png>
    <div id=loop itemprop=offers itemscope itemtype=https://schema.org/Offer itemref=loop>
      <span itemprop=price content=19.99>€19,99</span><meta itemprop=priceCurrency content=EUR>
      <link itemprop=availability href=https://schema.org/InStock></div>
    <p itemscope itemtype=https://schema.org/Event><time itemprop=startDate datetime=2030-01-02>soon</time>`;
  assert.deepEqual(readSchema(html, URL), [{
    "@type": "Product",
    name: "An anchor",
    image: ["https://shop.example/a/1.png", "https://shop.example/a/2.png"],
    offers: { "@type": "Offer", price: "19.99", priceCurrency: "EUR", availability: "https://schema.org/InStock" },
  }, { "@type": "Event", startDate: "2030-01-02" }]);
});

Deno.test("narrowing keeps the head and the outermost matches, less what is ignored", () => {
  const html =
    "<title>T</title><p>out<table><tr class=c><td>a<i>x</i><tr class=c><td class=c>b</table><b class=c>c</b>";
  assert.deepEqual(narrowHtml(html, selectorsOf({ content: ".c", ignore: ["i", "nav"] })), {
    html: '<html><head><title>T</title></head><body><table><tbody><tr class="c"><td>a</td></tr><tr class="c">' +
      '<td class="c">b</td></tr></tbody></table><div><b class="c">c</b></div></body></html>',
    hasContent: true,
    ignored: ["i"],
  });
  const unmatched = narrowHtml("<div>a<p>x</p>b</div>", selectorsOf({ content: "main", ignore: ["p"] }));
  assert(!unmatched.hasContent && unmatched.html.includes("<div>a b</div>"));
});

Deno.test("work past the time limit is interrupted", () => {
  assert.throws(() => withinTimeLimit(() => /(a+)+$/.test(`${"a".repeat(60)}b`), 0.05), /took more than/);
});

Deno.test("a wrong selector, path or name is refused with its text", async () => {
  for (const source of ["p[", "p >", "p:nope", "p::text", "//p", "$.a", "json:a[", "json:$..", "json:", "p@"]) {
    const names = ({ message }) => message.startsWith(`--field price=${source}: `);
    await assert.rejects(checkSelectors({ field: [`price=${source}`] }), names, source);
  }
  for (const option of [{ content: "> p" }, { ignore: ["a", "b,"] }, { item: "#" }]) {
    await assert.rejects(checkSelectors(option), { field: Object.keys(option)[0] });
  }
  for (const field of [[".price"], ["a[href=x]"], ["a="], ["url=a"], ["__proto__=a"], ["a=b", "a=c"]]) {
    assert.throws(() => parseGivenOptions({ field }), /NAME=SELECTOR|named|taken/);
  }
  assert.deepEqual(parseGivenOptions({ field: { 価格: "@href" } }), { field: ["価格=@href"] });
  await checkSelectors({ field: ["a=@href", "b=+ dd", "c=th:contains(Price) + td"] });
  assert.throws(() => makePlan({ field: ["a=b"], track: ["c"] }), /--track c names no field/);
});
