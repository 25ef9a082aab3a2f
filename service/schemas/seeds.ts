import { z } from "zod";
import { yesOrNo } from "../../core/config/yes_or_no.ts";
import { pagingQuery } from "./requests.ts";

/** Which seeds to list. */
export const seedsQuery = pagingQuery.extend({ failed: yesOrNo.optional().describe("only those that have failed") });

/** Which seed to remove. */
export const seedQuery = z.strictObject({ url: z.string() });

/** One part of the list of seeds. */
export const seedListSchema = z.object({
  items: z.array(z.object({
    url: z.string(),
    state: z.enum(["queued", "leased", "done", "redirected", "skipped", "failed"]),
    reason: z.string().nullable().describe("why it failed"),
    detail: z.string().nullable().describe("what went wrong, or the target of a redirect"),
  })),
  next: z.int().nullable().describe("the cursor of the next part"),
});
