const [EMPTY, FULL, CLOSED] = [0, 1, 2];
const [STATE, LENGTH] = [0, 1];
/** The client cuts an answer short, so that it fits even if JSON escapes each character. */
const BYTES = 1024;

/** Shared memory in which one thread hands a line of text to another that is blocked waiting for it. */
export class AnswerSlot {
  readonly #header: Int32Array;
  readonly #text: Uint8Array;

  constructor(readonly memory: SharedArrayBuffer = new SharedArrayBuffer(BYTES)) {
    this.#header = new Int32Array(memory, 0, 2);
    this.#text = new Uint8Array(memory, this.#header.byteLength);
  }

  put(line: string): void {
    const bytes = new TextEncoder().encode(line);
    this.#text.set(bytes);
    this.#header[LENGTH] = bytes.length;
    this.#wake(FULL);
  }

  close(): void {
    this.#wake(CLOSED);
  }

  /** Blocks until there is a line. Returns undefined once the slot is closed. */
  take(): string | undefined {
    // The wake-up for the last line may come late, when this already waits for the next.
    while (Atomics.load(this.#header, STATE) === EMPTY) Atomics.wait(this.#header, STATE, EMPTY);
    if (Atomics.compareExchange(this.#header, STATE, FULL, EMPTY) === CLOSED) return undefined;
    return new TextDecoder().decode(this.#text.slice(0, this.#header[LENGTH]));
  }

  #wake(state: number): void {
    Atomics.store(this.#header, STATE, state);
    Atomics.notify(this.#header, STATE);
  }
}
