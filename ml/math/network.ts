// The model behind page scores and link ranks: a linear term plus one small layer of ReLU units. The first feature is
// always 1, and stands in for every bias. So near any input the network is exactly a weighted sum of its features,
// which is how a score is explained.
import { dot, fitLogistic, type Row } from "./logistic.ts";

/** The weights of a network. */
export interface Network {
  /** One for each feature. */
  linear: number[];
  /** A row for each feature, with a weight for each unit. */
  hidden: number[];
  /** One for each unit. */
  output: number[];
}

const MAX_UNITS = 64;
const sums = new Float64Array(MAX_UNITS);

/** The units' values before the ReLU. The next call overwrites them. */
export function activationsOf({ linear, hidden, output }: Network, features: ArrayLike<number>): Float64Array {
  const units = output.length;
  for (let unit = 0; unit < units; unit++) sums[unit] = 0;
  for (let i = 0; i < linear.length; i++) {
    const value = features[i];
    if (value === 0) continue;
    for (let unit = 0, at = i * units; unit < units; unit++, at++) sums[unit] += value * hidden[at];
  }
  return sums;
}

/** The network's output, in log-odds. */
export function logitOf(network: Network, features: ArrayLike<number>): number {
  const { linear, output } = network;
  const activations = activationsOf(network, features);
  let logit = dot(linear, features);
  for (let unit = 0; unit < output.length; unit++) if (activations[unit] > 0) logit += output[unit] * activations[unit];
  return logit;
}

/** The weights whose dot product with these features is `logitOf`. */
export function localWeights(network: Network, features: ArrayLike<number>): number[] {
  return meanWeights(network, features, features);
}

/** The mean of `localWeights` on the straight line between two inputs. Times their difference, it gives the outputs'. */
export function meanWeights(network: Network, from: ArrayLike<number>, to: ArrayLike<number>): number[] {
  const { linear, hidden, output } = network;
  const before = activationsOf(network, from).slice();
  const after = activationsOf(network, to);
  const outputs = output.map((weight, unit) => {
    const [a, b] = [before[unit], after[unit]];
    const activeShare = a === b ? Number(a > 0) : (Math.max(0, b) - Math.max(0, a)) / (b - a);
    return weight * activeShare;
  });
  return linear.map((weight, i) =>
    outputs.reduce((sum, out, unit) => sum + out * hidden[i * output.length + unit], weight)
  );
}

/** Fits the linear term to the rows, with an L2 penalty of strength `l2` on its change. */
export function adapted(network: Network, rows: Row[], l2: number): Network {
  const residuals = rows.map((row) => ({ ...row, offset: logitOf(network, row.features) }));
  const changes = fitLogistic(residuals, network.linear.length, l2);
  return { ...network, linear: network.linear.map((weight, i) => weight + changes[i]) };
}

/** The network with `logit` added to every output. */
export function shifted(network: Network, logit: number): Network {
  return { ...network, linear: network.linear.with(0, network.linear[0] + logit) };
}
