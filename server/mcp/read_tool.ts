import { z } from "zod";
import { optionsSchema } from "../../core/config/options.ts";
import { count } from "../../core/config/quantities.ts";
import { fieldError } from "../../core/errors.ts";
import { USES } from "../../core/rights/uses.ts";
import { clip, crawlId, defineTool, type Tool, wholeCharacterAt } from "./tool.ts";

/** The tool that gives one page as Markdown. */
export const READ_TOOL: Tool = defineTool({
  name: "read",
  title: "Read a page",
  description: "Read the main content of one page or document (PDF, Word and others) as Markdown. With `id`, it " +
    "comes from that crawl, and nothing is fetched. Without, it is fetched now, if robots.txt allows. A long text " +
    "comes in parts: pass the answer's `next` as `offset`.",
  annotations: { readOnlyHint: true, openWorldHint: true },
  input: z.strictObject({
    url: z.string().describe("an http or https URL"),
    id: crawlId.optional().describe("the crawl that holds the page; leave it out to fetch the page"),
    offset: count(0).default(0).describe("the `next` of the answer before"),
    length: count(100, 100_000).default(20_000).describe("most characters, from 100 to 100000 (default: 20000)"),
    render: optionsSchema.shape.render.describe(
      "for a fetch: run the page's scripts never, always, or if it needs that",
    ),
  }),
  output: z.object({
    url: z.string().describe("where its redirects ended"),
    title: z.string(),
    fetchedAt: z.string(),
    reserved: z.array(z.enum(USES)).describe("the uses that the page or its site does not allow"),
    markdown: z.string().describe("this part"),
    next: z.int().nullable().describe("the offset of what follows, if any"),
    total: z.int().describe("the length of the whole text"),
    notices: z.array(z.string()).optional().describe("what a fetch had to say, such as that the page needs rendering"),
  }),
  async run(crawls, { url, id, offset, length, render }, signal) {
    const page = id === undefined
      ? await crawls.pages.fetch(url, { render, mayReuse: offset > 0 }, signal)
      : await crawls.records(id, signal)("markdown", url);
    const total = page.markdown.length;
    if (offset > total) throw fieldError("offset", `the text ends at ${total}`);
    const end = endOfPart(page.markdown, offset, length);
    const markdown = page.markdown.slice(offset, end);
    return { ...page, title: clip(page.title), markdown, next: end < total ? end : null, total };
  },
  texts: ({ markdown, ...about }) => [markdown, JSON.stringify(about)],
});

/** A part ends after a paragraph, a line or a word, if its second half has one. */
function endOfPart(text: string, offset: number, length: number): number {
  if (offset + length >= text.length) return text.length;
  const part = text.slice(offset, offset + length);
  const end = ["\n\n", "\n", " "].map((gap) => part.lastIndexOf(gap) + gap.length).find((end) => end > length / 2);
  return end ? offset + end : wholeCharacterAt(text, offset + length);
}
