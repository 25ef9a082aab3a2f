// Logistic regression over a few named features, and how to explain its result.

/** One training example. */
export interface Row {
  features: ArrayLike<number>;
  /** From 0 to 1. */
  target: number;
  /** 1 by default. */
  weight?: number;
  /** Log-odds that are added to the row's prediction. 0 by default. */
  offset?: number;
}

/** What one feature adds to the log-odds of a score. */
export interface Contribution {
  feature: string;
  value: number;
  weight: number;
  contribution: number;
}

/** Turns log-odds into a probability. */
export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/** The dot product, over the length of `weights`. */
export function dot(weights: ArrayLike<number>, features: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < weights.length; i++) sum += weights[i] * features[i];
  return sum;
}

/** The features' contributions, largest first, without those that are zero. */
export function contributionsOf(
  names: readonly string[],
  weights: number[],
  features: ArrayLike<number>,
): Contribution[] {
  return names.map((feature, i) => ({
    feature,
    value: features[i],
    weight: weights[i],
    contribution: features[i] * weights[i],
  }))
    .filter(({ contribution }) => contribution !== 0)
    .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
}

/** Solves `matrix · x = vector` in place, for a positive definite matrix of which the upper half is given. */
function solve(matrix: Float64Array[], vector: Float64Array): Float64Array {
  const size = vector.length;
  for (let i = 0; i < size; i++) {
    for (let j = i + 1; j < size; j++) {
      const factor = matrix[i][j] / matrix[i][i];
      for (let k = j; k < size; k++) matrix[j][k] -= factor * matrix[i][k];
      vector[j] -= factor * vector[i];
    }
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let j = i + 1; j < size; j++) vector[i] -= matrix[i][j] * vector[j];
    vector[i] /= matrix[i][i];
  }
  return vector;
}

/** Fits `size` weights to the rows by `steps` of Newton's method, with an L2 penalty of strength `l2`. */
export function fitLogistic(rows: Row[], size: number, l2: number, steps: number = 3): number[] {
  const weights = new Array<number>(size).fill(0);
  const used = new Int32Array(size);
  for (let step = 0; step < steps && rows.length; step++) {
    const gradient = Float64Array.from(weights, (weight) => l2 * weight);
    const hessian = weights.map((_, i) => new Float64Array(size).fill(l2, i, i + 1));
    for (const { features, target, weight = 1, offset = 0 } of rows) {
      const probability = sigmoid(offset + dot(weights, features));
      // A floor under the curvature of badly predicted rows keeps a step from overshooting.
      const variance = weight * Math.max(probability * (1 - probability), Math.abs(probability - target) / 4);
      let count = 0;
      for (let i = 0; i < size; i++) if (features[i]) used[count++] = i;
      for (let a = 0; a < count; a++) {
        const line = hessian[used[a]];
        const value = features[used[a]];
        gradient[used[a]] += weight * (probability - target) * value;
        for (let b = a; b < count; b++) line[used[b]] += variance * value * features[used[b]];
      }
    }
    solve(hessian, gradient).forEach((change, i) => weights[i] -= change);
  }
  return weights;
}
