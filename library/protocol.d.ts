// What passes between a program and its child process: one JSON value a line, on the child's standard input and output.
import type { ErrorCode } from "./index.d.ts";

/** From the program. `child/operations.ts` has the names. */
export interface Request {
  id: number;
  name: string;
  args: unknown[];
}

/** From the child, once for each request. `threw` stands for the error of one of the program's own functions. */
export interface Reply {
  id: number;
  result?: unknown;
  error?: PlainError | "threw";
}

/** From the child: a call of one of the program's functions. The child waits until it has the `Answer`. */
export interface Callback {
  callback: "scorer" | "strategy" | "onNotice";
  args: unknown[];
}

/** From the program: what its function gave. A number is text too, since JSON has no `Infinity`. */
export interface Answer {
  answer: "number" | "other" | "threw";
  text: string;
}

/** An error as data. */
export interface PlainError {
  name: string;
  message: string;
  stack?: string;
  code?: ErrorCode;
  field?: string;
  detail?: string;
  cause?: PlainError;
}
