/** The call or one of its input files is wrong. The message names the cause and the fix. */
export class InputError extends Error {
  override readonly name = "InputError";
}

/** The call was right, but the job could not be done. The message names the cause and the fix. */
export class JobError extends Error {
  override readonly name = "JobError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
