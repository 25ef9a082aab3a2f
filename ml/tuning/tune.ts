// Searches for the BiLSTM's hyperparameters within a time limit.
import { seededRandom } from "../math/random.ts";
import type { Hyperparameters } from "../relevance/hyperparameters.ts";
import { birdSwarm, type Search } from "./swarm.ts";

/** Each is searched on a logarithmic scale, and rounded to a multiple of its step. */
const RANGES: Record<keyof Hyperparameters, { least: number; most: number; step: number }> = {
  units: { least: 4, most: 16, step: 4 },
  learningRate: { least: 5e-4, most: 5e-2, step: 1e-4 },
  epochs: { least: 1, most: 8, step: 1 },
  batchSize: { least: 32, most: 256, step: 16 },
  decay: { least: 1e-6, most: 1e-2, step: 1e-6 },
};
const NAMES = Object.keys(RANGES) as (keyof Hyperparameters)[];
const BIRDS = 6;
/** A search is over when it has made this many proposals in a row that were tried before or would take too long. */
const PATIENCE = 100;

export interface Trial {
  settings: Hyperparameters;
  loss: number;
}

export interface Task {
  /** The settings to beat. They are tried first, whatever the limit. */
  start: Hyperparameters;
  lossOf(settings: Hyperparameters): Promise<number>;
  /** How long `lossOf` takes, in any unit. */
  costOf(settings: Hyperparameters): number;
  /** Called after each trial. */
  onTrial?(trials: Trial[]): void;
}

/** Both in one unit, such as seconds. */
export interface Allowance {
  limit: number;
  spent(): number;
}

/** A search of the unit cube that begins at `start`. */
export type Method = (start: number[]) => Search;

export function bySwarm(seed: number): Method {
  return (start) => birdSwarm(start.length, BIRDS, seededRandom(seed), [start]);
}

/** Returns every trial, in order. None is begun that would end past the limit, to judge by those before it. */
export async function tune(task: Task, allowance: Allowance, method: Method = bySwarm(1)): Promise<Trial[]> {
  const search = method(positionOf(task.start));
  const trials = new Map<string, Trial>();
  let position = search.next().value;
  let costSoFar = 0;
  for (let idle = 0; idle < PATIENCE; idle++) {
    const settings = trials.size ? settingsAt(position) : task.start;
    const key = NAMES.map((name) => settings[name]).join();
    const spent = allowance.spent();
    const cost = task.costOf(settings);
    if (!trials.has(key) && (!trials.size || spent * (1 + cost / costSoFar) <= allowance.limit)) {
      trials.set(key, { settings, loss: await task.lossOf(settings) });
      task.onTrial?.([...trials.values()]);
      costSoFar += cost;
      idle = 0;
    }
    position = search.next(trials.get(key)?.loss ?? Math.max(...trials.values().map(({ loss }) => loss))).value;
  }
  return [...trials.values()];
}

/** Among equals the earliest, so the starting settings stay unless they are beaten. */
export function bestOf(trials: Trial[]): Trial {
  return trials.reduce((best, trial) => trial.loss < best.loss ? trial : best);
}

function settingsAt(position: number[]): Hyperparameters {
  const entries = NAMES.map((name, d) => {
    const { least, most, step } = RANGES[name];
    return [name, Number((step * Math.round(least * (most / least) ** position[d] / step)).toPrecision(6))];
  });
  return Object.fromEntries(entries);
}

function positionOf(settings: Hyperparameters): number[] {
  return NAMES.map((name) => {
    const { least, most } = RANGES[name];
    return Math.min(1, Math.max(0, Math.log(settings[name] / least) / Math.log(most / least)));
  });
}
