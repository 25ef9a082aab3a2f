// The columns of each kind of record, in order, for the formats that are tables.
import type { QueryRecord, SearchFormRecord } from "../forms/record.ts";
import type * as Records from "./records.ts";
import type { ExportRequest } from "./request.ts";

/** `time` is an ISO 8601 instant, `list` a list of texts, and the two maps go from a name to a number or a text. */
export type ColumnType = "text" | "integer" | "number" | "boolean" | "time" | "list" | "numberMap" | "textMap" | "json";

/** A column's name and type. */
export type Column = [name: string, type: ColumnType];

type ColumnsOf<Row> = Record<keyof Row, ColumnType>;

const COLUMNS: Record<ExportRequest["what"], Record<string, ColumnType>> = {
  pages: {
    url: "text",
    status: "integer",
    title: "text",
    description: "text",
    lang: "text",
    text: "text",
    depth: "integer",
    fetchedAt: "time",
    topics: "list",
    scores: "numberMap",
    region: "text",
    forms: "json",
    canonical: "text",
    duplicateOf: "text",
    // A date, or a time that may lack its zone.
    published: "text",
    authors: "list",
    image: "text",
    type: "text",
    rendered: "boolean",
    schema: "json",
    reserved: "list",
  } satisfies ColumnsOf<Omit<Records.PageRecord, "fields" | "markdown">>,
  chunks: { id: "text", url: "text", title: "text", headings: "list", text: "text" } satisfies ColumnsOf<
    Records.ChunkRecord
  >,
  items: { url: "text" },
  rejected: { url: "text", title: "text", scores: "numberMap", reason: "text", fetchedAt: "time" } satisfies ColumnsOf<
    Records.RejectedRecord
  >,
  failures: { url: "text", reason: "text", detail: "text" } satisfies ColumnsOf<Records.FailureRecord>,
  links: { from: "text", to: "text", anchor: "text" } satisfies ColumnsOf<Records.LinkRecord>,
  forms: {
    page: "text",
    title: "text",
    site: "text",
    region: "text",
    type: "text",
    action: "text",
    method: "text",
    template: "text",
    fields: "json",
    topics: "list",
    score: "number",
    records: "integer",
    closed: "text",
  } satisfies ColumnsOf<SearchFormRecord>,
  queries: {
    form: "text",
    values: "textMap",
    results: "integer",
    new: "integer",
    requests: "integer",
    url: "text",
    at: "time",
    error: "text",
  } satisfies ColumnsOf<QueryRecord>,
  changes: {
    url: "text",
    title: "text",
    at: "time",
    kinds: "list",
    significant: "boolean",
    diff: "text",
    summary: "text",
    fields: "json",
  } satisfies ColumnsOf<Records.ChangeRecord>,
  versions: { url: "text", fetchedAt: "time", title: "text", text: "text", html: "text" } satisfies ColumnsOf<
    Records.VersionRecord
  >,
};

/** The columns of an export. Those for `fieldNames` come last, except that pages in Parquet have one map of them. */
export function columnsOf({ what, format, markdown }: ExportRequest, fieldNames: string[]): Column[] {
  const columns: Column[] = Object.entries(COLUMNS[what]);
  if (markdown) columns.push(["markdown", "text"]);
  if (what === "pages" && format === "parquet") return [...columns, ["fields", "textMap"]];
  if (what !== "pages" && what !== "items") return columns;
  const names = fieldColumns(fieldNames, columns.map(([name]) => name));
  return [...columns, ...names.map((name): Column => [name, "text"])];
}

/** The column of each field. One that has the name of another column gets `fields.` before it. */
function fieldColumns(names: string[], taken: string[]): string[] {
  const columns = new Set([...taken, ...names]);
  return names.map((name) => {
    if (!taken.includes(name)) return name;
    let column = name;
    while (columns.has(column)) column = `fields.${column}`;
    return column;
  });
}
