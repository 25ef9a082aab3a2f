import { FORM_KINDS } from "../../core/forms/kinds.ts";
import type { FormVector } from "./features.ts";

/** The number of classes. */
export const KIND_COUNT = FORM_KINDS.length;

/** The probability of each kind. `weights` has a row of `KIND_COUNT` numbers for each bucket, in units of `scale`. */
export function softmax(
  { buckets, values }: FormVector,
  weights: Int8Array | Float32Array,
  scale: number = 1,
): number[] {
  const logits = new Array<number>(KIND_COUNT).fill(0);
  for (let i = 0; i < buckets.length; i++) {
    for (let kind = 0; kind < KIND_COUNT; kind++) logits[kind] += values[i] * weights[buckets[i] * KIND_COUNT + kind];
  }
  const highest = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(scale * (logit - highest)));
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}
