/**
 * Monotonic milliseconds, for delays and deadlines within one process. It stands still while the machine sleeps, so
 * it is never stored.
 */
export function now(): number {
  return performance.now();
}

/** Milliseconds since 1970, for every time that is stored. */
export function wallClock(): number {
  return Date.now();
}
