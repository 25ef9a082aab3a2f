// Cross-validates the form classifier by host, then fits it to all the forms and writes ml/forms/weights.json.
// The file holds one `{ host, html, kinds }` a line, with a kind or null for each form in document order.
import { Buffer } from "node:buffer";
import { readRows } from "../bench/support/rows.ts";
import { FORM_KINDS, type FormKind } from "../core/forms/kinds.ts";
import { parsePage } from "../core/html/parse.ts";
import { BUCKETS, type FormVector, vectorOf } from "../ml/forms/features.ts";
import { chancesOf, KINDS } from "../ml/forms/softmax.ts";
import { seededRandom, shuffled } from "../ml/math/random.ts";

const FOLDS = 10;
const EPOCHS = 20;
const RATE = 0.1;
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
  const weights = new Float32Array(BUCKETS * KINDS);
  const mean = weights.slice();
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { kind, vector: { buckets, values: all } } of shuffled(samples, random)) {
      const values = all.map((value) => random() < DROPOUT ? 0 : value / (1 - DROPOUT));
      const errors = chancesOf({ buckets, values }, weights);
      errors[FORM_KINDS.indexOf(kind)] -= 1;
      buckets.forEach((bucket, i) => {
        for (let k = 0, at = bucket * KINDS; values[i] && k < KINDS; k++, at++) {
          weights[at] -= RATE * (errors[k] * values[i] + DECAY * weights[at]);
        }
      });
    }
    if (epoch >= EPOCHS / 2) weights.forEach((weight, at) => mean[at] += weight / (EPOCHS / 2));
  }
  const scale = mean.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) / 127;
  return { weights: Int8Array.from(mean, (weight) => Math.round(weight / scale)), scale };
}

/** Each form's kind, and the guess of a model that saw nothing from its host. */
function crossValidate(samples: Sample[]): { kind: FormKind; guess: FormKind }[] {
  const hosts = shuffled(new Set(samples.map(({ host }) => host)), seededRandom(1));
  const folds = [...Map.groupBy(samples, ({ host }) => hosts.indexOf(host) % FOLDS).values()];
  return folds.flatMap((held) => {
    const { weights } = fit(folds.filter((fold) => fold !== held).flat());
    return held.map(({ kind, vector }) => {
      const chances = chancesOf(vector, weights);
      return { kind, guess: FORM_KINDS[chances.indexOf(Math.max(...chances))] };
    });
  });
}

if (Deno.args.length !== 1) {
  console.error("Usage: deno run -A training/forms.ts FORMS.jsonl[.br]");
  Deno.exit(2);
}

const samples = readRows<{ host: string; html: string; kinds: (FormKind | null)[] }>(Deno.args[0])
  .flatMap(({ host, html, kinds }) =>
    parsePage(html, "http://site.test/").forms.flatMap((form, i) =>
      kinds[i] ? { host, kind: kinds[i], vector: vectorOf(form) } : []
    )
  );
const pairs = crossValidate(samples);
const right = pairs.filter(({ kind, guess }) => kind === guess);
for (const each of FORM_KINDS) {
  const [hits, wanted, guessed] = [
    right.filter(({ kind }) => kind === each).length,
    pairs.filter(({ kind }) => kind === each).length,
    pairs.filter(({ guess }) => guess === each).length,
  ];
  console.log(`${each.padEnd(18)} F1 ${(2 * hits / (wanted + guessed)).toFixed(3)}, ${wanted} forms`);
}
console.log(`accuracy ${(right.length / pairs.length).toFixed(3)}, ${pairs.length} forms`);

const { weights, scale } = fit(samples);
const model = { scale, weights: Buffer.from(weights.buffer).toString("base64") };
Deno.writeTextFileSync(new URL("../ml/forms/weights.json", import.meta.url), `${JSON.stringify(model, null, 2)}\n`);
