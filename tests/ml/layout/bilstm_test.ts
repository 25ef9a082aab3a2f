import assert from "node:assert/strict";
import { DEFAULT_HYPERPARAMETERS, trainBilstm } from "../../../ml/layout/bilstm.ts";
import { layoutOf, sequenceOf } from "../../../ml/layout/blocks.ts";
import { Lstm } from "../../../ml/layout/lstm.ts";
import { PageKinds } from "../../../ml/layout/page_kinds.ts";
import { dot } from "../../../ml/math/logistic.ts";
import { seededRandom } from "../../../ml/math/random.ts";

const CONTACT = ["Room 204", "Phone: 555 0123", "name@example.org"];
const PROSE = ["A sentence that goes on for long enough to be a paragraph of its own, and then some more.", "Short."];

function layoutsOf(count, blocksOf) {
  const random = seededRandom(1);
  const some = (blocks) => [...blocks, ...blocks].filter(() => random() < 0.7);
  return Array.from({ length: count }, (_, i) => layoutOf(blocksOf(i, some).join("\n"), []));
}

Deno.test("like blocks make one run, and a long page has a bounded layout", () => {
  assert.equal(layoutOf("One\nTwo\nThree", []).length, 2);
  assert.equal(layoutOf("One\nTwo\nThree", [{ anchor: "Two" }]).length, 6);
  assert.equal(layoutOf(Array(5000).fill(PROSE).flat().join("\n"), []).length, 32);
});

Deno.test("the gradient is the numeric one, in both directions", () => {
  const sequence = sequenceOf(layoutOf([...CONTACT, ...PROSE].join("\n"), []));
  const errors = [0.5, -1, 2];
  for (const isBackward of [false, true]) {
    const lstm = new Lstm(errors.length, isBackward, seededRandom(1));
    const gradient = new Float64Array(lstm.weights.length);
    const loss = dot(errors, lstm.forward(sequence));
    lstm.backward(errors, gradient);
    lstm.weights.forEach((weight, i) => {
      lstm.weights[i] += 1e-6;
      assert(Math.abs((dot(errors, lstm.forward(sequence)) - loss) / 1e-6 - gradient[i]) < 1e-4, `weight ${i}`);
      lstm.weights[i] = weight;
    });
  }
});

Deno.test("a network tells pages apart that differ only in the order of their blocks", () => {
  const samples = layoutsOf(140, (i, some) => i % 2 ? [...some(CONTACT), ...PROSE] : [...PROSE, ...some(CONTACT)])
    .map((layout, i) => ({ sequence: sequenceOf(layout), isOnTopic: i % 2 === 1 }));
  const network = trainBilstm(samples.slice(0, 100), DEFAULT_HYPERPARAMETERS);
  assert.deepEqual(samples.slice(100).filter(({ sequence, isOnTopic }) => network(sequence) > 0 !== isOnTopic), []);
});

Deno.test("the sure verdicts decide a doubtful page by its layout, if layout tells them apart", () => {
  const probabilities = Array.from({ length: 122 }, (_, i) => i < 2 ? 0.2 : i % 2 ? 0.9 : 0.01);
  function featuresOf(blocksOf) {
    const pages = layoutsOf(122, blocksOf).map((layout, i) => ({ url: `http://a.test/${i}`, features: { layout } }));
    return new PageKinds(DEFAULT_HYPERPARAMETERS).featuresOf(pages, probabilities);
  }
  const [[, isOther], [hasKind]] = featuresOf((i, some) => i % 2 ? ["Name", ...some(CONTACT)] : some(PROSE));
  assert(hasKind > 1 && isOther > 1);
  const unrelated = featuresOf((_, some) => some([...CONTACT, ...PROSE]));
  assert(unrelated.flat().every((value = 0) => value < 0.3));
});
