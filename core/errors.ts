/** What kind of error it is, for programs. The API turns it into a status code. */
export type ErrorCode = "invalid" | "forbidden" | "not-found" | "conflict" | "timeout" | "failed";

/** A message. One that mentions options is a function, which gets a way to name them: as flags, or as fields. */
type Message = string | ((option: (name: string) => string) => string);

interface Details extends ErrorOptions {
  code?: ErrorCode;
  field?: string;
  detail?: string;
}

/** An error that the user can act on. Its message names the cause and the fix, and calls options by their flags. */
export abstract class UserError extends Error {
  abstract readonly code: ErrorCode;
  /** The option at fault in camelCase, or a path into it such as `seeds.3`. */
  readonly field?: string;
  /** The message for API callers, which calls options by their field names. */
  readonly detail: string;

  constructor(message: Message = "", details: Details = {}) {
    const render = typeof message === "string" ? () => message : message;
    super(render(flagOf), details);
    this.field = details.field;
    this.detail = details.detail ?? render((name) => `"${name}"`);
  }
}

/** The call or one of its input files is wrong. The default code is `invalid`. */
export class InputError extends UserError {
  override readonly name = "InputError";
  readonly code: ErrorCode;

  constructor(message?: Message, details?: Details) {
    super(message, details);
    this.code = details?.code ?? "invalid";
  }
}

/** The call was right, but the job could not be done. The default code is `failed`. */
export class JobError extends UserError {
  override readonly name = "JobError";
  readonly code: ErrorCode;

  constructor(message?: Message, details?: Details) {
    super(message, details);
    this.code = details?.code ?? "failed";
  }
}

/** An `InputError` whose message is `field: detail`. */
export function fieldError(field: string, detail: string, code?: ErrorCode): InputError {
  return new InputError(`${field}: ${detail}`, { code, field, detail });
}

/** The flag of an option: `--max-pages` for `maxPages`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
