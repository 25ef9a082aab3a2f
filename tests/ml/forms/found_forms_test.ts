import assert from "node:assert/strict";
import { foundFormSchema } from "../../../core/forms/found_form.ts";
import { parsePage } from "../../../core/html/parse.ts";
import { foundFormsOf } from "../../../ml/forms/found_forms.ts";
import { DATABASE, LOGIN, SEARCH_BOX } from "../../support/forms.ts";

const formsIn = (html) => parsePage(html, "http://a.test/").forms;

Deno.test("only searchable forms are reported, each marked as a search box or a database's form", () => {
  const scoped = SEARCH_BOX.replace("<button>", "<select name=in><option>This site<option>The web</select><button>");
  const found = foundFormsOf(formsIn(LOGIN + SEARCH_BOX + scoped + DATABASE));
  assert.deepEqual(found.map(({ type }) => type), ["search-box", "search-box", "database"]);
  assert.deepEqual(foundFormSchema.array().parse(found), found);
});

Deno.test("the relevance model scores the labels and options of a database's form", () => {
  const relevanceModel = {
    classify: ({ text }) => ({ scores: [Number(/Collector/.test(text)), Number(/Wading/.test(text))] }),
  };
  assert.deepEqual(foundFormsOf(formsIn(SEARCH_BOX + DATABASE), relevanceModel).map(({ scores }) => scores), [[], [
    1,
    1,
  ]]);
});

Deno.test("a page reports a bounded number of forms", () => {
  assert.equal(foundFormsOf(formsIn(SEARCH_BOX.repeat(100))).length, 16);
});
