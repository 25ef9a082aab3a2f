import { InputError, JobError } from "../../core/errors.ts";
import type { Queries } from "./queries.ts";

type Arguments<Name extends keyof Queries> = Queries[Name] extends (store: never, ...rest: infer Rest) => unknown ? Rest
  : never;

/** Puts a query to one crawl. */
export type Ask = <Name extends keyof Queries>(
  name: Name,
  ...args: Arguments<Name>
) => Promise<ReturnType<Queries[Name]>>;

export interface Question {
  serial: number;
  dir: string;
  name: keyof Queries;
  args: unknown[];
}

export interface Answer {
  serial: number;
  result?: unknown;
  /** An error loses its class on the way, so its name comes along. */
  failure?: { name: string; error: Error };
}

/** Reads crawls in a Worker. SQLite blocks its thread, and a slow query must not hold up the coordinators. */
export class Reader {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module", name: "reader" });
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #serial = 0;

  constructor() {
    this.#worker.onmessage = ({ data: { serial, result, failure } }: MessageEvent<Answer>) => {
      const { resolve, reject } = this.#waiting.get(serial)!;
      this.#waiting.delete(serial);
      if (!failure) return resolve(result);
      const Known = [InputError, JobError].find(({ name }) => name === failure.name);
      reject(Known ? new Known(failure.error.message) : failure.error);
    };
  }

  at(dir: string): Ask {
    return (name, ...args) => {
      const serial = this.#serial++;
      const answer = Promise.withResolvers<unknown>();
      this.#waiting.set(serial, answer);
      this.#worker.postMessage({ serial, dir, name, args } satisfies Question);
      return answer.promise as Promise<never>;
    };
  }

  close(): void {
    this.#worker.terminate();
  }
}
