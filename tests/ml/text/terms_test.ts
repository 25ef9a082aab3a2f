import assert from "node:assert/strict";
import * as fc from "fast-check";
import { occurrenceCounter, ontologyOf } from "../../../ml/relevance/ontology.ts";
import { phraseTermsOf, termsOf, wordsOfUrl } from "../../../ml/text/terms.ts";

const holds = (text: string, words: string) => termsOf(words).every((term) => termsOf(text).includes(term));

Deno.test("case, accents, endings and stop words make no difference", () => {
  assert.deepEqual(termsOf("The LOCKING of Cafés"), termsOf("locks, cafe"));
  assert.equal(termsOf("locks, cafe").length, 2);
});

Deno.test("C, C++ and C# are three terms", () => {
  assert.equal(new Set(termsOf("C C++ C#")).size, 3);
});

Deno.test("words are found in scripts with and without spaces", () => {
  assert.ok(holds("Извержение ВУЛКАНА", "вулкана"));
  assert.ok(holds("日本の火山は多い", "火山"));
  assert.ok(holds("화산이 폭발했다", "화산"));
  assert.ok(holds("ภูเขาไฟระเบิด", "ภูเขาไฟ"));
  assert.ok(!holds("山の火事", "火山"));
});

Deno.test("any text gives 24-bit terms, and a limit gives the first of them", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 200 }), fc.nat(20), (text, limit) => {
      const terms = termsOf(text);
      assert.ok(terms.every((term) => term > 0 && term < 2 ** 24));
      assert.deepEqual(termsOf(text, limit), terms.slice(0, limit));
    }),
    { seed: 1 },
  );
});

Deno.test("a URL's words are its decoded path and query, even if an escape is broken", () => {
  assert.equal(wordsOfUrl("http://a.test/caf%C3%A9/menu.html?day=1"), "/café/menu?day=1");
  assert.equal(wordsOfUrl("http://a.test/100%"), "/100%");
});

Deno.test("an ontology's phrases are counted in every script, however the words around them are cut", () => {
  const count = (term, text) => {
    const topic = { name: "t", words: "", terms: [{ term, weight: 1, synonyms: [] }], limit: 1, tolerance: 0 };
    return occurrenceCounter(ontologyOf(topic))(phraseTermsOf(text))[0];
  };
  assert.equal(count("lava flow", "Lava flows, and the flow of lava"), 1);
  assert.equal(count("鳥", "野鳥の観察と鳥類"), 2);
  assert.equal(count("火山の噴火", "活火山の噴火口と火山の形"), 1);
  assert.equal(count("SQL文", "ＳＱＬ文を書く"), 1);
  assert.equal(count("화산", "활화산이 있는 문화 산업"), 1);
  assert.equal(count("ภูเขาไฟ", "ภูเขาไฟระเบิด"), 1);
});
