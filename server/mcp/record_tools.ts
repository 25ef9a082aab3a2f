// The tools that list a crawl's records.
import { z } from "zod";
import { count } from "../../core/config/quantities.ts";
import { exportRequestSchema } from "../../core/export/request.ts";
import { changeSchema, pageCardSchema, paged } from "../../service/schemas/records.ts";
import { clip, crawlId, defineTool, paging, readFitting, READS_STORE, type Tool } from "./tool.ts";

const TEXT_CHARACTERS = 4000;

const filter = exportRequestSchema.pick({ topic: true, region: true, minScore: true, use: true }).shape;

const passageSchema = z.object({
  url: z.string().describe("the page, with the #anchor of the section if it has one"),
  title: z.string(),
  headings: z.array(z.string()).describe("those above the passage, the outermost first"),
  text: z.string(),
  score: z.number(),
});

const search = defineTool({
  name: "search",
  title: "Search a crawl",
  description: "Search the pages that a crawl has kept, in any language. Gives the best passage of each matching " +
    "page, the best first, with a URL to cite. Use read for the whole page. This does not search the web.",
  annotations: READS_STORE,
  input: z.strictObject({
    id: crawlId,
    query: z.string().describe('a question or words; also "phrases", prefixes* and -exclusions'),
    ...filter,
    ...paging,
    // Each passage is cut from its whole page, within the query's deadline.
    limit: count(1, 20).default(10).describe("most passages, up to 20 (default: 10)"),
  }),
  output: paged(passageSchema).extend({ total: z.int().describe("how many match in all") }),
  run: (crawls, { id, query, limit, ...options }, signal) =>
    readFitting(limit, async (limit) => {
      const found = await crawls.records(id, signal)("search", query, {
        ...{ ...options, limit, duplicates: false, passages: true },
      });
      const items = found.items.map(({ url, title, headings = [], snippet, text = snippet, score }) => (
        {
          url,
          title: clip(title),
          headings: headings.map((text) => clip(text)),
          text: clip(text, TEXT_CHARACTERS),
          score,
        }
      ));
      return { ...found, items };
    }),
});

const pages = defineTool({
  name: "pages",
  title: "List a crawl's pages",
  description: "List the pages that a crawl has kept, the newest first, each with the start of its text.",
  annotations: READS_STORE,
  input: z.strictObject({ id: crawlId, ...filter, ...paging }),
  output: paged(pageCardSchema.pick({ url: true, title: true, excerpt: true, topics: true })),
  run: (crawls, { id, limit, ...options }, signal) =>
    readFitting(limit, async (limit) => {
      const { items, next } = await crawls.records(id, signal)("pages", { ...options, limit, kept: true });
      return { items: items.map((page) => ({ ...page, title: clip(page.title) })), next };
    }),
});

const changes = defineTool({
  name: "changes",
  title: "List a crawl's changes",
  description: "List how a crawl's pages have changed, the newest first, each with a one-line summary and a diff. " +
    "Only a recrawl finds changes.",
  annotations: READS_STORE,
  input: z.strictObject({
    id: crawlId,
    significant: z.boolean().default(false).describe("only changes that a reader would care about"),
    ...paging,
  }),
  output: paged(changeSchema),
  run: (crawls, { id, limit, ...options }, signal) =>
    readFitting(limit, async (limit) => {
      const { items, next } = await crawls.records(id, signal)("changes", { ...options, limit });
      return { items: items.map(clipChange), next };
    }),
});

function clipChange(change: z.output<typeof changeSchema>): z.output<typeof changeSchema> {
  const fields = Object.entries(change.fields)
    .map(([name, { before, after }]) => [name, { before: before && clip(before), after: after && clip(after) }]);
  const { title, diff } = change;
  return { ...change, title: clip(title), diff: clip(diff, TEXT_CHARACTERS), fields: Object.fromEntries(fields) };
}

/** The tools that list a crawl's records. */
export const RECORD_TOOLS: Tool[] = [search, pages, changes];
