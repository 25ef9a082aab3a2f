import { InputError } from "../errors.ts";
import type { Topic } from "../config/topic.ts";
import { parseDocument, textValue, type Value } from "./document.ts";
import { type InputResult, locationOf, Problems, quote } from "./problems.ts";
import { isComment } from "./table.ts";
import { readTextFile } from "./text_file.ts";
import { topicsOf } from "./topic_shapes.ts";
import { delimiterOfTopicTable, parseTopicTable } from "./topic_table.ts";

/** Reads topics from YAML, JSON, a CSV with one term a row, or plain text with one topic a line. */
export async function readTopics(path: string): Promise<InputResult<Topic>> {
  const problems = new Problems(path);
  const topics = new Map<string, Topic>();
  for (const { topic, location } of topicsOf(await parseByFormat(await readTextFile(path), path, problems))) {
    const problem = topics.has(topic.name) ? "is given twice. Join the two, or rename one." : problemOf(topic);
    if (!topic.name) throw new InputError(`${location}: a topic has no name. Add one, as in "name: birds".`);
    if (problem) throw new InputError(`${location}: the topic ${quote(topic.name)} ${problem}`);
    topics.set(topic.name, topic);
  }
  return problems.toResult([...topics.values()], "topic", 'Write one such as "birds: bird migration".');
}

async function parseByFormat(text: string, path: string, problems: Problems): Promise<Value> {
  const isDocument = /\.(ya?ml|jsonc?)$/i.test(path) || /^\s*[[{]/.test(text);
  const delimiter = isDocument ? undefined : delimiterOfTopicTable(text);
  if (delimiter || /\.[ct]sv$/i.test(path)) return await parseTopicTable(text, delimiter ?? ",", path, problems);
  const root = await parseDocument(text, path);
  if (root.kind !== "scalar") return root;
  // YAML would fold plain lines into one text.
  const items = text.split("\n").map((line) => line.trim())
    .flatMap((line, index) => isComment(line) || line === "---" ? [] : textValue(line, locationOf(path, index + 1)));
  return { kind: "list", location: root.location, items };
}

function problemOf({ words, terms, limit, tolerance }: Topic): string | undefined {
  if (!words && terms.length === 0) return "has no words and no terms. Add some.";
  if (limit !== undefined && tolerance >= limit) {
    return `has a tolerance of ${tolerance}, so that every page would reach its limit of ${limit}. Lower the tolerance.`;
  }
}
