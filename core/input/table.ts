import { InputError } from "../errors.ts";
import { locationOf, quote } from "./problems.ts";

/** A row of a CSV or TSV file. */
export interface Row {
  /** The line of the file on which the row starts. */
  line: number;
  /** Trimmed. */
  cells: string[];
}

/** Rarest in ordinary text first, which settles ties. */
export const DELIMITERS = ["\t", ";", ",", "|"];

const SAMPLE_CHARACTERS = 64 * 1024;
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t ]*$/im;
const LENIENT = { relax_quotes: true, relax_column_count: true };
const COMMENT = /^"?(#|\/\/(\s|https?:|$))/;

/** Whether a trimmed line, or the first cell of a row, starts a comment or is Excel's `sep=` line. */
export function isComment(text: string): boolean {
  return COMMENT.test(text) || /^"?sep=/i.test(text);
}

/** The delimiter that Excel's `sep=` line names. */
export function declaredDelimiter(text: string): string | undefined {
  return SEPARATOR_LINE.exec(text.slice(0, 1024))?.[1];
}

/** The first lines that are not blank or comments, from which a file's layout is detected. */
export function sampleLines(text: string): string[] {
  return text.slice(0, SAMPLE_CHARACTERS).split("\n").filter((line) =>
    line.trim() && (!isComment(line.trim()) || /^#[,;\t]\w/.test(line))
  )
    .slice(0, 200);
}

/** Splits one line into cells well enough to detect the layout, so that a plain list never loads the CSV parser. */
export function splitRoughly(line: string, delimiter: string): string[] {
  const masked = line.replace(/"([^"]*)"/g, (_, cell) => cell.replaceAll(delimiter, "_"));
  return masked.split(delimiter).map((cell) => cell.trim());
}

/** The words of a heading or key, in lower case: `Page_URL`, `pageUrl` and `Page URL:` give `page url`. */
export function headingWords(heading: string): string {
  const spaced = heading.replace(/\(s\)/gi, "").replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase();
  return spaced.match(/[\p{L}\p{N}]+/gu)?.join(" ") ?? "";
}

/** The rows of a CSV text, less blank ones and comments. Rejects with an `InputError` if a quote is never closed. */
export async function parseTable(text: string, delimiter: string, path: string): Promise<Row[]> {
  const { CsvError, parse } = await import("csv-parse/sync");
  const rows: Row[] = [];
  let line = 1;
  const collect = (record: string[]): null => {
    const cells = record.map((cell) => cell.trim());
    // A lone # heads a column of row numbers.
    if (cells.some(Boolean) && (!isComment(cells[0]) || cells[0] === "#" && cells[1])) rows.push({ line, cells });
    line += record.join("").split("\n").length;
    return null;
  };
  try {
    parse(unpad(text, delimiter), { ...LENIENT, delimiter, on_record: collect });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const value = quote(text.split("\n", line)[line - 1]);
    throw new InputError(`${locationOf(path, line)}: ${value} opens a quote that is never closed. Add the closing ".`);
  }
  return rows;
}

/** Drops the blanks that people type around quoted cells. */
function unpad(text: string, delimiter: string): string {
  const edge = RegExp.escape(delimiter);
  return text.replace(new RegExp(`(?<=^|${edge}) *("[^"\\n]*(?:""[^"\\n]*)*") *(?=$|${edge})`, "gm"), "$1");
}
