/** Past either of these, no new request starts. */
const MOST_WAITING = { responses: 24, bytes: 4 * 1024 * 1024 };

/**
 * Lets responses be read one in each turn of the event loop. In between, the sockets are served, so a request that
 * has ended makes way for the next without waiting for other pages to be parsed.
 */
export class ParseQueue {
  #responses = 0;
  #bytes = 0;
  #last = Promise.resolve();

  constructor(private readonly onRoom: () => void) {}

  get isFull(): boolean {
    return this.#responses >= MOST_WAITING.responses || this.#bytes >= MOST_WAITING.bytes;
  }

  async awaitTurn(bytes: number): Promise<void> {
    this.#responses++;
    this.#bytes += bytes;
    await (this.#last = this.#last.then(() => new Promise((resolve) => setImmediate(resolve))));
    this.#responses--;
    this.#bytes -= bytes;
    this.onRoom();
  }
}
