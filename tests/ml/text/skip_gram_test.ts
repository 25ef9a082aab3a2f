import assert from "node:assert/strict";
import { seededRandom } from "../../../ml/math/random.ts";
import { SkipGram } from "../../../ml/text/skip_gram.ts";

/** Terms 1 to 50 occur together, and so do 51 to 100. */
function trained() {
  const embeddings = new SkipGram();
  const random = seededRandom(1);
  for (let i = 0; i < 2000; i++) {
    embeddings.train(Array.from({ length: 12 }, () => 1 + i % 2 * 50 + Math.floor(random() * 50)));
  }
  return embeddings;
}

Deno.test("terms with the same contexts get close vectors", () => {
  for (const [term, cosine] of trained().cosines(new Map([[1, 1]]))) {
    assert.equal(cosine > 0, term <= 50, `term ${term}`);
  }
});

Deno.test("saved embeddings give the same cosines", () => {
  const embeddings = trained();
  const topic = new Map([[1, 1]]);
  assert.deepEqual(new SkipGram(embeddings.save()).cosines(topic), embeddings.cosines(topic));
});

Deno.test("a flood of new terms leaves the vocabulary bounded and the frequent terms in it", () => {
  const embeddings = trained();
  for (let term = 1000; term < 60_000; term++) embeddings.train([term]);
  const { terms } = embeddings.save();
  assert.ok(terms.length <= 16_384);
  assert.equal(terms.filter((term) => term <= 100).length, 100);
});
