// BiLSTM inference as a plain loop. It gives the same result as TensorFlow.js, much faster and with nothing to load.
import { dot, sigmoid } from "../math/logistic.ts";
import { STEP_SIZE } from "./features.ts";

/** One direction, in Keras's layout: each row holds the input, forget, cell and output gates side by side. */
export interface Lstm {
  kernel: number[];
  recurrent: number[];
  bias: number[];
}

/** The weights of a bidirectional LSTM with one output. */
export interface Bilstm {
  forward: Lstm;
  backward: Lstm;
  /** Weights on the last state of each direction, and then the bias. */
  output: number[];
}

function hardSigmoid(x: number): number {
  return x < -2.5 ? 0 : x > 2.5 ? 1 : 0.2 * x + 0.5;
}

/** Quicker than `Math.tanh`. */
function tanh(x: number): number {
  return 2 * sigmoid(2 * x) - 1;
}

function lastState({ kernel, recurrent, bias }: Lstm, sequence: Float32Array, isBackward: boolean): number[] {
  const width = bias.length;
  const units = width / 4;
  const steps = sequence.length / STEP_SIZE;
  const gates = [...bias];
  const state = new Array<number>(units).fill(0);
  const cell = [...state];
  for (let step = 0; step < steps; step++) {
    const start = (isBackward ? steps - 1 - step : step) * STEP_SIZE;
    for (let g = 0; g < width; g++) {
      let sum = bias[g];
      for (let i = 0; i < STEP_SIZE; i++) sum += sequence[start + i] * kernel[i * width + g];
      for (let u = 0; u < units; u++) sum += state[u] * recurrent[u * width + g];
      gates[g] = sum;
    }
    for (let u = 0; u < units; u++) {
      cell[u] = hardSigmoid(gates[units + u]) * cell[u] + hardSigmoid(gates[u]) * tanh(gates[2 * units + u]);
      state[u] = hardSigmoid(gates[3 * units + u]) * tanh(cell[u]);
    }
  }
  return state;
}

/** The log-odds that the page is on the topic. */
export function bilstmLogit({ forward, backward, output }: Bilstm, sequence: Float32Array): number {
  return dot(output, [...lastState(forward, sequence, false), ...lastState(backward, sequence, true), 1]);
}
