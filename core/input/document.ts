import { InputError } from "../errors.ts";
import { cleanText, locationOf, quote } from "./problems.ts";

/** A piece of a YAML or JSON file or a cell of a table, with its location for messages. */
export type Value =
  & { location: string }
  & (
    | { kind: "scalar"; text: string; parsed: unknown }
    | { kind: "list"; items: Value[] }
    | { kind: "map"; entries: [key: string, value: Value][] }
  );

/** Aliases can make a few lines stand for billions of values. */
const MAX_ALIASES = 1000;

/** A scalar for text that comes from a table cell or a plain line. */
export function textValue(text: string, location: string): Value {
  return { kind: "scalar", text: cleanText(text), parsed: text, location };
}

/** Reads YAML, or JSON, which is a subset of it. A scalar keeps its text as typed, so that `3.10` can stay a word. */
export async function parseDocument(text: string, path: string): Promise<Value> {
  const yaml = await import("yaml");
  const lineCounter = new yaml.LineCounter();
  // Web pages and word processors put no-break spaces where YAML needs plain ones.
  const source = withoutJsonComments(text.replaceAll("\xa0", " "));
  const document = yaml.parseDocument(source, { lineCounter, prettyErrors: false, uniqueKeys: false });
  const [error] = document.errors;
  if (error) {
    const { line } = lineCounter.linePos(error.pos[0]);
    const value = quote(text.split("\n", line)[line - 1].trim());
    throw new InputError(`${locationOf(path, line)}: cannot read ${value}. ${FIXES[error.code] ?? GENERAL_FIX}`);
  }

  let aliases = 0;
  const convert = (node: unknown, location: string): Value => {
    if (yaml.isAlias(node)) {
      const target = node.resolve(document);
      if (!target) throw new InputError(`${location}: ${quote(`*${node.source}`)} starts with *. Put it in quotes.`);
      if (++aliases > MAX_ALIASES) {
        throw new InputError(`${location}: more than ${MAX_ALIASES} aliases. Write them out.`);
      }
      return convert(target, location);
    }
    if (yaml.isSeq(node)) {
      return {
        kind: "list",
        location,
        items: node.items.map((item) => convert(item, locate(item))),
      };
    }
    if (yaml.isMap(node)) {
      const entries = node.items.map(({ key, value }): [string, Value] => [typed(key), convert(value, locate(key))]);
      rejectDuplicateKeys(entries);
      return { kind: "map", location, entries };
    }
    return { kind: "scalar", location, text: typed(node), parsed: yaml.isScalar(node) ? node.value : null };
  };
  const locate = (node: unknown): string =>
    locationOf(path, lineCounter.linePos(yaml.isNode(node) ? node.range?.[0] ?? 0 : 0).line);
  const typed = (node: unknown): string =>
    yaml.isScalar(node) && node.value !== null ? cleanText(node.source ?? "") : "";
  return convert(document.contents, locate(document.contents));
}

/** Throws an `InputError` for a repeated key. The parser's own check takes quadratic time. */
export function rejectDuplicateKeys(entries: [key: string, value: Value][]): void {
  const seen = new Set<string>();
  for (const [key, { location }] of entries) {
    if (seen.has(key)) throw new InputError(`${location}: ${quote(key)} is given twice. Remove one.`);
    seen.add(key);
  }
}

const GENERAL_FIX = "Check the indentation, commas, brackets and quotes there, and put text with a colon in quotes.";

/** By the parser's error code. Its own messages can repeat a password from the file. */
const FIXES: Record<string, string> = {
  TAB_AS_INDENT: "Indent YAML with spaces, not tabs.",
  BAD_DQ_ESCAPE: "Between double quotes, write a backslash as \\\\.",
  MULTIPLE_DOCS: "Remove this line: the file must be one document.",
};

/** Editors let people write comments in JSON. Blanking them keeps the line numbers. */
function withoutJsonComments(text: string): string {
  if (!/^\s*([[{]|\/[/*])/.test(text)) return text;
  const stringOrComment = /("(?:[^"\\\n]|\\.)*"?)|(?<![^\s,[\]{}])(?:\/\/.*|\/\*[^]*?(?:\*\/|$))/g;
  return text.replace(stringOrComment, (all, string) => string ?? all.replace(/[^\n]/g, " "));
}
