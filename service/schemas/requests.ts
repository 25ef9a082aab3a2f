import { z } from "zod";
import { exportRequestSchema } from "../../core/export/request.ts";
import { optionsSchema } from "../../core/config/options.ts";
import { count } from "../../core/config/quantities.ts";

/** No caller may name a file of the server. The workers are the server's, for all its crawls. */
export const newCrawlSchema = optionsSchema
  .omit({ natsCreds: true, natsCa: true, natsCert: true, natsKey: true, workers: true })
  .extend({
    id: z.string().regex(/^[a-z\d][\w-]{0,63}$/i, "expected up to 64 letters, digits, - and _").optional()
      .describe("the name of the crawl's folder (default: from its topic or first seed)"),
  });

/** Nothing here changes where requests go, so the stored secrets cannot be sent anywhere new. */
export const resumeSchema = optionsSchema.pick({
  ...{ maxPages: true, maxDepth: true, include: true, exclude: true },
  ...{ delay: true, perHost: true, concurrency: true, timeout: true, maxBytes: true, retries: true },
}).extend({ retryFailed: z.boolean().optional().describe("give the URLs that failed another try") });

export const recrawlSchema = z.strictObject({
  all: z.boolean().optional().describe("revisit every page now, due or not"),
  budget: count(1).optional().describe("most page requests in the round"),
});

export const seedsSchema = z.strictObject({ seeds: z.array(z.string()).min(1) });
export const examplesSchema = z.strictObject({ examples: optionsSchema.shape.examples.unwrap().min(1) });

export const idSchema = z.object({ id: z.string() });

const limit = count(1, 200).default(50).describe("most items, up to 200");
const filter = exportRequestSchema.pick({ topic: true, region: true, minScore: true }).strict();

export const pagingQuery = z.strictObject({
  limit,
  cursor: count(0).optional().describe("the `next` of the answer before"),
});

export const pagesQuery = filter.extend({
  ...pagingQuery.shape,
  kept: z.stringbool().default(true).describe("false lists the pages that were fetched but not kept"),
});

export const formsQuery = filter.extend(pagingQuery.shape);

export const changesQuery = pagingQuery.extend({
  significant: z.stringbool().default(false).describe("only changes that a reader would care about"),
});

export const searchQuery = filter.extend({
  q: z.string().describe('words, "phrases", prefixes* and -exclusions'),
  limit,
});

export const exportQuery = exportRequestSchema.strict().extend({
  format: z.enum(["jsonl", "csv", "warc"], {
    error: "expected jsonl, csv or warc; markdown is a folder, which only the command line writes",
  }).default("jsonl"),
});
