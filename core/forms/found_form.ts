import { z } from "zod";
import { fieldSchema, submissionSchema } from "../html/page.ts";

const probability = z.number().min(0).max(1);

/** Validates a `FoundForm` that an agent reports. */
export const foundFormSchema = z.object({
  action: z.string(),
  method: z.enum(["get", "post", "dialog"]),
  fields: z.array(fieldSchema),
  /** Only a GET form has one, and none that release 0.1 stored. */
  submission: submissionSchema.optional(),
  /** The classifier's probability that it is a search form. */
  searchable: probability,
  /** A search box takes some words. A database's query form asks about the parts of a record. */
  type: z.enum(["search-box", "database"]),
  /** For each topic, how well the form's own words fit it. Empty for a search box, whose words say nothing. */
  scores: z.array(probability),
});

/** A searchable form on a fetched page. */
export type FoundForm = z.infer<typeof foundFormSchema>;
