// @ts-check
// The errors of core/errors.ts, as a program gets them.
/** @import { ErrorDetails } from "../index.d.ts" */

class UserError extends Error {
  /**
   * @param {string | undefined} message
   * @param {ErrorDetails & Required<Pick<ErrorDetails, "code">>} details
   */
  constructor(message, details) {
    super(message, details);
    this.code = details.code;
    this.field = details.field;
    this.detail = details.detail ?? this.message;
  }
}

/** The call or one of its input files is wrong. */
export class InputError extends UserError {
  /** @override @readonly */
  name = "InputError";

  /** @param {string} [message] @param {ErrorDetails} [details] */
  constructor(message, details) {
    super(message, { ...details, code: details?.code ?? "invalid" });
  }
}

/** The call was right, but the job could not be done. */
export class JobError extends UserError {
  /** @override @readonly */
  name = "JobError";

  /** @param {string} [message] @param {ErrorDetails} [details] */
  constructor(message, details) {
    super(message, { ...details, code: details?.code ?? "failed" });
  }
}

/**
 * Makes an error from the child process into one of this process.
 * @param {import("../protocol.d.ts").PlainError} plain
 * @returns {Error}
 */
export function errorOf({ name, message, stack, cause, ...details }) {
  const options = cause && { cause: errorOf(cause) };
  if (name === "InputError") return new InputError(message, { ...details, ...options });
  if (name === "JobError") return new JobError(message, { ...details, ...options });
  return Object.assign(new Error(message, options), { name, stack });
}
