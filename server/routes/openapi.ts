// The parts that route descriptions share.
import { z } from "zod";

type Json<Schema> = { "application/json": { schema: Schema } };

const problemSchema = z.object({
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  errors: z.array(z.object({ field: z.string(), detail: z.string() })).optional(),
}).meta({ id: "Problem" });

export const PROBLEMS = {
  "4XX": {
    description: "RFC 9457 problem details",
    content: { "application/problem+json": { schema: problemSchema } },
  },
};

export function json<Schema extends z.ZodType>(schema: Schema): { required: true; content: Json<Schema> } {
  return { required: true, content: { "application/json": { schema } } };
}

export function answer<Schema extends z.ZodType>(
  description: string,
  schema: Schema,
): { description: string; content: Json<Schema> } {
  return { description, content: { "application/json": { schema } } };
}

/** An answer that is not JSON. */
export function text(description: string, ...types: string[]): { description: string; content: Record<string, never> } {
  const entries = types.map((type) => [type, { schema: { type: "string" } }]);
  return { description, content: Object.fromEntries(entries) };
}
