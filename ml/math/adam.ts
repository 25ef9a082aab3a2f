/** Adam (Kingma and Ba, 2015) on one array of weights. Add to `gradient`, and then call `step`. */
export class Adam {
  readonly gradient: Float64Array;
  readonly #mean: Float64Array;
  readonly #squares: Float64Array;
  #steps = 0;

  constructor(private readonly weights: number[] | Float64Array) {
    [this.gradient, this.#mean, this.#squares] = [0, 1, 2].map(() => new Float64Array(weights.length));
  }

  /** Moves the weights against the gradient of `samples` samples, with an L2 penalty of strength `decay`. */
  step(samples: number, rate: number, decay: number): void {
    const { weights } = this;
    this.#steps++;
    const corrected = rate * Math.sqrt(1 - 0.995 ** this.#steps) / (1 - 0.9 ** this.#steps);
    for (let i = 0; i < weights.length; i++) {
      const gradient = this.gradient[i] / samples + decay * weights[i];
      this.#mean[i] += 0.1 * (gradient - this.#mean[i]);
      this.#squares[i] += 0.005 * (gradient ** 2 - this.#squares[i]);
      weights[i] -= corrected * this.#mean[i] / (Math.sqrt(this.#squares[i]) + 1e-4);
    }
    this.gradient.fill(0);
  }
}
