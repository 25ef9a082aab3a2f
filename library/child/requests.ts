// What a collection's methods take. A JavaScript program can pass anything.
import { z } from "zod";
import { count, share } from "../../core/config/quantities.ts";
import { fieldError, InputError } from "../../core/errors.ts";
import { exportRequestSchema } from "../../core/export/request.ts";

/** The options of `search`. */
export const searchSchema = z.strictObject({
  topic: z.string().optional(),
  region: z.string().optional(),
  minScore: share.optional(),
  use: exportRequestSchema.shape.use,
  limit: count(1).default(10),
  cursor: count(0).nullish().transform((cursor) => cursor ?? undefined),
  duplicates: z.boolean().default(false),
  kept: z.boolean().optional(),
  meaning: z.boolean().optional(),
  verdicts: z.boolean().optional(),
  passages: z.boolean().optional(),
});

/** The request of `export`. Records are objects, so they have no format. */
export const exportSchema = exportRequestSchema.omit({ format: true }).strict();

/** The options of `page`. */
export const pageSchema = z.strictObject({ markdown: z.boolean().default(false) });

/** Throws an `InputError` that names the option at fault. */
export function checked<Schema extends z.ZodType>(schema: Schema, input: unknown, method: string): z.output<Schema> {
  const { success, data, error } = schema.safeParse(input);
  if (success) return data;
  const [issue] = error.issues;
  if (issue.code !== "unrecognized_keys") throw fieldError(issue.path.join(".") || "options", `${issue.message}.`);
  throw new InputError(`${issue.keys[0]} is not an option of ${method}.`, { field: issue.keys[0] });
}

/** Throws an `InputError` unless the argument is text. */
export function checkedText(input: unknown, name: string): string {
  if (typeof input !== "string") throw fieldError(name, "expected text.");
  return input;
}
