import { InputError, type UserError } from "./errors.ts";

/** No answer names more fields than this. */
export const MAX_FIELD_ERRORS = 20;

/** Several fields are wrong. Its code is theirs if they all have the same, and else `invalid`. */
export class FieldErrors extends InputError {
  constructor(readonly errors: UserError[]) {
    const [{ code }] = errors;
    super(errors.map(({ message }) => message).join("\n"), {
      code: errors.every((error) => error.code === code) ? code : "invalid",
      detail: errors.map(({ field, detail }) => `${field}: ${detail}`).join("; "),
    });
  }
}

/** Throws the errors as one, if there are any. */
export function throwAll(errors: UserError[]): void {
  if (errors.length) throw errors.length === 1 ? errors[0] : new FieldErrors(errors.slice(0, MAX_FIELD_ERRORS));
}
