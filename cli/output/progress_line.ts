import process from "node:process";
import { isLive, PLAIN_LINE_MS, printable, say, write } from "./terminal.ts";

const CLEAR_LINE = "\r\x1b[K";

/** One line of progress on standard error: rewritten on a terminal, and elsewhere printed now and then. */
export class ProgressLine implements Disposable {
  readonly #isLive = isLive();
  #printedAt = performance.now();

  show(text: string): void {
    // A line that wraps could not be cleared.
    const width = (process.stderr.columns || Infinity) - 1;
    if (this.#isLive) return write(Deno.stderr, CLEAR_LINE + printable(text).slice(0, width));
    if (performance.now() - this.#printedAt < PLAIN_LINE_MS) return;
    this.#printedAt = performance.now();
    say(text);
  }

  /** Prints a message that stays. */
  notice(message: string): void {
    this.clear();
    say(message);
  }

  clear(): void {
    if (this.#isLive) write(Deno.stderr, CLEAR_LINE);
  }

  [Symbol.dispose](): void {
    this.clear();
  }
}

/** Runs `work` with a progress line, which is gone by the time that its result can be printed. */
export async function withProgressLine<Result>(work: (progress: ProgressLine) => Promise<Result>): Promise<Result> {
  using progress = new ProgressLine();
  return await work(progress);
}
