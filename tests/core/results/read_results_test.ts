import assert from "node:assert/strict";
import { readResults } from "../../../core/results/read_results.ts";

const ORIGIN = "http://site.test";
const SNIPPET = "A few words that show where the tern is named in this record.";
const MENU = `<nav>${
  ["a", "b", "c", "d"].map((name) => `<a href="/${name}">The section on ${name}</a>`).join(" ")
}</nav>`;

async function read(html, path = "/find?q=tern", number = 1) {
  const body = new TextEncoder().encode(`<!doctype html>${MENU}<h1>Results</h1>${html}`);
  const response = { url: ORIGIN + path, headers: [["content-type", "text/html; charset=utf-8"]], body };
  const { lists: [rows = []], next, saysEmpty } = await readResults(response, {
    fieldNames: ["q"],
    words: "tern",
    number,
  }, {
    robotsTags: true,
  });
  return { rows, paths: rows.map(({ url }) => url?.slice(ORIGIN.length)), next: next?.slice(ORIGIN.length), saysEmpty };
}

const twice = (row) => row(1) + row(2);

Deno.test("the results are found in any layout, with their snippets and without a row's other links", async () => {
  const layouts = [
    `<ol>${
      twice((n) => `<li><h3><a href="/r/${n}">The record ${n}</a></h3>${SNIPPET} <a href="/by/${n}">Ann</a>`)
    }</ol>`,
    `<dl>${twice((n) => `<dt><a href="/r/${n}">Record</a><dd>${SNIPPET}`)}</dl>`,
    `<div>${twice((n) => `<a href="/r/${n}?q=tern">Record</a><br>${SNIPPET}<br>`)}</div>`,
    `<form><table>${
      twice((n) => `<tr><td><a href="/r/${n}">${n}</a><td>${SNIPPET}<td><a href="/kind">Map</a>`)
    }</table></form>`,
    `<div class="not-footer"><ul>${
      twice((n) => `<li><a href="/r/${n}?highlight=tern">Record</a> ${SNIPPET}`)
    }</ul></div>`,
  ];
  const filters = `<ul>${twice((n) => `<li><a href="/find?q=tern&kind=${n}">Kind ${n}</a>`)}</ul>`;
  for (const layout of layouts) {
    const { rows, paths } = await read(filters + layout);
    assert.deepEqual(paths, ["/r/1", "/r/2"], layout);
    assert(rows.every(({ text }) => text.split(SNIPPET).length === 2), layout);
  }
});

Deno.test("filters are no results, however much they say", async () => {
  const filters = (href, count) =>
    `<div><ul>${[1, 2, 3, 4, 5, 6].map((n) => `<li><a href="${href(n)}">${SNIPPET}</a> ${count}`).join("")}</ul></div>`;
  const list = `<ol><li><a href="/r/1?q=tern&rank=1&searchId=x7">Terns (1979)</a></ol>`;
  for (
    const html of [
      filters((n) => `/find/kind/${n}?q=tern`, "(1,204)"),
      filters((n) => `/find?q=tern&page=${n}`, ""),
    ]
  ) {
    assert.deepEqual((await read(html + list)).paths, ["/r/1"]);
  }
});

Deno.test("a few links before a long text do not outweigh short rows", async () => {
  const table = `<table>${twice((n) => `<tr><td><a href="/r/${n}">${n}</a><td>${SNIPPET}`)}</table>`;
  const tools = '<p><a href="/edit">Edit</a><p><a href="/csv">CSV</a><p><a href="/find?after=2">Next page</a></p>';
  assert.deepEqual((await read(`${table}${tools}<pre>${SNIPPET.repeat(9)}</pre>`)).paths, ["/r/1", "/r/2"]);
});

Deno.test("records may share the address of their search", async () => {
  const list = twice((n) => `<article><a href="/?p=${n}">Record</a><p>${SNIPPET}</p></article>`);
  assert.deepEqual((await read(`${list}<a href="/?q=tern&page=2">Older</a>`, "/?q=tern")).paths, ["/?p=1", "/?p=2"]);
});

Deno.test("rows without links of their own are the records", async () => {
  const { rows } = await read(`<table><tr><th>Name<th>Notes${twice((n) => `<tr><td>Tern ${n}<td>${SNIPPET}`)}</table>`);
  assert.deepEqual(rows, [1, 2].map((n) => ({ text: `Tern ${n} ${SNIPPET}` })));
});

Deno.test("the next page is found by its relation, word, number or button", async () => {
  const link = (page, text, more = "") => `<a href="?q=tern&page=${page}" ${more}>${text}</a> `;
  const nextOf = async (html) => (await read(html, "/find?q=tern&page=2", 2)).next;
  for (const html of [link(3, "x", 'rel="next"'), link(3, "Weiter ›"), link(3, "次へ"), link(3, "3") + link(9, "»")]) {
    assert.equal(await nextOf(link(1, "1") + html), "/find?q=tern&page=3", html);
  }
  const form =
    '<form><input name="q" value="tern"><input type="submit" value="Search"><button name="page" value="3">Next</button></form>';
  assert.equal(await nextOf(form), "/find?q=tern&page=3");
  for (
    const html of [
      '<a href="/r/1">Next of kin</a>',
      '<a href="/find/3">3</a>',
      link(3, "Next", 'rel="nofollow"'),
      form.replace("<form", '<form method="post"'),
    ]
  ) {
    assert.equal(await nextOf(html), undefined, html);
  }
});

Deno.test("a page may say that nothing was found", async () => {
  for (const words of ["No results for tern.", "0 rows", "Aucun résultat", "見つかりませんでした"]) {
    assert((await read(`<p>${words}</p>`)).saysEmpty, words);
  }
  assert(!(await read("<p>10 results</p>")).saysEmpty);
});
