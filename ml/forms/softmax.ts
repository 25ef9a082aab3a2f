import { FORM_KINDS } from "../../core/forms/kinds.ts";
import type { FormVector } from "./features.ts";

export const KINDS = FORM_KINDS.length;

/** The chance of each kind. `weights` has a row of `KINDS` numbers for each bucket, in units of `scale`. */
export function chancesOf(
  { buckets, values }: FormVector,
  weights: Int8Array | Float32Array,
  scale: number = 1,
): number[] {
  const logits = new Array<number>(KINDS).fill(0);
  for (let i = 0; i < buckets.length; i++) {
    for (let kind = 0; kind < KINDS; kind++) logits[kind] += values[i] * weights[buckets[i] * KINDS + kind];
  }
  const highest = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(scale * (logit - highest)));
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}
