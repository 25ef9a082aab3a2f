import assert from "node:assert/strict";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { markdownText } from "../../../core/export/markdown_text.ts";
import { mainContentHtml } from "../../../core/html/main_html.ts";

Deno.test("headings, code, lists and tables keep their form", () => {
  const cases = [
    [
      '<h2>Use <code>ls</code></h2><p>See <a href="https://a.org/">this</a>.</p>',
      "## Use `ls`\n\nSee [this](https://a.org/).",
    ],
    ['<pre><code class="language-js">a &lt; b\n  c</code></pre>', "```js\na < b\n  c\n```"],
    ["<dl><dt>-n</dt><dd>Dry run.</dd></dl>", "**-n**\n\nDry run."],
    ['<ol start="3"><li>a</li><li>b</li></ol>', "3. a\n4. b"],
    [
      '<table><tr><th rowspan="2">A</th><th colspan="2">B</th></tr><tr><td>c|d</td><td>e</td></tr></table>',
      "| A | B | |\n| --- | --- | --- |\n|  | c\\|d | e |",
    ],
  ];
  for (const [html, markdown] of cases) assert.equal(markdownText(html), markdown);
});

Deno.test("however a page nests its elements, its text does not become HTML when rendered", () => {
  const renderer = new MarkdownIt({ html: true });
  const tags = "p b i code pre h2 ul li table tr td blockquote dl dt dd br".split(" ");
  const texts = ["&lt;live&gt;", "<code>&lt;live&gt;</code>", "<pre>\n\n&lt;live&gt;</pre>", "<code>`</code>", "```"];
  const piece = fc.constantFrom(
    ...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
    "<a href=x>",
    ...texts,
    ..."`\\|\n[]",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 16, size: "max" }), (pieces) => {
      const markdown = markdownText(mainContentHtml(pieces.join(""), "https://example.org/"));
      assert.doesNotMatch(renderer.render(markdown), /<live/);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
