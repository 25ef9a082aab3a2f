import { InputError } from "../errors.ts";
import { parseDocument, rejectDuplicateKeys, type Value } from "./document.ts";
import { headingWords } from "./table.ts";
import { readTextFile } from "./text_file.ts";

/** Reads options from YAML or JSON. Their names come back in camelCase; their values are not checked. */
export async function readConfig(path: string): Promise<Record<string, unknown>> {
  const root = await parseDocument(await readTextFile(path), path);
  if (isEmpty(root)) return {};
  if (root.kind !== "map") {
    throw new InputError(`${root.location}: expected options. Write one a line, as in "max-pages: 200".`);
  }
  const options = root.entries.map(([key, value]): [string, Value] => [camelCase(key), value]);
  rejectDuplicateKeys(options);
  return Object.fromEntries(
    options.filter(([, value]) => !isEmpty(value)).map(([name, value]) => [name, plain(value)]),
  );
}

function camelCase(key: string): string {
  return headingWords(key).replace(/ (.)/g, (_, first) => first.toUpperCase());
}

function isEmpty(value: Value): boolean {
  return value.kind === "scalar" && value.parsed === null;
}

/** Keys below the top are left as typed: they are names of headers, topics or terms. */
function plain(value: Value): unknown {
  if (value.kind === "scalar") return value.parsed;
  if (value.kind === "list") return value.items.filter((item) => !isEmpty(item)).map(plain);
  return Object.fromEntries(value.entries.map(([key, inner]) => [key, plain(inner)]));
}
