import type { Store } from "../../core/store/store.ts";

/** What the indexer's Worker is told: to index what is there, to do that and end, or to end at once. */
export type IndexerOrder = { type: "update" | "finish"; dir: string } | { type: "stop" };

/** A shorter run leaves its few pages to the first search, which spares it the Worker. */
const FIRST_CHECK_MS = 15_000;
const CHECK_MS = 5000;
/** New texts that are worth a segment. With an encoder, any are worth starting on. */
const BACKLOG = 5000;
/** A longer text counts as several. */
const BYTES_PER_TEXT = 10_000;
/** A run that took less than this for each text would be held up by indexing them, so the first search does that. */
const UNHURRIED_MS_PER_TEXT = 20;

/** Keeps the search index in step with a running crawl, in a Worker, so that a search has little to catch up on. */
export class Indexer {
  #worker: Worker | undefined;
  readonly #ended = Promise.withResolvers<void>();
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #startedAt = performance.now();
  #orderedAt: number;

  constructor(
    private readonly store: Pick<Store, "dir" | "textLog">,
    private readonly hasEncoder: boolean,
    private readonly notify: (message: string) => void,
  ) {
    this.#orderedAt = store.textLog.last;
    this.#timer = setInterval(() => this.#check(), CHECK_MS);
  }

  /** Indexes what is left, unless `stop` is called meanwhile. */
  async finish(): Promise<void> {
    clearInterval(this.#timer);
    if (this.#worker || this.hasEncoder || (this.#isLong && this.#isUnhurried)) this.#order("finish");
    if (this.#worker) await this.#ended.promise;
  }

  /** Ends after the segment or batch in hand. */
  async stop(): Promise<void> {
    clearInterval(this.#timer);
    this.#worker?.postMessage({ type: "stop" } satisfies IndexerOrder);
    if (this.#worker) await this.#ended.promise;
  }

  get #isLong(): boolean {
    return performance.now() - this.#startedAt >= FIRST_CHECK_MS;
  }

  get #isUnhurried(): boolean {
    return performance.now() - this.#startedAt >= UNHURRIED_MS_PER_TEXT * this.#backlog;
  }

  get #backlog(): number {
    const { textLog } = this.store;
    return Math.max(textLog.last - this.#orderedAt, textLog.bytesAfter(this.#orderedAt) / BYTES_PER_TEXT);
  }

  #check(): void {
    if (!this.#isLong || this.#backlog < (this.hasEncoder ? 1 : BACKLOG)) return;
    this.#orderedAt = this.store.textLog.last;
    this.#order("update");
  }

  #order(type: "update" | "finish"): void {
    if (!this.#worker) {
      const worker = this.#worker = new Worker(new URL("./indexer_worker.ts", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }: MessageEvent<string | null>) =>
        data === null ? this.#ended.resolve() : this.notify(data);
      // A Worker that closes itself may lose its last message.
      this.#ended.promise.then(() => worker.terminate());
      worker.onerror = (event) => {
        event.preventDefault();
        this.notify(`warning: Indexing for search has failed: ${event.message}`);
        this.#ended.resolve();
      };
    }
    this.#worker.postMessage({ type, dir: this.store.dir } satisfies IndexerOrder);
  }
}
