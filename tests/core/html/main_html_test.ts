import assert from "node:assert/strict";
import { mainContentHtml } from "../../../core/html/main_html.ts";

const cleaned = (html) => mainContentHtml(html, "http://site.test/dir/page").replace(/<\/?div>/g, "");

Deno.test("structure stays, while boilerplate, styling and scripts go", () => {
  const html =
    `<nav>Menu</nav><main><h2 class=big>Kit</h2><ol start=3><li><span onclick=go()>Boots</span><li><b>Hat</b></ol>
    <script>go()</script><table><tr><th colspan=2>Sizes<tr><td>S<td>M</table></main>`;
  assert.equal(
    cleaned(html),
    '<h2>Kit</h2><ol start="3"><li>Boots</li><li><b>Hat</b></li></ol>' +
      '<table><tr><th colspan="2">Sizes</th></tr><tr><td>S</td><td>M</td></tr></table>',
  );
});

Deno.test("URLs become absolute, and those that could run code go", () => {
  assert.equal(
    cleaned(`<a href="x?a&b#c">One</a> <a href=" javascript:go()">Two</a> <img src=m.png alt='"Map"'>`),
    '<a href="http://site.test/dir/x?a&amp;b#c">One</a> Two <img src="http://site.test/dir/m.png" alt="&quot;Map&quot;">',
  );
});

Deno.test("text stays text", () => {
  assert.equal(cleaned("<p>&lt;script&gt; &amp;amp;"), "<p>&lt;script&gt; &amp;amp;</p>");
});

Deno.test("code keeps its lines and its language", () => {
  for (const start of ["<pre><code class='hl language-c++'>", "<div class=highlight-c++><div><pre>"]) {
    assert.equal(
      cleaned(`${start}a <i>&lt;</i> b<br>  c\n<button>Copy</button>`),
      '<pre><code class="language-c++">a &lt; b\n  c</code></pre>',
    );
  }
});

Deno.test("a table that only lays out the page is unwrapped", () => {
  assert.equal(cleaned("<table><tr><td><h1>Kit</h1><td><p>Boots</table>"), "<h1>Kit</h1><p>Boots</p>");
});

Deno.test("very deep markup is flattened", () => {
  const html = cleaned(`Top${"<blockquote>".repeat(5000)}Bottom`);
  assert(html.includes("Bottom") && html.split("<blockquote>").length <= 101);
});
