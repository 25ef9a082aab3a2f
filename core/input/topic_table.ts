import { parse as parsePath } from "node:path";
import { InputError } from "../errors.ts";
import { textValue, type Value } from "./document.ts";
import { cleanText, locationOf, nameOf, type Problems, quote } from "./problems.ts";
import { declaredDelimiter, DELIMITERS, parseTable, type Row, sampleLines, splitRoughly } from "./table.ts";
import { type FieldName, fieldNamed } from "./topic_fields.ts";

type Fields = Map<FieldName, Value>;

const TOPIC_FIELDS: FieldName[] = ["words", "limit", "tolerance"];
const TERM_FIELDS: FieldName[] = ["terms", "weight", "synonyms"];

function isHeader(cells: string[]): boolean {
  return cells.map(fieldNamed).some((field) => field === "terms" || field === "words");
}

/** The delimiter under which one of the first lines is the header of a table of topics. */
export function delimiterOfTopicTable(text: string): string | undefined {
  const lines = sampleLines(text).slice(0, 20);
  const heads = (cells: string[]): boolean => isHeader(cells) && cells.length > 1 && !cells.join().includes(":");
  return declaredDelimiter(text) ??
    DELIMITERS.find((delimiter) => lines.some((line) => heads(splitRoughly(line, delimiter))));
}

/** Turns a table with one term a row into the list of topics that a YAML file would hold. */
export async function parseTopicTable(
  text: string,
  delimiter: string,
  path: string,
  problems: Problems,
): Promise<Value> {
  const rows = await parseTable(text, delimiter, path);
  const header = rows.find(({ cells }) => isHeader(cells));
  if (!header) {
    throw new InputError(`${nameOf(path)} has no "term" column. Start it with the line "topic,term,weight,synonyms".`);
  }
  const columns = header.cells.map(fieldNamed);
  header.cells.forEach((heading, column) => {
    if (heading && !columns[column]) problems.add(header.line, heading, "is not a known column, and is ignored");
  });

  const topics = new Map<string, { fields: Fields; terms: Value[] }>();
  // An empty cell continues the topic above, as merged cells do. With no such column, the file names the topic.
  let name = parsePath(nameOf(path)).name;
  for (const row of rows.slice(rows.indexOf(header) + 1)) {
    if (row.cells.join() === header.cells.join()) continue;
    const location = locationOf(path, row.line);
    const cells = fieldsOfRow(row, columns, location);
    const entries = [...cells].filter(([field]) => TERM_FIELDS.includes(field));
    if (entries.length > 0 && !cells.has("terms")) {
      problems.add(row.line, row.cells.join(delimiter), "has no term, and is skipped");
      continue;
    }
    name = row.cells[columns.indexOf("name")] || name;
    const key = normalizedName(name);
    const topic = topics.get(key) ?? { fields: new Map([["name", textValue(name, location)]]), terms: [] };
    topics.set(key, topic);
    addTopicFields(topic.fields, cells);
    if (entries.length > 0) topic.terms.push({ kind: "map", location, entries });
  }
  const items = [...topics.values()].map(({ fields, terms }): Value => {
    const { location } = fields.get("name")!;
    return { kind: "map", location, entries: [...fields, ["terms", { kind: "list", location, items: terms }]] };
  });
  return { kind: "list", location: nameOf(path), items };
}

/** A name that is typed again in each row may vary in case, spacing and a final full stop. */
function normalizedName(name: string): string {
  return cleanText(name).normalize("NFKC").toLowerCase().replace(/\.$/, "");
}

function fieldsOfRow({ cells }: Row, columns: (FieldName | undefined)[], location: string): Fields {
  const extra = cells.slice(columns.length).find(Boolean);
  if (extra) {
    throw new InputError(`${location}: ${quote(extra)} is past the last column. Put cells with commas in quotes.`);
  }
  return new Map(columns.flatMap((field, at) => field && cells[at] ? [[field, textValue(cells[at], location)]] : []));
}

/** A topic's own fields may be in one of its rows, or be repeated in all. */
function addTopicFields(topic: Fields, row: Fields): void {
  for (const field of TOPIC_FIELDS) {
    const earlier = topic.get(field);
    const value = row.get(field);
    if (value?.kind !== "scalar") continue;
    if (earlier?.kind === "scalar" && earlier.text !== value.text) {
      const difference = `${quote(value.text)} differs from ${quote(earlier.text)} in ${earlier.location}`;
      throw new InputError(`${value.location}: the topic's ${field} ${difference}. Give it once.`);
    }
    topic.set(field, earlier ?? value);
  }
}
