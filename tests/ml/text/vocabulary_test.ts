import assert from "node:assert/strict";
import { topicFromText } from "../../../core/config/topic.ts";
import { define } from "../../../ml/text/definitions.ts";
import { idfOf } from "../../../ml/text/idf.ts";
import { termsOf } from "../../../ml/text/terms.ts";
import { vocabularyOf } from "../../../ml/text/vocabulary.ts";
import { sensesOf, synsetAt } from "../../../ml/text/wordnet.ts";

const weightIn = (topic: string, word: string) => vocabularyOf(topicFromText(topic)).related.get(termsOf(word)[0]) ?? 0;
const mentions = (name: string, word: string) => define(name).senses[0].terms.includes(termsOf(word)[0]);

Deno.test("WordNet finds plurals, phrases, and its first and last nouns", () => {
  assert.ok(synsetAt(sensesOf("Puffins", "n")[0]).words.includes("puffin"));
  assert.match(synsetAt(sensesOf("black holes", "n")[0]).gloss, /star/);
  for (const word of ["'hood", "zyrian"]) assert.ok(sensesOf(word, "n").length, word);
  for (const word of ["", " ", "zzzz", "!", "火山"]) assert.deepEqual(sensesOf(word, "n"), []);
});

Deno.test("a topic's vocabulary has its synonyms, kinds and parts, and not the words that everything uses", () => {
  assert.ok(weightIn("cars", "automobile") >= 0.5);
  assert.ok(weightIn("birds", "warbler") > 0.5);
  assert.ok(weightIn("Africa", "Kenya") > 0.2);
  assert.ok(weightIn("birds", "black") < 0.2);
});

Deno.test("the parts of a topic's kinds are not the topic's", () => {
  assert.ok(weightIn("planets", "Jupiter") > 0.1);
  assert.ok(weightIn("planets", "Pacific") < 0.1);
});

Deno.test("the part of speech and the other words choose the sense", () => {
  assert.ok(weightIn("railways and trains", "freight") > weightIn("how to train dogs", "freight"));
  assert.ok(weightIn("bank and money", "thrift") > weightIn("bank and river", "thrift"));
});

Deno.test("a topic in another language has no vocabulary", () => {
  assert.equal(vocabularyOf(topicFromText("Vögel, 火山")).related.size, 0);
});

Deno.test("a name is defined by its gloss and by what it is a kind or part of", () => {
  assert.ok(mentions("Puffin", "bird"));
  assert.ok(mentions("Kenya", "Africa"));
  assert.ok(mentions("Zorblat finches of Peru", "songbird"));
  assert.deepEqual(define("Zorblat"), { senses: [], coverage: 0 });
});

Deno.test("everyday words are less rare than special ones", () => {
  const [used, river, puffin] = termsOf("used river puffin").map(idfOf);
  assert.ok(used < river && river < puffin);
});
