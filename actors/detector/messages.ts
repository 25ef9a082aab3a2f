// The messages between a coordinator and the change detector, which are always in one process.
import { z } from "zod";
import { CHANGE_KINDS } from "../../core/export/records.ts";
import { selectorsSchema } from "../../core/fields/selectors.ts";
import { bytesSchema } from "../../core/page_summary.ts";
import { experienceSchema, observationSchema } from "../../ml/change/noise_memory.ts";

const responseSchema = z.object({ headers: z.array(z.tuple([z.string(), z.string()])), body: bytesSchema });

/** What the change detector receives. */
export const compareRequestSchema = z.object({
  type: z.literal("pairs"),
  crawl: z.string(),
  id: z.int(),
  selectors: selectorsSchema.optional(),
  track: z.array(z.string()),
  pairs: z.array(z.object({
    url: z.string(),
    /** Absent for a page that has just joined the collection. */
    before: responseSchema.optional(),
    after: responseSchema,
    experience: experienceSchema,
  })),
});

/** What the change detector answers. */
export const compareResultSchema = z.object({
  type: z.literal("compared"),
  crawl: z.string(),
  /** That of the request. */
  id: z.int(),
  /** One for each pair; null where nothing differs but white space and the like. */
  changes: z.array(
    z.object({
      kinds: z.array(z.enum(CHANGE_KINDS)),
      significant: z.boolean(),
      diff: z.string(),
      summary: z.string().optional(),
      fields: z.record(z.string(), z.object({ before: z.string().nullable(), after: z.string().nullable() }))
        .optional(),
      observation: observationSchema.optional(),
    }).nullable(),
  ),
});

/** Pairs of page versions to compare. */
export type CompareRequest = z.infer<typeof compareRequestSchema>;
/** The answer to a `CompareRequest`. */
export type CompareResult = z.infer<typeof compareResultSchema>;
