// A page's history is a list of intervals in seconds, oldest first, as little-endian 32-bit floats. An interval in
// which the page changed is positive. A run of intervals in which it did not is one negative sum.

const MAX_INTERVALS = 32;
const BYTES = 4;
const DAY = 86_400;
/** One prior interval of each kind keeps the estimate finite when every visit, or none, saw a change. */
const PRIOR_INTERVAL = DAY / 2;
const MIN_INTERVAL = 0.001;

/** The history after one more visit, `intervalSeconds` after the last. It never passes 128 bytes. */
export function recordVisit(history: Uint8Array | null, intervalSeconds: number, changed: boolean): Uint8Array {
  const intervals = intervalsOf(history);
  // A clock that was set back gives an interval below zero.
  const seconds = Number.isFinite(intervalSeconds) ? Math.max(intervalSeconds, MIN_INTERVAL) : MIN_INTERVAL;
  if (changed) intervals.push(seconds);
  else intervals.push((intervals.at(-1)! < 0 ? intervals.pop()! : 0) - seconds);
  const kept = intervals.slice(-MAX_INTERVALS);
  const view = new DataView(new ArrayBuffer(kept.length * BYTES));
  kept.forEach((interval, i) => view.setFloat32(i * BYTES, interval, true));
  return new Uint8Array(view.buffer);
}

/**
 * Changes a second: the likeliest rate Δ of a Poisson process, which solves Σ t / (e^(Δt) − 1) over the intervals
 * with a change = Σ t over those without. It allows for several changes between two visits.
 */
export function changeRate(history: Uint8Array | null): number {
  const intervals = [PRIOR_INTERVAL, -PRIOR_INTERVAL, ...intervalsOf(history)];
  const changed = intervals.filter((t) => t > 0);
  const unchanged = -intervals.reduce((sum, t) => sum + Math.min(t, 0), 0);
  let low = 0;
  let high = changed.length / unchanged;
  for (let step = 0; step < 30; step++) {
    const rate = (low + high) / 2;
    if (changed.reduce((sum, t) => sum + t / Math.expm1(rate * t), 0) > unchanged) low = rate;
    else high = rate;
  }
  return high;
}

function intervalsOf(history: Uint8Array | null): number[] {
  if (!history) return [];
  const view = new DataView(history.buffer, history.byteOffset, history.byteLength);
  return Array.from({ length: history.length / BYTES }, (_, i) => view.getFloat32(i * BYTES, true));
}
