// What can be exported, and how. The checks of a request and the dashboard's dialog both read these tables.

/** A format of export. */
export interface ExportFormat {
  label: string;
  /** Of the file that it is streamed as. */
  extension: string;
  mediaType: string;
}

/** The formats. Markdown is a folder, which is streamed as a zip. */
export const EXPORT_FORMATS = {
  jsonl: { label: "JSON Lines", extension: "jsonl", mediaType: "application/jsonl" },
  csv: { label: "CSV", extension: "csv", mediaType: "text/csv; charset=utf-8" },
  parquet: { label: "Parquet", extension: "parquet", mediaType: "application/vnd.apache.parquet" },
  markdown: { label: "Markdown (zip)", extension: "zip", mediaType: "application/zip" },
  warc: { label: "WARC", extension: "warc", mediaType: "application/warc" },
  atom: { label: "Atom", extension: "atom", mediaType: "application/atom+xml; charset=utf-8" },
} satisfies Record<string, ExportFormat>;

/** The name of a format. */
export type FormatName = keyof typeof EXPORT_FORMATS;

/** The options that go only with some kinds of records. */
export const KIND_OPTIONS = [
  ...["topic", "region", "minScore", "top", "search", "since"],
  ...["significant", "type", "form", "chunkSize", "markdown"],
] as const;

/** A kind of record. */
export interface ExportKind {
  label: string;
  /** What its records are made from, which is what the filters choose among. */
  source: "page" | "rejected" | "failure" | "form" | "query" | "change";
  /** If a record is only a part of its source: the words that lead to a count of those, as in "the links on 3 pages". */
  parts?: string;
  formats: readonly FormatName[];
  options: readonly typeof KIND_OPTIONS[number][];
}

const TABLES = ["jsonl", "csv", "parquet"] as const;
const BY_PAGE = ["topic", "region", "minScore"] as const;
const RANKED = [...BY_PAGE, "top", "search"] as const;

const KINDS = {
  pages: {
    label: "Pages",
    source: "page",
    formats: [...TABLES, "markdown", "warc"],
    options: [...RANKED, "since", "markdown"],
  },
  chunks: {
    label: "Chunks",
    source: "page",
    parts: "the chunks of",
    formats: TABLES,
    options: [...RANKED, "since", "chunkSize"],
  },
  items: { label: "Items", source: "page", parts: "the items on", formats: TABLES, options: [...RANKED, "since"] },
  rejected: { label: "Passed-over pages", source: "rejected", formats: TABLES, options: RANKED },
  failures: { label: "Failures", source: "failure", formats: TABLES, options: [] },
  links: { label: "Links", source: "page", parts: "the links on", formats: TABLES, options: RANKED },
  forms: { label: "Forms", source: "form", formats: TABLES, options: [...RANKED, "type"] },
  queries: { label: "Queries", source: "query", formats: TABLES, options: ["form"] },
  changes: {
    label: "Changes",
    source: "change",
    formats: [...TABLES, "atom"],
    options: [...BY_PAGE, "since", "significant"],
  },
  versions: {
    label: "Earlier versions",
    source: "page",
    parts: "the earlier versions of",
    formats: TABLES,
    options: RANKED,
  },
} satisfies Record<string, ExportKind>;

/** The name of a kind of record. */
export type KindName = keyof typeof KINDS;

/** The kinds of records. */
export const EXPORT_KINDS: Record<KindName, ExportKind> = KINDS;
