import assert from "node:assert/strict";
import { parsePage } from "../../../core/html/parse.ts";

const textOf = (html) => parsePage(html, "http://site.test/").text;

const STORY = [1, 2, 3, 4].map((day) =>
  `On day ${day} the flock left the estuary at dusk, and flew on over open water without once stopping to feed.`
);
const PARAGRAPHS = STORY.map((line) => `<p>${line}</p>`).join("");
const linkList = (...names) => `<ul>${names.map((name) => `<li><a href="/${name}">${name}</a>`).join("")}</ul>`;
const MENU = linkList("Home", "Birds", "Places", "About us");

const AROUND_A_STORY = {
  "a menu and a footer": `<nav>${MENU}</nav><div>${PARAGRAPHS}</div><footer>All rights reserved.</footer>`,
  "a menu that nothing marks": `<div>${MENU}</div><div>${PARAGRAPHS}</div><div>Printed on recycled pixels</div>`,
  "comments longer than the story": `<div>${PARAGRAPHS}</div><div class=userComments>${
    PARAGRAPHS.repeat(3).replaceAll("flock", "troll")
  }</div>`,
  "a wrapper named after its sidebar": `<div class=with-sidebar><div>${PARAGRAPHS}</div><aside>${MENU}</aside></div>`,
  "a form around the whole page": `<form>${MENU}<div>${PARAGRAPHS}</div></form>`,
  "share buttons": `<article><div class=share-bar>Tell a friend</div>${PARAGRAPHS}<button>Print</button></article>`,
  "further links and their heading": `<article>${PARAGRAPHS}<h2>Read next</h2>${
    linkList("Knots", "Curlews")
  }</article>`,
  "a layout table": `<table><tr><td>${MENU}<td>${STORY.join("<br><br>")}</table>`,
};

for (const [name, html] of Object.entries(AROUND_A_STORY)) {
  Deno.test(`a story is told apart from ${name}`, () => assert.equal(textOf(html), STORY.join("\n")));
}

Deno.test("a story split by an advertisement is kept whole", () => {
  const html = `<div class=part>${PARAGRAPHS}</div><div class=ad>Buy boots</div><div class=part><p>${STORY[0]}</div>`;
  assert.equal(textOf(html), [...STORY, STORY[0]].join("\n"));
});

Deno.test("a manual keeps its short sections, whatever their ids, but not its permalinks", () => {
  const html = `<nav>${MENU}</nav><main><h1>Syntax<a href=#>¶</a></h1><section>${PARAGRAPHS}</section>
    <section id=comments><h2>Comments</h2><p>They run to the end of the line.</section></main>`;
  assert.equal(textOf(html), ["Syntax", ...STORY, "Comments", "They run to the end of the line."].join("\n"));
});

Deno.test("on an index page the links are the content", () => {
  const html = `<nav>${MENU}</nav><h1>Waders</h1>${linkList("Avocet", "Dunlin", "Ruff")}<footer>${STORY[0]}</footer>`;
  assert.equal(textOf(html), "Waders\nAvocet\nDunlin\nRuff");
});

Deno.test("a table keeps every column, whatever its class", () => {
  const html = "<table><tr class=header><th>Bird<th>Seen<tr><td><a href=/r>Ruff</a><td class=date>3 May</table>";
  assert.equal(textOf(html), "Bird\tSeen\nRuff\t3 May");
});

Deno.test("a sentence keeps its words, whatever their class", () => {
  const html = "<p>The longest flight so far was recorded by <span class=author>a satellite tag</span> last year.";
  assert.equal(textOf(html), "The longest flight so far was recorded by a satellite tag last year.");
});

Deno.test("a page with nothing but boilerplate still has text", () => {
  assert.equal(textOf("<footer>Closed today</footer>"), "Closed today");
  assert.equal(textOf("<button>Enter</button>"), "Enter");
});
