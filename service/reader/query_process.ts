import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { QueryCall, QueryReply } from "./messages.ts";

const CONFIG = fileURLToPath(new URL("../../deno.json", import.meta.url));
const ENTRY = fileURLToPath(new URL("./process.ts", import.meta.url));

/**
 * A child process that runs one query at a time. Only killing a process stops SQLite: its driver has no interrupt,
 * and a terminated Worker runs on until its statement ends.
 */
export class QueryProcess {
  readonly #child = spawn(Deno.execPath(), ["run", "-A", "--quiet", "--config", CONFIG, ENTRY, String(Deno.pid)], {
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  #reply: PromiseWithResolvers<QueryReply> | undefined;
  #onPreparing = (): void => {};
  #isAlive = true;

  constructor() {
    const fail = (error: Error): void => {
      this.#isAlive = false;
      this.#reply?.reject(error);
    };
    this.#child.on(
      "message",
      (reply: QueryReply) => reply.isPreparing ? this.#onPreparing() : this.#reply?.resolve(reply),
    );
    this.#child.on("error", fail);
    this.#child.on("exit", (code, signal) => fail(new Error(`A query process ended with ${signal ?? code}.`)));
  }

  get isAlive(): boolean {
    return this.#isAlive;
  }

  /** Rejects if the process ends first. */
  run(call: QueryCall, onPreparing: () => void): Promise<QueryReply> {
    this.#onPreparing = onPreparing;
    this.#reply = Promise.withResolvers();
    this.#child.send({ id: 0, ...call });
    return this.#reply.promise;
  }

  kill(): void {
    this.#isAlive = false;
    this.#child.kill("SIGKILL");
  }
}
