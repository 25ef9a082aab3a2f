import { frame } from "./frames.ts";
import type { Exchange } from "./http_exchange.ts";
import type { Receiver, Transport } from "./transport.ts";

/** A caller posts at least once a second. One that has been silent for this long is gone. */
const IDLE_MS = 15_000;

interface OpenResponse {
  stream: ReadableStreamDefaultController<Uint8Array>;
  timer: ReturnType<typeof setTimeout>;
}

/** The HTTP transport of a listening agent. It replies on each caller's newest response, which stays open. */
export class HttpServerTransport implements Transport {
  readonly #responses = new Map<string, OpenResponse>();
  #receiver: Receiver | undefined;

  constructor(private readonly idleMs: number = IDLE_MS) {}

  readonly exchange: Exchange = (caller, payloads) => {
    this.#end(caller);
    let response: OpenResponse;
    return new ReadableStream({
      start: (stream) => {
        if (!this.#receiver) return stream.close();
        this.#responses.set(caller, response = { stream, timer: setTimeout(() => this.#end(caller), this.idleMs) });
        for (const payload of payloads) this.#receiver.message(caller, payload);
      },
      cancel: () => {
        clearTimeout(response.timer);
        if (this.#responses.get(caller) === response) this.#responses.delete(caller);
      },
    });
  };

  listen(receiver: Receiver): void {
    this.#receiver = receiver;
  }

  send(to: string, payload: Uint8Array): void {
    this.#responses.get(to)?.stream.enqueue(frame([payload]));
  }

  close(): Promise<void> {
    this.#receiver = undefined;
    for (const caller of this.#responses.keys()) this.#end(caller);
    return Promise.resolve();
  }

  #end(caller: string): void {
    const response = this.#responses.get(caller);
    clearTimeout(response?.timer);
    response?.stream.close();
    this.#responses.delete(caller);
  }
}
