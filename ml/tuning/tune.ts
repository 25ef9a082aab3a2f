// Searches for the BiLSTM's hyperparameters within a time limit.
import { seededRandom } from "../math/random.ts";
import type { Hyperparameters } from "../relevance/hyperparameters.ts";
import { birdSwarm, type Search } from "./swarm.ts";

/** Each is searched on a logarithmic scale, and rounded to a multiple of its step. */
const RANGES: Record<keyof Hyperparameters, { min: number; max: number; step: number }> = {
  units: { min: 4, max: 16, step: 4 },
  learningRate: { min: 5e-4, max: 5e-2, step: 1e-4 },
  epochs: { min: 1, max: 8, step: 1 },
  batchSize: { min: 32, max: 256, step: 16 },
  decay: { min: 1e-6, max: 1e-2, step: 1e-6 },
};
const NAMES = Object.keys(RANGES) as (keyof Hyperparameters)[];
const BIRDS = 6;
/** A search is over when it has made this many proposals in a row that were tried before or would take too long. */
const PATIENCE = 100;

/** Settings that were tried, and their loss. */
export interface Trial {
  settings: Hyperparameters;
  loss: number;
}

/** What is to be minimised. */
export interface Task {
  /** The settings to beat. They are tried first, whatever the limit. */
  start: Hyperparameters;
  lossOf(settings: Hyperparameters): Promise<number>;
  /** How long `lossOf` takes, in any unit. */
  costOf(settings: Hyperparameters): number;
  /** Called after each trial. */
  onTrial?(trials: Trial[]): void;
}

/** How much a search may spend, and has spent, in one unit such as seconds. */
export interface Budget {
  limit: number;
  spent(): number;
}

/** A search of the unit cube that begins at `start`. */
export type Method = (start: number[]) => Search;

/** Searches with a bird swarm. */
export function bySwarm(seed: number): Method {
  return (start) => birdSwarm(start.length, BIRDS, seededRandom(seed), [start]);
}

/**
 * Searches for the settings with the lowest loss, and returns every trial in order. After the first, no trial starts
 * that is expected to end past the budget. `method` is a bird swarm by default.
 */
export async function tune(task: Task, budget: Budget, method: Method = bySwarm(1)): Promise<Trial[]> {
  const search = method(positionOf(task.start));
  const trials = new Map<string, Trial>();
  let position = search.next().value;
  let costSoFar = 0;
  for (let idle = 0; idle < PATIENCE; idle++) {
    const settings = trials.size ? settingsAt(position) : task.start;
    const key = NAMES.map((name) => settings[name]).join();
    const spent = budget.spent();
    const cost = task.costOf(settings);
    if (!trials.has(key) && (!trials.size || spent * (1 + cost / costSoFar) <= budget.limit)) {
      trials.set(key, { settings, loss: await task.lossOf(settings) });
      task.onTrial?.([...trials.values()]);
      costSoFar += cost;
      idle = 0;
    }
    position = search.next(trials.get(key)?.loss ?? Math.max(...trials.values().map(({ loss }) => loss))).value;
  }
  return [...trials.values()];
}

/** The trial with the lowest loss. Among equals the earliest, so the starting settings stay unless they are beaten. */
export function bestOf(trials: Trial[]): Trial {
  return trials.reduce((best, trial) => trial.loss < best.loss ? trial : best);
}

function settingsAt(position: number[]): Hyperparameters {
  const entries = NAMES.map((name, d) => {
    const { min, max, step } = RANGES[name];
    return [name, Number((step * Math.round(min * (max / min) ** position[d] / step)).toPrecision(6))];
  });
  return Object.fromEntries(entries);
}

function positionOf(settings: Hyperparameters): number[] {
  return NAMES.map((name) => {
    const { min, max } = RANGES[name];
    return Math.min(1, Math.max(0, Math.log(settings[name] / min) / Math.log(max / min)));
  });
}
