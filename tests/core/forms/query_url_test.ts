import assert from "node:assert/strict";
import { queryUrlOf } from "../../../core/forms/query_url.ts";
import { parsePage } from "../../../core/html/parse.ts";
import { foundFormsOf } from "../../../ml/forms/found_forms.ts";

const formOf = (html, encoding) => parsePage(html, "http://site.test/", undefined, encoding).forms[0];

// WHATWG HTML §4.10.22. Each case is the form's content, what is filled in, and the query that Chromium sends.
const CASES = [
  ['<input name="q" value="Search…"><input type="hidden" name="t" value="a&b c">', { q: "x y" }, "q=x+y&t=a%26b+c"],
  ['<input type="checkbox" name="a"><input type="checkbox" name="b" checked><input name="c" disabled>', {}, "b=on"],
  ['<input type="radio" name="r" value="1" checked><input type="radio" name="r" value="2" checked>', {}, "r=2"],
  ['<input type="radio" name="r" value="1" checked><input type="radio" name="r" value="2">', { r: "2" }, "r=2"],
  [
    '<select name="s"><option disabled>Choose<option>One</select><select name="m" multiple><option>1</select>',
    {},
    "s=One",
  ],
  ['<select name="m" multiple><option selected>1<option>2<option selected>3</select>', {}, "m=1&m=3"],
  ['<fieldset disabled><input name="a"></fieldset><input name="b">', {}, "b="],
  [
    '<button type="button" name="a">?</button><button name="go" value="1">Go</button><input type="submit" name="b">',
    {},
    "go=1",
  ],
  [
    '<input type="image" name="go"><input type="reset" name="r"><input type="hidden" name="_charset_">',
    {},
    "go.x=0&go.y=0&_charset_=UTF-8",
  ],
];

Deno.test("a form sends what a browser would", () => {
  for (const [content, values, query] of CASES) {
    const { fields, submission } = formOf(`<form action="/find?old=1#top">${content}</form>`);
    assert.equal(queryUrlOf(fields, submission, values), `http://site.test/find?${query}`, content);
  }
});

Deno.test("a form is sent in the charset that it accepts, or else in the page's", () => {
  function queryOf(attributes, encoding) {
    const { fields, submission } = formOf(`<form ${attributes}><input name="q"></form>`, encoding);
    return new URL(queryUrlOf(fields, submission, { q: "鳥é" })).search;
  }
  assert.equal(queryOf("", "Shift_JIS"), "?q=%92%B9%26%23233%3B");
  assert.equal(queryOf('accept-charset="none utf-8"', "Shift_JIS"), "?q=%E9%B3%A5%C3%A9");
  assert.equal(queryOf("", "UTF-16LE"), "?q=%E9%B3%A5%C3%A9");
});

Deno.test("a field without a label takes the text beside it", () => {
  const labelsOf = (html) => formOf(`<form>${html}</form>`).fields.map(({ label }) => label);
  assert.deepEqual(labelsOf('Author: <input name="a"> Year * <select name="y"><option>1</select>'), ["Author", "Year"]);
  assert.deepEqual(labelsOf('<table><tr><td>Title<td><input name="t"><tr><td>Place<td><input name="p"></table>'), [
    "Title",
    "Place",
  ]);
  assert.deepEqual(
    labelsOf('<input type="radio" name="r"> Maps <input type="radio" name="r"> Books <input name="q">'),
    ["Maps", "Books", ""],
  );
});

Deno.test("a form is a database if a menu chooses among records, and no search if its menus only arrange them", () => {
  const menu = (name, ...choices) =>
    `<select name="${name}">${choices.map((text) => `<option>${text}`).join("")}</select>`;
  const typeOf = (html) =>
    foundFormsOf([formOf(`<form action="/search">${html}<button>Search</button></form>`)])[0]?.type;
  const box = '<input type="search" name="q">';
  assert.equal(typeOf(menu("sortBy", "Name", "Price")), undefined);
  assert.equal(typeOf(menu("n", "10", "25", "50")), undefined);
  assert.equal(typeOf(box + menu("subject", "Birds", "Fish")), "database");
  assert.equal(typeOf(box + menu("order", "Waders", "Gulls")), "database");
  assert.equal(typeOf(menu("county", "Kent", "Essex")), "database");
  assert.equal(typeOf(box + menu("order", "Newest", "Oldest") + menu("in", "This site", "The web")), "search-box");
});
