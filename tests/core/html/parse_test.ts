import assert from "node:assert/strict";
import { parsePage } from "../../../core/html/parse.ts";
import { LIMITS } from "../../../core/limits.ts";

const read = (html) => parsePage(html, "http://site.test/");

const TEXTS = [
  [
    "blocks get a line each",
    "<h1>One</h1><p>Two<br>Three<ul><li>Four<li>Five</ul>Six",
    "One\nTwo\nThree\nFour\nFive\nSix",
  ],
  ["inline tags split no word", "<p>un<b>believ</b>able hy&shy;phen", "unbelievable hyphen"],
  ["white space collapses", "<p>  a \n\t b&nbsp;<i> c </i> </p>", "a b c"],
  ["cells are parted by tabs", "<table><tr><th>a<th>b<tr><td>1<td>2</table>", "a\tb\n1\t2"],
  ["cells outside a table don't fuse", "<td>a</td><td>b</td>", "a\tb"],
  ["links side by side don't fuse", "<a href=/a>One</a><a href=/b>Two</a>", "One Two"],
  ["code keeps its lines", "<p>Run:<pre>\nif a:\r\n  <i class=comment># b</i>\n</pre>", "Run:\nif a:\n  # b"],
  ["references are decoded once", "<p>&amp;lt; &eacute &#x1F600; &nosuch;", "&lt; é 😀 &nosuch;"],
  [
    "scripts, styles and templates say nothing",
    "a<script>'<p>'</script> <style>p{}</style><template><p>x</template>b",
    "a b",
  ],
  ["hidden elements say nothing", "<p>a<p hidden>b<p style='DISPLAY: none'>c<p>d", "a\nd"],
  ["an unclosed svg ends at the next block", "<svg><path><p>Seen", "Seen"],
  ["an empty script element in XHTML swallows nothing", '<?xml version="1.0"?><script src="a"/><p>Seen</p>', "Seen"],
  ["a tag cut off at the end is not text", "<p>Seen</p><img src=x /", "Seen"],
  ["control characters are dropped", "<pre>a\x1b[2Jb\0</pre>", "a[2Jb"],
];

for (const [name, html, text] of TEXTS) Deno.test(name, () => assert.equal(read(html).text, text));

Deno.test("nesting is read up to the limit and refused past it", () => {
  assert.equal(read(`${"<div>".repeat(LIMITS.nesting)}Bottom`).text, "Bottom");
  assert.throws(() => read("<div>".repeat(LIMITS.nesting + 1)), { name: "FetchError", reason: "too-nested" });
});

Deno.test("tags whose end is implied don't count as nesting", () => {
  for (const tags of ["<p>", "<li>", "<dt><dd>", "<option>", "<a>", "<h1>", "<tr><td><b>", "<b><p></b></p>"]) {
    assert.equal(read(`<table>${tags.repeat(LIMITS.nesting + 1)}End`).text, "End");
  }
});

Deno.test("links are read up to the limit and refused past it", () => {
  const links = Array.from({ length: LIMITS.linksPerPage }, (_, n) => `<a href=/${n}></a>`).join("");
  assert.equal(read(`${links}<a href=/0#again>`).links.length, LIMITS.linksPerPage);
  assert.throws(() => read(`${links}<a href=/more>`), { name: "FetchError", reason: "too-many-links" });
});

Deno.test("a base URL past the length limit is refused", () => {
  assert.throws(() => read(`<base href=/${"a".repeat(LIMITS.urlLength)}/>`), { reason: "url-too-long" });
});
