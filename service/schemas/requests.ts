import { z } from "zod";
import { exportRequestSchema } from "../../core/export/request.ts";
import { optionsSchema } from "../../core/config/options.ts";
import { count } from "../../core/config/quantities.ts";
import { keepFailingDuration, roundInterval } from "../../core/config/recrawl.ts";
import { NAMED_ENCODERS } from "../../core/config/encoder.ts";
import { yesOrNo } from "../../core/config/yes_or_no.ts";

/** Any other name would let a caller read the server's folders, or make it download and run any model. */
const encoder = z.enum([...NAMED_ENCODERS.keys()], { error: "expected multilingual or english" }).optional()
  .describe("also judge pages by meaning; on first use, the answer waits for the model's download");

/** Letters of any script, which no system reads as a path. */
const NAME = /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}_ -]{0,62}[\p{L}\p{M}\p{N}_-])?$/u;
const MAX_NAME_BYTES = 255;

const folderName = z.string().normalize().refine(
  (name) => NAME.test(name) && new TextEncoder().encode(name).length <= MAX_NAME_BYTES,
  "expected up to 64 letters, digits, spaces, - and _, with a letter or digit first",
).meta({ pattern: NAME.source });

/** The options of a new crawl. No caller may name a file on the server, set its workers, or start a shard. */
export const newCrawlSchema = optionsSchema
  .omit({ natsCreds: true, natsCa: true, natsCert: true, natsKey: true, workers: true, browser: true })
  .omit({ cluster: true, shard: true })
  .extend({
    encoder,
    allowPrivate: z.boolean().optional()
      .describe("follow links to private addresses (default: if the scope is web, and all seeds are private)"),
    id: folderName.optional().describe("the name of the crawl's folder (default: from its topic or first seed)"),
  });

/** The options that may change on resuming. None changes where requests go, so stored secrets cannot leak. */
export const resumeSchema = optionsSchema.pick({
  ...{
    maxPages: true,
    maxDepth: true,
    documents: true,
    submitForms: true,
    formPages: true,
    include: true,
    exclude: true,
  },
  ...{ delay: true, perHost: true, concurrency: true, timeout: true, maxBytes: true, retries: true, render: true },
  ...{ content: true, ignore: true, field: true, item: true, track: true },
}).extend({ encoder, retryFailed: z.boolean().optional().describe("give the URLs that failed another try") });

/** The limits that may change at any time, also while a crawl runs. */
export const limitsSchema = resumeSchema.pick({
  ...{ maxPages: true, delay: true, perHost: true, concurrency: true, timeout: true, maxBytes: true, retries: true },
});

/** The options of one round of revisits. */
export const recrawlSchema = z.strictObject({
  all: z.boolean().optional().describe("revisit every page now, or as many as the budget allows"),
  budget: count(1).optional().describe("most page requests in the round"),
  keepFailing: keepFailingDuration.optional().describe("how long the pages of a failing site are kept"),
});

const LEAST_INTERVAL_SECONDS = 60;

/** How often to recrawl, and the options of each round. */
export const scheduleSchema = recrawlSchema.extend({
  every: roundInterval(LEAST_INTERVAL_SECONDS).describe("from one round's start to the next: seconds, or such as 6h"),
});

/** A checked schedule, with its durations in seconds. */
export type Schedule = z.output<typeof scheduleSchema>;

/** Seeds to add. */
export const seedsSchema = z.strictObject({ seeds: z.array(z.string()).min(1) });
/** Examples to add. */
export const examplesSchema = z.strictObject({ examples: optionsSchema.shape.examples.unwrap().min(1) });

const limit = count(1, 200).default(50).describe("most items, up to 200");
const rows = yesOrNo.optional().describe("add the values of the crawl's fields");
const filter = exportRequestSchema.pick({ topic: true, region: true, minScore: true }).strict();

/** Which part of a list to return. */
export const pagingQuery = z.strictObject({
  limit,
  cursor: count(0).optional().describe("the `next` of the answer before"),
});

/** Which pages to list. */
export const pagesQuery = filter.extend({
  ...pagingQuery.shape,
  kept: yesOrNo.default(true).describe("false lists the pages that were fetched but not kept"),
  unsure: yesOrNo.optional().describe("instead, the pages without a mark, those nearest to the threshold first"),
  rows,
});

/** Which forms to list. */
export const formsQuery = filter.extend({
  ...pagingQuery.shape,
  search: z.string().optional().describe("words that are all in a form's title, addresses, labels or options"),
  type: exportRequestSchema.shape.type,
});

/** Which queries through forms to list. */
export const queriesQuery = pagingQuery.extend({ form: exportRequestSchema.shape.form });

/** Which changes to list. */
export const changesQuery = pagingQuery.extend({
  significant: yesOrNo.default(false).describe("only changes that a reader would care about"),
});

/** Which changes a feed holds. Other parameters pass, since feed readers add their own. */
export const feedQuery = z.object({
  ...filter.shape,
  limit: count(1, 1000).default(100).describe("most entries, up to 1000"),
  significant: yesOrNo.default(true).describe("false includes the minor changes"),
});

/** A full-text search. */
export const searchQuery = filter.extend({
  q: z.string().describe('words, "phrases", prefixes* and -exclusions'),
  ...pagingQuery.shape,
  kept: yesOrNo.default(true).describe("false searches the pages that were fetched but not kept"),
  meaning: yesOrNo.default(true).describe("false ranks by words alone, though the crawl has an encoder"),
  rows,
  passages: yesOrNo.optional().describe("give each page's best passage, with the link to its section"),
});

/** An export as a stream. */
export const exportQuery = exportRequestSchema.strict().extend({
  format: exportRequestSchema.shape.format.unwrap().default("jsonl").describe("markdown comes as a zip"),
});
