import { z } from "zod";
import { moment } from "../config/moment.ts";
import { fieldList } from "../config/options.ts";
import { count, share } from "../config/quantities.ts";

/** What to export. The flags of `export` and the API's query parameters both come from it. */
export const exportRequestSchema = z.object({
  what: z.enum(["pages", "items", "failures", "links", "forms", "changes", "versions"]).default("pages").describe(
    "which records",
  ),
  format: z.enum(["jsonl", "csv", "markdown", "warc", "atom"]).optional().describe(
    "by default jsonl, or what --out ends in",
  ),
  field: fieldList.optional().describe("a value to read from the stored pages, in place of the crawl's fields"),
  item: z.string().optional().describe("each match is one row (default: the crawl's)"),
  topic: z.string().optional().describe("only pages of this topic"),
  region: z.string().optional().describe("only pages under this top-level domain"),
  minScore: share.optional().describe("only pages with at least this score, from 0 to 1"),
  top: count(1).optional().describe("only this many pages, the best first"),
  since: moment.optional().describe("only changes since a date, a time, or an age such as 7d"),
  significant: z.union([z.boolean(), z.stringbool()]).optional().describe(
    "only changes that a reader would care about, which is the default for atom",
  ),
  duplicates: z.union([z.boolean(), z.stringbool()]).default(true).describe("whether to include duplicate pages"),
});

/** A validated export request, with its defaults filled in. */
export type ExportRequest = z.output<typeof exportRequestSchema>;
