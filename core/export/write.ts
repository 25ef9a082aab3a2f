import { stringify } from "csv-stringify/sync";

const CHUNK_CHARACTERS = 64 * 1024;
/** What JSON leaves raw, but a terminal interprets or a reader takes for a line end: DEL, C1 and Unicode's breaks. */
const UNSAFE_IN_JSON = /[\x7f-\x9f\u2028\u2029\ufffe\uffff\p{Bidi_Control}]/gu;
/** CSV has no escapes for these. */
const UNSAFE_IN_CSV = /[^\P{Cc}\t\n\r]/gu;
/** OWASP's list under "CSV Injection". Some spreadsheets trim a cell before they look at it. */
const FORMULA_START = /^(?:[\t\r\n]|\s*[-=+@－＝＋＠])/;

/** Records as JSON Lines, whole, or as a CSV of their `columns`. */
export async function* encodeRecords(
  format: "jsonl" | "csv",
  columns: readonly string[],
  records: Iterable<object> | AsyncIterable<object>,
): AsyncIterable<Uint8Array> {
  const encoder = new TextEncoder();
  // Without the byte order mark, Excel takes UTF-8 for the system's legacy encoding.
  let pending = format === "csv" ? `\uFEFF${csvRow(columns)}` : "";
  for await (const record of records) {
    pending += format === "csv"
      ? csvRow(columns.map((column) => Reflect.get(record, column)))
      : `${safeJson(record)}\n`;
    if (pending.length < CHUNK_CHARACTERS) continue;
    yield encoder.encode(pending);
    pending = "";
  }
  if (pending) yield encoder.encode(pending);
}

/** JSON on one line that is safe to print. */
export function safeJson(value: unknown): string {
  return JSON.stringify(value).replace(
    UNSAFE_IN_JSON,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Cells with a semicolon or tab are quoted too: in many locales, those are where a spreadsheet starts a new cell. */
function csvRow(values: readonly unknown[]): string {
  return stringify([values.map(csvCell)], { record_delimiter: "\r\n", quoted_match: /[\r\n;\t]/ });
}

function csvCell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  const text = typeof value === "string" ? value : isWordList(value) ? value.join("|") : safeJson(value);
  const printable = text.replace(UNSAFE_IN_CSV, "\uFFFD");
  return FORMULA_START.test(printable) ? `'${printable}` : printable;
}

/** Whether a list can be joined with bars and split again. */
function isWordList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string" && /^[^|[][^|]*$/.test(item));
}
