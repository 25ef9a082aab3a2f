import { isLive, PLAIN_LINE_MS, printable, say, write } from "./terminal.ts";

const CLEAR_LINE = "\r\x1b[K";

/** One line of progress on standard error: rewritten on a terminal, and elsewhere printed now and then. */
export class ProgressLine implements Disposable {
  readonly #isLive = isLive();
  #saidAt = performance.now();

  show(text: string): void {
    if (this.#isLive) return write(Deno.stderr, CLEAR_LINE + printable(text));
    if (performance.now() - this.#saidAt < PLAIN_LINE_MS) return;
    this.#saidAt = performance.now();
    say(text);
  }

  [Symbol.dispose](): void {
    if (this.#isLive) write(Deno.stderr, CLEAR_LINE);
  }
}
