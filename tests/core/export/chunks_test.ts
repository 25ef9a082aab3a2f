import assert from "node:assert/strict";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { chunksOf } from "../../../core/export/chunks.ts";
import { markdownOf } from "../../../core/export/page_markdown.ts";
import { archivedPage } from "./archived_page.ts";

const PAGE = "https://a.org/manual";
const WHOLE = { content: "main", ignore: [], field: [] };
const pageOf = (html, url = PAGE) => archivedPage(url, `<!DOCTYPE html><meta charset=utf-8><main>${html}</main>`);
const chunks = (html, size, url) => chunksOf(pageOf(html, url), { size, selectors: WHOLE });
const texts = async (html, size) => (await chunks(html, size)).map(({ text }) => text);
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("");
const paragraphs = (name, count) =>
  many(count, (i) => `<p>The ${name} number ${i} is ${"very ".repeat(i * 7 % 23)}plain.`);

Deno.test("a chunk cites the anchor that a browser would follow to its section", async () => {
  const cases = [
    ['<h2 id="own"><a name="inner"></a>T</h2>', "#own"],
    ['<h2><a name="docbook"></a>T</h2>', "#docbook"],
    ['<h2><span class="mw-headline" id="Wiki_(a)">T</span></h2>', "#Wiki_(a)"],
    ['<p><a name="before"></a></p><h2>T</h2>', "#before"],
    ['<section id="sphinx"><span id="label"></span><h2>T<a href="#sphinx"></a></h2>', "#sphinx"],
    ['<div id="outer"><div><h2><a href="#contents">T</a></h2></div>', "#outer"],
    ['<div><h2>T</h2><a id="after" href="#after"></a></div>', "#after"],
    ['<h2 id="größe 5%#&quot;">T</h2>', "#gr%C3%B6%C3%9Fe%205%25%23%22"],
    ['<h2 id="parent">P</h2><p>Text.<h3>T</h3>', "#parent"],
    ['<h2 id="sibling">S</h2><p>Text.<h2>T</h2>', ""],
    ['<p id="twice">Text.</p><h2 id="twice">T</h2>', ""],
    ['<div id="far"><p>Text.</p><h2>T</h2>', ""],
  ];
  for (const [html, fragment] of cases) {
    assert.equal((await chunks(`<p>Start.</p>${html}<p>End.`)).at(-1).url, PAGE + fragment, html);
  }
  assert.equal((await chunks('<h2 id="a">T</h2><p>End.', 100, `${PAGE}#/route`))[0].url, `${PAGE}#/route`);
});

Deno.test("headings stay with text, and one without any is not lost", async () => {
  const found = await chunks("<h1>A <em>*</em></h1><h2>Empty</h2><h2>B</h2><p>One.<h3>C</h3><p>Two.<h2>Last</h2>");
  assert.deepEqual(found.map(({ headings, text }) => [headings, text]), [
    [["A *", "B"], "## Empty\n\n## B\n\nOne."],
    [["A *", "B", "C"], "### C\n\nTwo.\n\n## Last"],
  ]);
  assert.deepEqual(await texts(`<h2>Title</h2><p>${"x".repeat(98)}`, 100), ["x".repeat(98)]);
  assert.deepEqual(await texts("<h2>Only</h2><h2>headlines</h2>"), ["## Only\n\n## headlines"]);
});

Deno.test("a paragraph is cut between sentences, and not within a link", async () => {
  const sentence = (i) => `See e.g. the <a href="/${i}">guide. Part ${i}</a> now. `;
  for (const text of await texts(many(30, sentence), 200)) assert.match(text, /^See .* now\.$/);
  for (const text of await texts(many(60, (i) => `灯台は${i}隻の船を導く。`), 80)) assert.match(text, /^灯台.*。$/);
  for (const text of await texts("👩‍👩‍👧".repeat(40), 50)) assert.match(text, /^(👩‍👩‍👧)+$/u);
});

Deno.test("each piece of a table has its header, and each piece of code its fence, however they nest", async () => {
  const table = `<table><tr><th>Code<th>Meaning${many(30, (i) => `<tr><td>E${i}<td>${"part ".repeat(i * 3)}`)}</table>`;
  const code = `<pre class="language-sh">${many(60, (i) => `# step ${i}\n\n  - run\n`)}</pre>`;
  for (const [open, close] of [["", ""], ["<ol><li><ul><li>", "</ul></ol>"], ["<blockquote>", "</blockquote>"]]) {
    const rendered = async (html) => (await texts(open + html + close, 200)).map((t) => new MarkdownIt().render(t));
    for (const html of await rendered(table)) {
      assert.match(html, /<th>Code<\/th>\s<th>Meaning/);
      assert.doesNotMatch(html, /<tr>\s<td>part|<p>/);
    }
    for (const html of await rendered(code)) {
      assert.match(html, /^(<\w+>\s)*<pre><code class="language-sh">[^<]+<\/code>/);
    }
  }
});

Deno.test("an edit leaves the ids of other sections, and most of its own", async () => {
  const page = (first, name = "Care") =>
    `<h1>${name}</h1>${first}${paragraphs("valve", 80)}<h2>Oil</h2>${paragraphs("oil", 20)}`;
  const before = new Set((await chunks(page(""), 500)).map(({ id }) => id));
  assert(before.size > 15);
  for (const html of [page(paragraphs("new", 1)), page(paragraphs("new", 3)), page("", "Upkeep")]) {
    const fresh = (await chunks(html, 500)).filter(({ id }) => !before.has(id));
    assert(fresh.length > 0 && fresh.length <= 3 && fresh.every(({ headings }) => headings.length === 1));
  }
});

Deno.test("whatever the page, chunks fit, are well formed, have ids of their own and lose no text", async () => {
  const word = fc.constantFrom(
    "ж ",
    "жж. Ж",
    "語",
    "語。",
    "𝒳",
    "é\u0301",
    "| ",
    "# ",
    "- ",
    "1. ",
    "```",
    "\\",
    "\n",
    "> ",
  );
  const text = fc.array(fc.tuple(word, fc.constantFrom(1, 1, 2, 9, 90)), { minLength: 1, maxLength: 5 })
    .map((runs) => runs.map(([word, count]) => word.repeat(count)).join(""));
  const tagged = (names, content) =>
    fc.tuple(fc.constantFrom(...names), content).map(([name, inner]) => `<${name}>${inner}</${name}>`);
  const several = (part) => fc.array(part, { minLength: 1, maxLength: 4 }).map((parts) => parts.join(""));
  const { block } = fc.letrec((tie) => ({
    block: fc.oneof(
      { maxDepth: 4 },
      tagged(["p", "p", "pre", "h2", "h3", "b", "code"], text),
      tagged(["table"], several(tagged(["tr"], several(tagged(["td"], text))))),
      tagged(["ul", "ol"], several(tagged(["li"], several(tie("block"))))),
      tagged(["blockquote"], several(tie("block"))),
    ),
  }));
  const letters = (text) => text.match(/\p{L}/gu) ?? [];
  await fc.assert(
    fc.asyncProperty(several(block), fc.integer({ min: 50, max: 600 }), async (html, size) => {
      const found = await chunks(html, size);
      assert.equal(new Set(found.map(({ id }) => id)).size, found.length);
      for (const { text } of found) assert(text.trim() && text.length <= size && text.isWellFormed(), text);
      // Headers and headings are repeated, so the page's letters must be among the chunks', in order.
      const kept = letters(found.map(({ headings, text }) => headings + text).join(""));
      let at = 0;
      for (const letter of letters(await markdownOf(pageOf(html), WHOLE))) assert(at = kept.indexOf(letter, at) + 1);
    }),
    { seed: 18, numRuns: 80 },
  );
});
