const LEAST_REST_MS = 700;
/** Resting ten times as long as the work took keeps it cheap for the server, in a large crawl too. */
const REST_FACTOR = 10;

/**
 * Gives a function to call with anything that changes when `work` should be done again. `signal` ends it.
 * @param {() => Promise<void>} work
 * @param {AbortSignal} signal
 * @returns {(version: unknown) => void}
 */
export function refresher(work, signal) {
  /** @type {unknown} */
  let wanted;
  /** @type {unknown} */
  let done;
  let isBusy = false;
  let previousMs = 0;

  async function catchUp() {
    isBusy = true;
    while (done !== wanted && !signal.aborted) {
      const version = wanted;
      const startedAt = performance.now();
      // The shell reports a lost connection, and this loop tries again.
      await work().then(() => done = version, () => {});
      const tookMs = performance.now() - startedAt;
      // One slow answer does not count, since the server may have had to start a query process for it.
      const rest = Math.max(LEAST_REST_MS, REST_FACTOR * Math.min(tookMs, previousMs));
      previousMs = tookMs;
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    isBusy = false;
  }

  return (version) => {
    wanted = version;
    if (!isBusy) catchUp();
  };
}
