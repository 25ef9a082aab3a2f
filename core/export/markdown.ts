import { dirname, join } from "node:path";
import type { Row } from "../fields/selectors.ts";
import { ValueReader } from "../fields/value_reader.ts";
import type { CrawlIdentity } from "../store/change_feed.ts";
import { unwritable, writeAll } from "./destination.ts";
import { markdownPath } from "./file_name.ts";
import { Manifest } from "./manifest.ts";
import { markdownOf } from "./page_markdown.ts";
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
  "reserved",
  "fields",
] as const;

/** These change with a new fetch or a new model, while the page does not. */
const INCIDENTAL_LINES = /^(?:fetchedAt|scores): .*\n/gm;

/** What an exported file says. */
export interface FileParts {
  url: string;
  fetchedAt: string;
  /** The front matter, less its incidental lines. */
  facts: string;
  content: string;
}

/** Writes pages' files into a folder, each whole or not at all. */
export class MarkdownFolder {
  readonly #prepared = new Set<string>();

  constructor(private readonly folder: string) {}

  async write(url: string, text: string): Promise<void> {
    const path = join(this.folder, ...markdownPath(url));
    if (!this.#prepared.has(dirname(path))) prepareFolder(dirname(path));
    this.#prepared.add(dirname(path));
    await replaceFile(path, (file) => writeAll([new TextEncoder().encode(text)], file));
  }
}

/**
 * Writes one Markdown file for each page, and returns how many. Other files in the folder are left alone. If the crawl
 * `identity` has been synced to the folder, its manifest is kept true.
 */
export async function writeMarkdownFolder(
  pages: Iterable<ArchivedPage>,
  folder: string,
  reader: ValueReader = new ValueReader(),
  identity?: CrawlIdentity,
): Promise<number> {
  const files = new MarkdownFolder(folder);
  let count = 0;
  try {
    await Deno.mkdir(folder, { recursive: true });
    const manifest = identity && new Manifest(folder, identity);
    for (const page of pages) {
      const text = await markdownFile(page, reader);
      if (manifest?.exists) manifest.announce(page.record.url, text);
      await files.write(page.record.url, text);
      count++;
    }
  } catch (error) {
    throw unwritable(folder, error);
  }
  return count;
}

/** A page's file: front matter, then its Markdown. */
export async function markdownFile(page: ArchivedPage, reader: ValueReader): Promise<string> {
  const { record, headers, body } = page;
  const content = await markdownOf(page, reader.selectors);
  const readsValues = reader.names.length || reader.hasUnmatched;
  const { fields } = readsValues ? await reader.values({ url: record.url, headers, body }) : { fields: {} };
  return `${frontMatter({ ...record, fields })}\n${content}\n`.toWellFormed();
}

/** Nothing unless the text has the form that `markdownFile` gives. */
export function partsOfFile(text: string): FileParts | undefined {
  const end = text.indexOf("\n---\n") + 1;
  const head = text.slice(0, end);
  const url = /^---\nurl: "(.*)"\n/.exec(head)?.[1];
  const fetchedAt = /^fetchedAt: "(.*)"$/m.exec(head)?.[1];
  const isOwnLine = (line: string): boolean => FRONT_MATTER.some((field) => line.startsWith(`${field}: `));
  if (!url || !fetchedAt || !head.split("\n").slice(1, -1).every(isOwnLine)) return undefined;
  const facts = head.replace(INCIDENTAL_LINES, "");
  // Of all that JSON escapes, a normalised URL can hold only a backslash.
  return { url: url.replaceAll("\\\\", "\\"), fetchedAt, facts, content: text.slice(end) };
}

/** JSON is YAML that cannot leave its line. `<` is escaped for viewers that render front matter as text. */
function frontMatter(record: StoredRecord & { fields: Row }): string {
  const lines = FRONT_MATTER.filter((field) => record[field] !== null && record[field] !== "")
    .filter((field) => (field !== "authors" && field !== "reserved") || record[field].length > 0)
    .filter((field) => field !== "type" || record.type !== "text/html")
    .filter((field) => field !== "fields" || Object.keys(record.fields).length > 0)
    .map((field) => `${field}: ${safeJson(record[field]).replaceAll("<", "\\u003c")}\n`);
  return `---\n${lines.join("")}---\n`;
}
