import { z } from "zod";
import { CHANGE_KINDS } from "../../core/export/records.ts";
import type { QueryRecord, SearchFormRecord } from "../../core/forms/record.ts";
import { fieldSchema } from "../../core/html/page.ts";
import { USES } from "../../core/rights/uses.ts";
import type { PageListItem } from "../../core/store/browse.ts";
import type { PageDetails } from "../stored_page.ts";

/** One page of a list of `item`, with the cursor of the next. */
export function paged<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodInt> }> {
  return z.object({ items: z.array(item), next: z.int().nullable().describe("the cursor of what follows, if any") });
}

/** A fetched page, as lists show it. */
export const pageCardSchema = z.object({
  url: z.string(),
  title: z.string(),
  excerpt: z.string(),
  depth: z.int(),
  fetchedAt: z.iso.datetime(),
  topics: z.array(z.string()),
  scores: z.record(z.string(), z.number()),
  kept: z.boolean(),
  reason: z.enum(["off-topic", "gone", "noindex", "pending"]).nullable()
    .describe("why it is not kept; a pending page is relevant, and waits to be fetched again for its content"),
  mark: z.array(z.string()).nullable().describe("the topics that a user gave it as an example"),
}) satisfies z.ZodType<PageListItem>;

const rows = z.array(z.record(z.string(), z.string().nullable())).optional()
  .describe("if asked for: the values of the fields, in one row for the page or for each of its items");

/** An item of the list of pages. */
export const listedPageSchema = pageCardSchema.extend({ rows });

const formShape = { action: z.string(), method: z.string(), fields: z.array(fieldSchema) };

/** A fetched page, with its content. */
export const pageDetailsSchema = pageCardSchema.extend({
  content: z.object({
    type: z.string().describe("the media type that it was read as"),
    rendered: z.boolean().describe("whether its scripts were run"),
    reserved: z.array(z.enum(USES)).describe("the uses that the page or its site does not allow"),
    description: z.string(),
    lang: z.string(),
    published: z.string().nullable().describe("ISO 8601: a date, or a time as the page gives it"),
    authors: z.array(z.string()),
    image: z.string().nullable(),
    text: z.string(),
    forms: z.array(z.object({ kind: z.string(), ...formShape })),
    schema: z.array(z.record(z.string(), z.unknown())).describe("the things in its JSON-LD and microdata"),
    fields: z.record(z.string(), z.string().nullable()).describe("each field's value, or null if nothing matches"),
    markdown: z.string().optional().describe("its main content as Markdown, if that was asked for"),
  }).nullable().describe("null if the page's content is not stored"),
}) satisfies z.ZodType<PageDetails>;

/** A page that matches a search. */
export const searchResultSchema = z.object({
  url: z.string(),
  title: z.string(),
  snippet: z.string(),
  score: z.number(),
  highlights: z.array(z.array(z.int()).length(2)).describe("each match in the snippet, in UTF-16 code units"),
});

/** A search result as the API gives it, with its page's verdict. */
export const listedResultSchema = searchResultSchema.extend({
  ...pageCardSchema.pick({ topics: true, scores: true, kept: true, reason: true, mark: true }).partial().shape,
  headings: z.array(z.string()).optional().describe("of a passage: the headings over it, outermost first"),
  text: z.string().optional().describe("a passage's Markdown"),
  rows,
});

/** A searchable form. */
export const searchFormSchema = z.object({
  page: z.string(),
  title: z.string(),
  site: z.string(),
  region: z.string(),
  type: z.enum(["database", "search-box"]),
  ...formShape,
  template: z.string().nullable().describe("RFC 6570; only a GET form has one"),
  topics: z.array(z.string()),
  score: z.number(),
  records: z.int().describe("the distinct results that queries through it have given"),
  closed: z.string().nullable().describe("why it gets no further query, in a crawl that sends forms"),
}) satisfies z.ZodType<SearchFormRecord>;

/** A query that was sent through a form. */
export const formQuerySchema = z.object({
  form: z.string().describe("the form's action"),
  values: z.record(z.string(), z.string()).describe("what was filled in; other fields went with their defaults"),
  results: z.int().describe("on the pages that were read"),
  new: z.int().describe("the results that no earlier query through the form had"),
  requests: z.int(),
  url: z.string().describe("that of its first page"),
  at: z.iso.datetime(),
  error: z.string().nullable().describe("why its last page gave no list"),
}) satisfies z.ZodType<QueryRecord>;

/** A change that a recrawl saw. */
export const changeSchema = z.object({
  url: z.string(),
  title: z.string(),
  at: z.iso.datetime(),
  kinds: z.array(z.enum(CHANGE_KINDS)),
  significant: z.boolean(),
  diff: z.string().describe('lines start with "- ", "+ " or two spaces, and any other line is a remark'),
  summary: z.string().describe("one line: the edits that made it significant"),
  fields: z.record(z.string(), z.object({ before: z.string().nullable(), after: z.string().nullable() }))
    .describe("the fields whose values have changed"),
});

/** A URL that failed, and why. */
export const failureSchema = z.object({
  url: z.string(),
  reason: z.string(),
  detail: z.string(),
});
