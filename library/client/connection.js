// @ts-check
import { spawn } from "node:child_process";
import { denoCommand, describeStartFailure } from "../deno_command.js";
import { splitLines } from "../lines.js";
import { errorOf, InputError, JobError } from "./errors.js";
/** @import { Socket } from "node:net" */
/** @import { Answer, Callback, Reply, Request } from "../protocol.d.ts" */

/** @typedef {Partial<Record<Callback["callback"], Function>>} Callbacks */

/** Of a wrong answer, only this much goes into the error. */
const MAX_ANSWER_LENGTH = 100;

/**
 * A child process that runs Godwit for this program. It keeps the program alive only while a request is open, and it
 * ends when its standard input does, and so with the program.
 */
export class Connection {
  #child;
  #callbacks;
  /** @type {Map<number, { resolve(result: unknown): void, reject(error: unknown): void }>} */
  #pending = new Map();
  #nextId = 0;
  /** @type {unknown} What one of the callbacks threw last. */
  #thrown;
  /** @type {Error | undefined} Why no more requests are taken. */
  #ended;
  /** @type {Promise<unknown>} */
  #exited;

  /**
   * @param {Callbacks} callbacks
   * @param {string} cwd The folder that relative paths start from.
   */
  constructor(callbacks, cwd) {
    for (const [field, callback] of Object.entries(callbacks)) {
      if (callback && typeof callback !== "function") throw new InputError(`${field}: expected a function.`, { field });
    }
    this.#callbacks = callbacks;
    const { command, args, env } = denoCommand("library/child/main.ts");
    const child = spawn(command, args, { cwd, env, stdio: ["pipe", "pipe", "inherit"], windowsHide: true });
    this.#child = child;
    this.#exited = new Promise((resolve) => child.on("close", resolve).on("error", resolve));
    child.on("error", (cause) => this.#end(new JobError(describeStartFailure(cause), { cause })));
    child.on("close", (code, signal) => {
      this.#end(new JobError(`Godwit's process ended unexpectedly, with ${signal ?? `exit status ${code}`}.`));
    });
    // A write fails only if the child has ended, which is reported above.
    child.stdin?.on("error", () => {});
    child.stdout?.on("data", splitLines((line) => this.#receive(line)));
  }

  /**
   * Runs one of the child's operations.
   * @template Result
   * @param {string} name
   * @param {...unknown} args
   * @returns {Promise<Result>}
   */
  request(name, ...args) {
    return new Promise((resolve, reject) => {
      if (this.#ended) throw this.#ended;
      const id = this.#nextId++;
      this.#send({ id, name, args });
      this.#pending.set(id, { resolve, reject });
      this.#keepAlive(true);
    });
  }

  /**
   * Iterates one of the child's lists. The child reads a batch only when the last one is used up.
   * @template Item
   * @param {string} name
   * @param {...unknown} args
   * @returns {AsyncGenerator<Item, void, undefined>}
   */
  async *iterate(name, ...args) {
    const list = await this.request("openList", name, args);
    try {
      for (let batch; (batch = await this.request("readList", list));) yield* /** @type {Item[]} */ (batch);
    } finally {
      if (!this.#ended) await this.request("closeList", list);
    }
  }

  /** Ends the child and waits for that. Open requests fail. */
  async close() {
    this.#end(new JobError("The collection is closed."));
    this.#keepAlive(true);
    await this.#exited;
  }

  /** @param {Error} error */
  #end(error) {
    if (this.#ended) return;
    this.#ended = error;
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
    this.#child.stdin?.end();
  }

  /** @param {Request | Answer} message */
  #send(message) {
    this.#child.stdin?.write(`${JSON.stringify(message, keepWrongValues)}\n`);
  }

  /** @param {string} line */
  #receive(line) {
    if (this.#ended) return;
    /** @type {Reply | Callback} */
    let message;
    try {
      message = JSON.parse(line);
    } catch (cause) {
      return this.#end(new JobError(`Godwit's process wrote what is no message: ${line.slice(0, 200)}`, { cause }));
    }
    if ("callback" in message) return this.#send(this.#answer(message));
    const { id, result, error } = message;
    if (error) this.#pending.get(id)?.reject(error === "threw" ? this.#thrown : errorOf(error));
    else this.#pending.get(id)?.resolve(result);
    this.#pending.delete(id);
    this.#keepAlive(this.#pending.size > 0);
  }

  /**
   * @param {Callback} call
   * @returns {Answer}
   */
  #answer({ callback, args }) {
    try {
      const value = this.#callbacks[callback]?.call(undefined, ...args);
      const text = callback === "onNotice" ? "" : String(value).slice(0, MAX_ANSWER_LENGTH);
      return { answer: typeof value === "number" ? "number" : "other", text };
    } catch (error) {
      this.#thrown = error;
      return { answer: "threw", text: "" };
    }
  }

  /** @param {boolean} isBusy */
  #keepAlive(isBusy) {
    const output = /** @type {Socket | null} */ (this.#child.stdout);
    for (const handle of [this.#child, output]) isBusy ? handle?.ref() : handle?.unref();
  }
}

/**
 * JSON would drop a function, so that a misspelt `scorer` went unnoticed. As null, the child refuses it by name.
 * @param {string} _key
 * @param {unknown} value
 */
function keepWrongValues(_key, value) {
  return ["function", "symbol", "bigint"].includes(typeof value) ? null : value;
}
