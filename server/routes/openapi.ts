// The parts that route descriptions share.
import { z } from "zod";

type Json<Schema> = { "application/json": { schema: Schema } };

/** The body of every error response. */
export const problemSchema = z.object({
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  errors: z.array(z.object({ field: z.string(), detail: z.string() })).optional(),
}).meta({ id: "Problem" });

/** The path parameter of a route for one crawl. */
export const idSchema = z.object({ id: z.string() });

/** The error responses that every guarded route has. */
export const PROBLEMS = {
  "4XX": {
    description: "RFC 9457 problem details",
    content: { "application/problem+json": { schema: problemSchema } },
  },
};

/** Describes a required JSON request body. */
export function jsonBody<Schema extends z.ZodType>(schema: Schema): { required: true; content: Json<Schema> } {
  return { required: true, content: { "application/json": { schema } } };
}

/** Describes a JSON response. */
export function jsonResponse<Schema extends z.ZodType>(
  description: string,
  schema: Schema,
): { description: string; content: Json<Schema> } {
  return { description, content: { "application/json": { schema } } };
}

/** Describes a response that is not JSON, in each of these media types. */
export function textResponse(
  description: string,
  ...types: string[]
): { description: string; content: Record<string, never> } {
  const entries = types.map((type) => [type, { schema: { type: "string" } }]);
  return { description, content: Object.fromEntries(entries) };
}
