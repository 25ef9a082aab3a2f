// One direction of an LSTM, with backpropagation through time. The network is so small that plain loops train it in less
// time than a tensor library takes to load.
import { sigmoid } from "../math/logistic.ts";
import { STEP_SIZE } from "./blocks.ts";

/** Quicker than `Math.tanh`. */
function tanh(x: number): number {
  return 2 * sigmoid(2 * x) - 1;
}

/** What one step has computed. `gates` holds the input, forget, cell and output gates side by side. */
interface Step {
  /** The step's input, then the state before it, then a 1 for the bias. */
  input: Float64Array;
  gates: Float64Array;
  cell: Float64Array;
}

/** An LSTM whose output is the mean of its states. */
export class Lstm {
  /** A row for each of a step's inputs, with a weight for each gate. */
  readonly weights: Float64Array;
  readonly #steps: Step[] = [];
  #length = 0;

  constructor(private readonly units: number, private readonly isBackward: boolean, random: () => number) {
    this.weights = Float64Array.from({ length: (STEP_SIZE + units + 1) * 4 * units }, () => random() - 0.5);
  }

  /** Reads a sequence, and keeps what `backward` needs. */
  forward(sequence: Float32Array): Float64Array {
    const { units, weights } = this;
    const width = 4 * units;
    const length = this.#length = sequence.length / STEP_SIZE;
    const output = new Float64Array(units);
    for (let t = 0; t < length; t++) {
      const { input, gates, cell } = this.#stepAt(t);
      const start = (this.isBackward ? length - 1 - t : t) * STEP_SIZE;
      for (let i = 0; i < STEP_SIZE; i++) input[i] = sequence[start + i];
      gates.fill(0);
      for (let i = 0; i < input.length; i++) {
        const value = input[i];
        if (value) { for (let g = 0; g < width; g++) gates[g] += value * weights[i * width + g]; }
      }
      for (let g = 0; g < width; g++) gates[g] = g >= 2 * units && g < 3 * units ? tanh(gates[g]) : sigmoid(gates[g]);
      const next = this.#stepAt(t + 1).input;
      for (let u = 0; u < units; u++) {
        cell[u] = (t && gates[units + u] * this.#steps[t - 1].cell[u]) + gates[u] * gates[2 * units + u];
        output[u] += (next[STEP_SIZE + u] = gates[3 * units + u] * tanh(cell[u])) / length;
      }
    }
    return output;
  }

  /** Adds the weights' gradient for the last sequence to `gradient`, given the loss's gradient by the output. */
  backward(outputErrors: ArrayLike<number>, gradient: Float64Array): void {
    const { units, weights } = this;
    const width = 4 * units;
    const stateErrors = new Float64Array(units);
    const cellErrors = new Float64Array(units);
    const errors = new Float64Array(width);
    for (let t = this.#length - 1; t >= 0; t--) {
      const { input, gates, cell } = this.#steps[t];
      for (let u = 0; u < units; u++) {
        const write = gates[u];
        const keep = gates[units + u];
        const candidate = gates[2 * units + u];
        const read = gates[3 * units + u];
        const squashed = tanh(cell[u]);
        const stateError = stateErrors[u] + outputErrors[u] / this.#length;
        const cellError = cellErrors[u] + stateError * read * (1 - squashed ** 2);
        errors[u] = cellError * candidate * write * (1 - write);
        errors[units + u] = t && cellError * this.#steps[t - 1].cell[u] * keep * (1 - keep);
        errors[2 * units + u] = cellError * write * (1 - candidate ** 2);
        errors[3 * units + u] = stateError * squashed * read * (1 - read);
        cellErrors[u] = cellError * keep;
      }
      for (let i = 0; i < input.length; i++) {
        const value = input[i];
        if (value) { for (let g = 0; g < width; g++) gradient[i * width + g] += value * errors[g]; }
      }
      for (let u = 0; u < units; u++) {
        stateErrors[u] = 0;
        for (let g = 0; g < width; g++) stateErrors[u] += errors[g] * weights[(STEP_SIZE + u) * width + g];
      }
    }
  }

  #stepAt(t: number): Step {
    return this.#steps[t] ??= {
      input: new Float64Array(STEP_SIZE + this.units + 1).fill(1, -1),
      gates: new Float64Array(4 * this.units),
      cell: new Float64Array(this.units),
    };
  }
}
