// Searches for the numeric settings with the lowest loss, within a budget.
import { seededRandom } from "../math/random.ts";
import { birdSwarm, type Search } from "./swarm.ts";

const BIRDS = 6;
/** A search is over when it has made this many proposals in a row that were tried before or would take too long. */
const PATIENCE = 100;

type Numbers<Settings> = Record<keyof Settings, number>;

/** A setting is searched on a logarithmic scale, and rounded to a multiple of `step`. */
export interface Range {
  min: number;
  max: number;
  step: number;
}

/** Settings that were tried, and their loss. */
export interface Trial<Settings> {
  settings: Settings;
  loss: number;
}

/** What is to be minimised. */
export interface Task<Settings> {
  /** The settings to beat. They are tried first, whatever the limit. */
  start: Settings;
  ranges: Record<keyof Settings, Range>;
  lossOf(settings: Settings): number | Promise<number>;
  /** How long `lossOf` takes, in any unit. */
  costOf(settings: Settings): number;
  /** Called after each trial. */
  onTrial?(trials: Trial<Settings>[]): void;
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
export async function tune<Settings extends Numbers<Settings>>(
  task: Task<Settings>,
  budget: Budget,
  method: Method = bySwarm(1),
): Promise<Trial<Settings>[]> {
  const ranges = Object.entries(task.ranges) as [keyof Settings, Range][];
  const settingsAt = (position: number[]): Settings =>
    Object.fromEntries(ranges.map(([name, range], d) => [name, valueAt(position[d], range)])) as Settings;
  const search = method(ranges.map(([name, range]) => positionOf(task.start[name], range)));
  const trials = new Map<string, Trial<Settings>>();
  let position = search.next().value;
  let costSoFar = 0;
  for (let idle = 0; idle < PATIENCE; idle++) {
    const settings = trials.size ? settingsAt(position) : task.start;
    const key = ranges.map(([name]) => settings[name]).join();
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
export function bestOf<Settings>(trials: Trial<Settings>[]): Trial<Settings> {
  return trials.reduce((best, trial) => trial.loss < best.loss ? trial : best);
}

function valueAt(position: number, { min, max, step }: Range): number {
  return Number((step * Math.round(min * (max / min) ** position / step)).toPrecision(6));
}

function positionOf(value: number, { min, max }: Range): number {
  return Math.min(1, Math.max(0, Math.log(value / min) / Math.log(max / min)));
}
