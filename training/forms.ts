// Cross-validates the form classifier by host, then fits it to all the forms and writes ml/forms/weights.json.
// The file holds one `{ host, html, kinds }` a line, with a kind or null for each form in document order.
import { Buffer } from "node:buffer";
import { FORM_KINDS, type FormKind } from "../core/forms/kinds.ts";
import { readLabelledForms } from "../datasets/labelled_forms.ts";
import { BUCKETS, type FormVector, vectorOf } from "../ml/forms/features.ts";
import { KIND_COUNT, softmax } from "../ml/forms/softmax.ts";
import { seededRandom, shuffled } from "../ml/math/random.ts";

const FOLDS = 10;
const EPOCHS = 20;
const LEARNING_RATE = 0.1;
const DECAY = 0.001;
const DROPOUT = 0.3;

interface Sample {
  host: string;
  kind: FormKind;
  vector: FormVector;
}

/** Softmax regression by stochastic gradient descent with dropout, averaged over the later epochs, in 8 bits. */
function fit(samples: Sample[]): { weights: Int8Array; scale: number } {
  const random = seededRandom(1);
  const weights = new Float32Array(BUCKETS * KIND_COUNT);
  const mean = weights.slice();
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { kind, vector: { buckets, values: all } } of shuffled(samples, random)) {
      const values = all.map((value) => random() < DROPOUT ? 0 : value / (1 - DROPOUT));
      const errors = softmax({ buckets, values }, weights);
      errors[FORM_KINDS.indexOf(kind)] -= 1;
      buckets.forEach((bucket, i) => {
        for (let k = 0, at = bucket * KIND_COUNT; values[i] && k < KIND_COUNT; k++, at++) {
          weights[at] -= LEARNING_RATE * (errors[k] * values[i] + DECAY * weights[at]);
        }
      });
    }
    if (epoch >= EPOCHS / 2) weights.forEach((weight, at) => mean[at] += weight / (EPOCHS / 2));
  }
  const scale = mean.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) / 127;
  return { weights: Int8Array.from(mean, (weight) => Math.round(weight / scale)), scale };
}

/** Each form's kind, and the prediction of a model that saw nothing from its host. */
function crossValidate(samples: Sample[]): { kind: FormKind; predicted: FormKind }[] {
  const hosts = shuffled(new Set(samples.map(({ host }) => host)), seededRandom(1));
  const folds = [...Map.groupBy(samples, ({ host }) => hosts.indexOf(host) % FOLDS).values()];
  return folds.flatMap((heldOut) => {
    const { weights } = fit(folds.filter((fold) => fold !== heldOut).flat());
    return heldOut.map(({ kind, vector }) => {
      const probabilities = softmax(vector, weights);
      return { kind, predicted: FORM_KINDS[probabilities.indexOf(Math.max(...probabilities))] };
    });
  });
}

if (Deno.args.length !== 1) {
  console.error("Usage: deno run -A training/forms.ts FORMS.jsonl[.br]");
  Deno.exit(2);
}

const samples = readLabelledForms(Deno.args[0]).map(({ host, kind, form }) => ({ host, kind, vector: vectorOf(form) }));
const pairs = crossValidate(samples);
const right = pairs.filter(({ kind, predicted }) => kind === predicted);
for (const each of FORM_KINDS) {
  const [hits, wanted, predictedCount] = [
    right.filter(({ kind }) => kind === each).length,
    pairs.filter(({ kind }) => kind === each).length,
    pairs.filter(({ predicted }) => predicted === each).length,
  ];
  console.log(`${each.padEnd(18)} F1 ${(2 * hits / (wanted + predictedCount)).toFixed(3)}, ${wanted} forms`);
}
console.log(`accuracy ${(right.length / pairs.length).toFixed(3)}, ${pairs.length} forms`);

const { weights, scale } = fit(samples);
const model = { scale, weights: Buffer.from(weights.buffer).toString("base64") };
Deno.writeTextFileSync(new URL("../ml/forms/weights.json", import.meta.url), `${JSON.stringify(model, null, 2)}\n`);
