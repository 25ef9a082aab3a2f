import type { QueryName, QueryResult } from "../queries.ts";
import { type QueryCall, type QueryReply, unwrap } from "./messages.ts";

/**
 * Runs queries in a Worker, which starts with the first of them. SQLite blocks its thread, and the main thread has
 * the coordinators. A query cannot be stopped here, so those that may take long belong in a `QueryPool`.
 */
export class ReaderThread implements Disposable {
  readonly #pending = new Map<number, (reply: QueryReply) => void>();
  #worker: Worker | undefined;
  #nextId = 0;

  async run<Name extends QueryName>(call: QueryCall<Name>): Promise<QueryResult<Name>> {
    const id = this.#nextId++;
    const reply = new Promise<QueryReply>((resolve) => this.#pending.set(id, resolve));
    this.#worker ??= this.#start();
    this.#worker.postMessage({ id, ...call });
    return unwrap<Name>(await reply.finally(() => this.#pending.delete(id)));
  }

  [Symbol.dispose](): void {
    this.#worker?.terminate();
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module", name: "reader" });
    worker.onmessage = ({ data }: MessageEvent<QueryReply>) => this.#pending.get(data.id)!(data);
    return worker;
  }
}
