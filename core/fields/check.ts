import { flagOf, InputError, messageOf } from "../errors.ts";
import { parseField, type Selectors, selectorsOf } from "./selectors.ts";

/** Throws an `InputError` that names the first wrong selector or path. Loads a library only for what is given. */
export async function checkSelectors(options: Partial<Selectors>): Promise<void> {
  const selectors = selectorsOf(options);
  if (!selectors) return;
  for (const name of ["content", "ignore", "item"] as const) {
    for (const css of [selectors[name] ?? []].flat()) refuse(name, css, await problemOfCss(css.trim(), false));
  }
  for (const field of selectors.field) {
    const rule = parseField(field);
    refuse("field", field, "path" in rule ? await problemOfPath(rule.path) : await problemOfCss(rule.css, true));
  }
}

function refuse(name: keyof Selectors, text: string, problem: string | undefined): void {
  if (!problem) return;
  const detail = `${text}: ${problem}.`;
  throw new InputError(`${flagOf(name)} ${detail}`, { field: name, detail: `in ${detail}` });
}

async function problemOfCss(css: string, isField: boolean): Promise<string | undefined> {
  const wrong = (why: string): string => `this is not a CSS selector (${why.trim()})`;
  if (isField && css.startsWith("$")) return wrong("a JSONPath needs json: before it");
  if (/^\.?\//.test(css)) return wrong("XPath is not read");
  // The library takes a combinator with nothing beside it for `*` or `:scope`.
  if (/(?<!\\)[>+~]$/.test(css)) return wrong("it ends with a combinator");
  if (!isField && /^[>+~]/.test(css)) return wrong("it starts with a combinator");
  const { compile } = await import("css-select");
  try {
    compile(css);
  } catch (error) {
    if (isField && /::(?:text|attr)/.test(css)) {
      return wrong("a field is its match's text, or with @NAME at the end an attribute");
    }
    return wrong(messageOf(error).replace(/found $/, "found the end"));
  }
}

async function problemOfPath(path: string): Promise<string | undefined> {
  const { compile } = await import("json-p3");
  try {
    compile(path);
  } catch (error) {
    return `this is not a JSONPath, such as $..price (${messageOf(error)})`;
  }
}
