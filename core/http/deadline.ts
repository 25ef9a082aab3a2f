import { FetchError } from "../fetch_error.ts";
import type { FetchRequest } from "./fetcher.ts";

/** Timers take a 32-bit delay. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/**
 * Tells running work that its request has timed out or was aborted. Far cheaper than an AbortSignal for each request.
 */
export interface Deadline {
  passed: boolean;
  onPassed?: () => void;
}

/** Runs `work`, but rejects at once when the request's time is up or its signal fires. */
export async function withDeadline<T>(
  { signal, timeoutMs }: FetchRequest,
  work: (deadline: Deadline) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const deadline: Deadline = { passed: false };
  const { promise, resolve, reject } = Promise.withResolvers<T>();
  function end(reason: unknown): void {
    reject(reason);
    deadline.passed = true;
    deadline.onPassed?.();
  }
  const onAbort = (): void => end(signal.reason);
  const onTimeout = (): void => end(new FetchError("timeout", `no whole response within ${timeoutMs / 1000} s`));
  const timer = setTimeout(onTimeout, Math.min(timeoutMs, MAX_TIMER_MS));
  signal.addEventListener("abort", onAbort);
  try {
    work(deadline).then(resolve, reject);
    return await promise;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", onAbort);
  }
}
