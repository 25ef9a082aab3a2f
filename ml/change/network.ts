import type { Features } from "./features.ts";

/** A dense layer as TensorFlow.js lays it out: the kernel has one row for each input. */
export interface Layer {
  kernel: number[];
  bias: number[];
}

/** A feed-forward net with ReLU between its layers. It gives the log-odds that one edit is significant. */
export interface Network {
  inputs: string[];
  layers: Layer[];
}

/** The features in the order of the net's `inputs`. */
export function inputOf(inputs: string[], features: Features): number[] {
  return inputs.map((name) => features[name] ?? 0);
}

/** The probability that the edit is significant. A plain loop, since TensorFlow.js takes a second to load. */
export function probabilityOf({ inputs, layers }: Network, features: Features): number {
  let values = inputOf(inputs, features);
  for (const [depth, { kernel, bias }] of layers.entries()) {
    const sums = [...bias];
    for (let i = 0; i < values.length; i++) {
      if (values[i] === 0 || (depth > 0 && values[i] < 0)) continue;
      for (let unit = 0; unit < sums.length; unit++) sums[unit] += values[i] * kernel[i * sums.length + unit];
    }
    values = sums;
  }
  return 1 / (1 + Math.exp(-values[0]));
}
