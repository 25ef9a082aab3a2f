/** How the BiLSTM is trained. */
export interface Hyperparameters {
  /** Of each direction. With the shipped network's number, training starts from its weights. */
  units: number;
  learningRate: number;
  epochs: number;
  batchSize: number;
  /** The weight of the L2 penalty. */
  decay: number;
}

/** For fitting the shipped network to a user's examples. */
export const DEFAULT_HYPERPARAMETERS: Hyperparameters = {
  units: 8,
  learningRate: 0.004,
  epochs: 3,
  batchSize: 64,
  decay: 1e-4,
};
