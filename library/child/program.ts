// The child's side of the connection. This loads before any npm package is there, so it imports none.
import { messageOf, UserError } from "../../core/errors.ts";
import { explainImportError } from "../../core/packages/install.ts";
import type { Answer, Callback, PlainError, Reply, Request } from "../protocol.d.ts";
import { AnswerSlot } from "./answer_slot.ts";

/** Stands for the error that a function of the program threw. The program has kept the error itself. */
class CallbackError extends Error {}

/** The program that started this process. The process exits when the program goes. */
export class Program {
  readonly #slot = new AnswerSlot();
  readonly #gone = new AbortController();
  /** Aborts just before the exit, which ends a download's process. */
  readonly signal: AbortSignal = this.#gone.signal;

  /** Replies to each request with what `handle` gives or throws. */
  serve(handle: (name: string, args: unknown[]) => Promise<unknown>): void {
    const input = new Worker(new URL("./input.ts", import.meta.url), { type: "module", name: "input" });
    input.postMessage(this.#slot.memory);
    input.onmessage = async ({ data }: MessageEvent<Request | null>) => {
      const { id, name, args } = data ?? this.#exit();
      try {
        this.#send({ id, result: await handle(name, args) });
      } catch (error) {
        this.#send({ id, error: error instanceof CallbackError ? "threw" : plainError(explainImportError(error)) });
      }
    };
  }

  /** Calls one of the program's functions, and blocks until it returns. Anything but a number comes back as text. */
  call(callback: Callback["callback"], ...args: unknown[]): number | string {
    this.#send({ callback, args });
    const { answer, text }: Answer = JSON.parse(this.#slot.take() ?? this.#exit());
    if (answer === "threw") throw new CallbackError(`The program's ${callback} threw an error.`);
    return answer === "number" ? Number(text) : text;
  }

  /** Hands a warning to the program's `onNotice`. */
  readonly notify = (message: string): void => void this.call("onNotice", message);

  #send(message: Reply | Callback): void {
    const bytes = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
    try {
      for (let sent = 0; sent < bytes.length;) sent += Deno.stdout.writeSync(bytes.subarray(sent));
    } catch {
      this.#exit();
    }
  }

  #exit(): never {
    this.#gone.abort();
    Deno.exit();
  }
}

function plainError(error: unknown): PlainError {
  if (!(error instanceof Error)) return { name: "Error", message: messageOf(error) };
  const { name, message, stack } = error;
  const cause = error.cause === undefined ? undefined : plainError(error.cause);
  if (!(error instanceof UserError)) return { name, message, stack, cause };
  return { name, message, cause, code: error.code, field: error.field, detail: error.detail };
}
