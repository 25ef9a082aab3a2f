import { InputError } from "../errors.ts";
import type { Example } from "../config/topic.ts";
import { cleanText, type InputResult, locationOf, nameOf, Problems, quote } from "./problems.ts";
import { parseSeed } from "./seed.ts";
import { headingWords } from "./table.ts";
import { readTextFile } from "./text_file.ts";
import { delimiterOfUrlTable, overflows, parseUrlTable, type UrlTable } from "./url_table.ts";

const LAYOUT = 'Start it with the line "url,topic", and leave the topic empty for an off-topic page.';
/** The most specific first. */
const TOPIC_HEADINGS = [/^topics?$/, /\btopics?\b/, /\b(labels?|categor(y|ies)|class|subject|theme)\b/];

/** Reads a CSV of `url,topic`. The rows of one URL become one example. */
export async function readExamples(path: string): Promise<InputResult<Example>> {
  const text = await readTextFile(path);
  const problems = new Problems(path);
  const delimiter = delimiterOfUrlTable(text, true) ?? ",";
  const table = await parseUrlTable(text, delimiter, path, problems);
  const topicColumn = table.rows.length > 0 ? findTopicColumn(table, path) : 0;
  const examples = new Map<string, Example>();
  for (const row of table.rows) {
    if (overflows(row, table.header)) {
      const problem = "has more cells than the header, and is skipped; put its URL in quotes";
      problems.add(row.line, row.cells.join(delimiter), problem);
      continue;
    }
    const url = row.cells[table.urlColumn];
    const topic = cleanText(row.cells[topicColumn] ?? "");
    const key = parseSeed(url)!.url;
    const earlier = examples.get(key);
    if (earlier && (earlier.topics.length === 0) !== (topic === "")) {
      problems.add(row.line, url, "is listed both with and without a topic; the topic is used");
    }
    const topics = new Set(earlier?.topics).add(topic);
    examples.set(key, { url: earlier?.url ?? url, topics: [...topics].filter(Boolean) });
  }
  return problems.toResult([...examples.values()], "example", LAYOUT);
}

function findTopicColumn({ header, urlColumn, rows }: UrlTable, path: string): number {
  if (header) {
    for (const heading of TOPIC_HEADINGS) {
      const column = header.cells.findIndex((cell, at) => at !== urlColumn && heading.test(headingWords(cell)));
      if (column >= 0) return column;
    }
    const headings = quote(header.cells.join(", "));
    throw new InputError(`${locationOf(path, header.line)}: the header ${headings} has no "topic" column. ${LAYOUT}`);
  }
  const others = new Set(rows.flatMap(({ cells }) => [...cells.keys()].filter((at) => at !== urlColumn && cells[at])));
  if (others.size === 1) return [...others][0];
  throw new InputError(`${nameOf(path)} does not show which column holds the topics. ${LAYOUT}`);
}
