import assert from "node:assert/strict";
import { templateOf } from "../../../core/forms/template.ts";
import { parsePage } from "../../../core/html/parse.ts";

const CASES = [
  ["inputs are variables", `<form action="/find"><input name=q><select name=year></select>`, "/find{?q,year}"],
  [
    "hidden fields are fixed, and replace the action's query",
    `<form action="/find?old=1#top"><input type=hidden name=db value="a&b {c}"><input name=q>`,
    "/find?db=a%26b+%7Bc%7D{&q}",
  ],
  [
    "only the first button is sent",
    `<form action="/find"><input name=q><input type=submit name=go value=Go><input type=submit name=lucky>`,
    "/find?go=Go{&q}",
  ],
  [
    "check boxes of one name take a list, and radio buttons one value",
    `<form action="/"><input type=checkbox name=a><input type=checkbox name=a><input type=radio name=b>
     <input type=radio name=b>`,
    "/{?a*,b}",
  ],
  [
    "signs that a template gives a meaning are escaped",
    `<form action="/it's|100%"><input name="f[naïve-x]"><input name="a,b*">`,
    "/it%27s%7C100%25{?f%5Bna%C3%AFve%2Dx%5D,a%2Cb%2A}",
  ],
  ["a POST form has no template", `<form method=post><input name=q>`, null],
  ["a form that only a script sends has no template", `<form action="javascript:go()"><input name=q>`, null],
  ["a form without a named input has no template", `<form><input>`, null],
];

for (const [sentence, html, path] of CASES) {
  Deno.test(sentence, () => {
    assert.equal(templateOf(parsePage(html, "http://a.test/").forms[0]), path && `http://a.test${path}`);
  });
}
