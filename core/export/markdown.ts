import { dirname, join } from "node:path";
import { chosenHtml } from "../fields/chosen_text.ts";
import type { Row } from "../fields/selectors.ts";
import { ValueReader } from "../fields/value_reader.ts";
import { unwritable, writeAll } from "./destination.ts";
import { markdownPath } from "./file_name.ts";
import { markdownText } from "./markdown_text.ts";
import type { ArchivedPage, StoredRecord } from "./records.ts";
import { prepareFolder, replaceFile } from "./replace_file.ts";
import { safeJson } from "./write.ts";

const FRONT_MATTER = [
  "url",
  "title",
  "type",
  "description",
  "lang",
  "published",
  "authors",
  "image",
  "fetchedAt",
  "topics",
  "scores",
  "region",
  "duplicateOf",
  "fields",
] as const;

/** Writes one Markdown file for each page, and returns how many. Other files in the folder are left alone. */
export async function writeMarkdownFolder(
  pages: Iterable<ArchivedPage>,
  folder: string,
  reader: ValueReader = new ValueReader(),
): Promise<number> {
  const prepared = new Set<string>();
  let count = 0;
  try {
    await Deno.mkdir(folder, { recursive: true });
    for (const { record, headers, body } of pages) {
      const response = { url: record.url, headers, body };
      const content = await chosenHtml(response, reader.selectors);
      const { fields } = reader.names.length || reader.hasUnmatched ? await reader.values(response) : { fields: {} };
      const path = join(folder, ...markdownPath(record.url));
      if (!prepared.has(dirname(path))) prepareFolder(dirname(path));
      prepared.add(dirname(path));
      const bytes = new TextEncoder().encode(`${frontMatter({ ...record, fields })}\n${markdownText(content)}\n`);
      await replaceFile(path, (file) => writeAll([bytes], file));
      count++;
    }
  } catch (error) {
    throw unwritable(folder, error);
  }
  return count;
}

/** JSON is YAML that cannot leave its line. `<` is escaped for viewers that render front matter as text. */
function frontMatter(record: StoredRecord & { fields: Row }): string {
  const lines = FRONT_MATTER.filter((field) => record[field] !== null && record[field] !== "")
    .filter((field) => field !== "authors" || record.authors.length > 0)
    .filter((field) => field !== "type" || record.type !== "text/html")
    .filter((field) => field !== "fields" || Object.keys(record.fields).length > 0)
    .map((field) => `${field}: ${safeJson(record[field]).replaceAll("<", "\\u003c")}\n`);
  return `---\n${lines.join("")}---\n`;
}
