import { LRUCache } from "lru-cache";
import { Mailbox } from "../mailbox.ts";
import type { ToCoordinator } from "../messages.ts";
import type { Transport } from "../transports/transport.ts";
import { comparePair } from "./compare_pair.ts";
import { type CompareRequest, compareRequestSchema, type CompareResult } from "./messages.ts";

const CACHED_ANSWERS = 16;

/** The change detector: says how two versions of a page differ, and whether a reader would care. */
export class ChangeDetector {
  readonly #mailbox: Mailbox<CompareRequest, ToCoordinator>;
  /** A request that takes long is sent again, and must not be computed again. */
  readonly #answers = new LRUCache<string, Promise<CompareResult["changes"]>>({ max: CACHED_ANSWERS });

  /** `onError` is for a failed transport. A pair that cannot be compared counts as a significant change. */
  constructor(transport: Transport, onError: (error: unknown) => void) {
    this.#mailbox = new Mailbox(transport, compareRequestSchema);
    this.#mailbox.listen({
      message: (request, { from }) => void this.#answer(request, from).catch(onError),
      error: onError,
    });
  }

  close(): Promise<void> {
    return this.#mailbox.close();
  }

  async #answer(request: CompareRequest, to: string): Promise<void> {
    const { crawl, id, pairs } = request;
    const key = `${crawl} ${id}`;
    const changes = this.#answers.get(key) ?? Array.fromAsync(pairs, (pair) => comparePair(pair, request));
    this.#answers.set(key, changes);
    this.#mailbox.send(to, { type: "compared", crawl, id, changes: await changes });
  }
}
