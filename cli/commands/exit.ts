export const EXIT = {
  /** Also when some pages failed. */
  done: 0,
  failed: 1,
  wrongCall: 2,
  /** By Ctrl-C, as shells count it. */
  interrupted: 130,
} as const;

/** Calls `stop` on Ctrl-C, or when the system asks the process to end, until the result is disposed of. */
export function onInterrupt(stop: () => void): Disposable {
  const signals: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"];
  for (const signal of signals) Deno.addSignalListener(signal, stop);
  return { [Symbol.dispose]: () => signals.forEach((signal) => Deno.removeSignalListener(signal, stop)) };
}
