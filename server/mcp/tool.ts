// What the tools share: their form, and the bounds on their answers.
import type { ToolAnnotations } from "@modelcontextprotocol/server";
import { z } from "zod";
import { count } from "../../core/config/quantities.ts";
import type { CrawlManager } from "../../service/manager/crawl_manager.ts";

/** One tool. Whatever `output` does not name is left out of the answer. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  annotations: ToolAnnotations;
  input: Input;
  output: Output;
  /** `signal` aborts when the client cancels the call, or leaves. */
  run(crawls: CrawlManager, input: z.output<Input>, signal: AbortSignal): Promise<z.output<Output>>;
  /** The answer as texts, for clients that do not read structured content. By default its JSON. */
  texts?(output: z.output<Output>): string[];
}

/** Infers a tool's types from its schemas. */
export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>(tool: Tool<Input, Output>): Tool {
  return tool;
}

/** The annotations of a tool that only reads what is stored. */
export const READS_STORE: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };

/** The input that names a crawl. */
export const crawlId = z.string().describe("a crawl's id, as crawl or list gives it");

/** The inputs of a tool that gives a list in parts. */
export const paging = {
  limit: count(1, 50).default(10).describe("most items, up to 50 (default: 10)"),
  cursor: count(0).optional().describe("the `next` of the answer before"),
};

/** About 10,000 tokens of English. */
const LIST_CHARACTERS = 40_000;

/** Reads up to `limit` items, or fewer if they would make too long an answer. Its cursor then leads to the rest. */
export async function readFitting<List extends { items: unknown[] }>(
  limit: number,
  read: (limit: number) => Promise<List>,
): Promise<List> {
  const list = await read(limit);
  let characters = 0;
  const fitting = list.items.findIndex((item) => (characters += JSON.stringify(item).length) > LIST_CHARACTERS);
  return fitting < 0 ? list : read(Math.max(1, fitting));
}

/** The text, or its start and an ellipsis. A page decides how long its title is. */
export function clip(text: string, most = 300): string {
  return text.length <= most ? text : `${text.slice(0, wholeCharacterAt(text, most))}…`;
}

/** `index`, or the one before if it would part a surrogate pair. */
export function wholeCharacterAt(text: string, index: number): number {
  return text.codePointAt(index - 1)! > 0xffff ? index - 1 : index;
}
