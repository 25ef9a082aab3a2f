import assert from "node:assert/strict";
import * as fc from "fast-check";
import { FORM_KINDS } from "../../../core/forms/kinds.ts";
import { parsePage } from "../../../core/html/parse.ts";
import { classifyForm } from "../../../ml/forms/classify.ts";
import { LOGIN, SEARCH_BOX } from "../../support/forms.ts";

const FORMS = {
  "search": SEARCH_BOX,
  "login": LOGIN,
  "registration": `<form method=post action=/signup><input name=name><input name=email>
    <input type=password name=password><input type=password name=confirm><button>Create account</button></form>`,
  "mailing-list":
    `<form method=post><p>Get our newsletter<input type=email name=email><button>Subscribe</button></form>`,
  "contact": `<form method=post><input name=name><input name=email><input name=subject>
    <textarea name=message></textarea><button>Send message</button></form>`,
  "password-recovery":
    `<form method=post action=/forgot-password><input name=email><button>Reset password</button></form>`,
  "order": `<form method=post action=/cart/add><input type=hidden name=product_id><input name=quantity value=1>
    <button>Add to cart</button></form>`,
  "other": `<form method=post action=/poll><input type=radio name=answer><input type=radio name=answer>
    <input type=radio name=answer><button>Vote</button></form>`,
};

const classify = (html) => classifyForm(parsePage(html, "http://a.test/").forms[0]);

for (const kind of FORM_KINDS) {
  Deno.test(`a typical form of the kind "${kind}" is known as such`, () => {
    const found = classify(FORMS[kind]);
    assert.deepEqual([found.kind, found.searchable > 0.5], [kind, kind === "search"]);
  });
}

Deno.test("a search form is known in another language, and with its words run together", () => {
  assert.equal(
    classify(`<form action=/suche><input name=begriff><input type=submit value=Suchen></form>`).kind,
    "search",
  );
  assert.equal(classify(`<form method=post><input name=ctl00$txtsearchterm><input type=image></form>`).kind, "search");
});

Deno.test("any form gets a kind and a probability", () => {
  const text = fc.string({ unit: "binary" });
  const field = fc.record({
    name: text,
    label: text,
    value: text,
    type: fc.constantFrom("text", "hidden", "submit"),
  });
  const clues = fc.record({ action: text, formNames: text, fieldNames: text, text, linkText: text });
  const form = fc.record({ action: text, method: fc.constantFrom("get", "post"), fields: fc.array(field), clues });
  fc.assert(
    fc.property(form, (form) => {
      const { kind, searchable } = classifyForm(form);
      return FORM_KINDS.includes(kind) && searchable >= 0 && searchable <= 1;
    }),
    { seed: 1 },
  );
});
