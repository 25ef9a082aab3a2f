import { z } from "zod";
import { moment } from "../config/moment.ts";
import { fieldList } from "../config/options.ts";
import { count, share } from "../config/quantities.ts";
import { yesOrNo } from "../config/yes_or_no.ts";
import { USES } from "../rights/uses.ts";
import { CHUNK_SIZE } from "./chunk_size.ts";
import { EXPORT_FORMATS, EXPORT_KINDS, type FormatName, type KindName } from "./kinds.ts";

/** What to export. The flags of `export` and the API's query parameters both come from it. */
export const exportRequestSchema = z.object({
  what: z.enum(Object.keys(EXPORT_KINDS) as KindName[]).default("pages").describe("which records"),
  format: z.enum(Object.keys(EXPORT_FORMATS) as FormatName[]).optional().describe(
    "by default jsonl, or what --out ends in",
  ),
  chunkSize: count(CHUNK_SIZE.least, CHUNK_SIZE.most).optional().describe(
    `the most characters in a chunk (default: ${CHUNK_SIZE.default})`,
  ),
  markdown: yesOrNo.optional().describe("add each page's Markdown to its record"),
  field: fieldList.optional().describe("a value to read from the stored pages, in place of the crawl's fields"),
  item: z.string().optional().describe("each match is one row (default: the crawl's)"),
  search: z.string().trim().min(1, "expected words to search for").optional().describe(
    "only the pages or forms that this search finds, the best match first",
  ),
  meaning: yesOrNo.optional().describe("false searches by words alone, though the crawl has an encoder"),
  type: z.enum(["database", "search-box"]).optional().describe("only forms of this type"),
  form: z.string().optional().describe("only queries through the form with this action"),
  topic: z.string().optional().describe("only pages of this topic"),
  region: z.string().optional().describe("only pages under this top-level domain"),
  minScore: share.optional().describe("only pages with at least this score, from 0 to 1"),
  top: count(1).optional().describe("only this many pages, the best first"),
  since: moment.optional().describe("only what is new or changed since a date, a time, or an age such as 7d"),
  significant: yesOrNo.optional().describe(
    "only changes that a reader would care about, which is the default for atom",
  ),
  use: z.enum(USES).optional().describe("leave out the pages that reserve this use"),
  duplicates: yesOrNo.default(true).describe("whether to include duplicate pages"),
});

/** A validated export request, with its defaults filled in. */
export type ExportRequest = z.output<typeof exportRequestSchema>;

/** A request with the pages that its `search` has found. */
export type MatchedExport = ExportRequest & { ids?: number[] };
