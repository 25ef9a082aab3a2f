import assert from "node:assert/strict";
import { parsePage } from "../../../core/html/parse.ts";

const formsOf = (html) => parsePage(html, "http://site.test/dir/page").forms;
const namesOf = (html) => formsOf(html).map(({ fields }) => fields.map(({ name }) => name).join(" "));

Deno.test("a form comes with its fields, their labels, and clues to its purpose", () => {
  const [form] = formsOf(`<form id=finder role=search action=find method=POST>
    <label for=q>Port</label><input id=q name=q type=SEARCH placeholder="Any port">
    <label>Day <select name=day><option value=1>Today<option selected>Tomorrow</select></label>
    <input name=x type=odd value=1 aria-label=Extra><textarea name=note>\nA <b>note</textarea>
    <button>Go</button> <a href=/help>Help</a></form>`);
  const options = [{ value: "1", label: "Today" }, { value: "Tomorrow", label: "Tomorrow" }];
  assert.deepEqual(form, {
    action: "http://site.test/dir/find",
    method: "post",
    submission: undefined,
    fields: [
      { name: "q", type: "search", label: "Port", value: "" },
      { name: "day", type: "select", label: "Day", value: "Tomorrow", options },
      { name: "x", type: "text", label: "Extra", value: "1" },
      { name: "note", type: "textarea", label: "", value: "A <b>note" },
      { name: "", type: "button", label: "Go", value: "" },
    ],
    clues: {
      action: "find",
      formNames: "finder search",
      fieldNames: "q Any port",
      text: "Port Day Today Tomorrow A <b>note Go Help",
      linkText: "Help",
    },
  });
});

Deno.test("a form without an action is sent to the page, whatever the base", () => {
  const [{ action, method }] = formsOf("<base href=/other/><form method=put>");
  assert.deepEqual([action, method], ["http://site.test/dir/page", "get"]);
});

Deno.test("a form keeps its fields when the markup around it closes early", () => {
  const html =
    "<table><form><tr><td><input name=a></tr></form></table><div><form></div><input name=b></form><input name=c>";
  assert.deepEqual(namesOf(html), ["a", "b"]);
});

Deno.test("a form inside a form is no form", () => {
  assert.deepEqual(namesOf("<form><input name=a><form><input name=b></form><input name=c></form>"), ["a b"]);
});

Deno.test("the form attribute moves a field to the form that it names", () => {
  assert.deepEqual(namesOf("<form><input name=a form=two><input name=b></form><form id=two></form>"), ["b", "a"]);
});
