// The selectors of a crawl, as text. This loads no library that runs them.
import { z } from "zod";

/** Validates `Selectors`. */
export const selectorsSchema = z.object({
  content: z.string().optional(),
  ignore: z.array(z.string()),
  /** Each is `NAME=SELECTOR`. */
  field: z.array(z.string()),
  item: z.string().optional(),
});

/** The options that say which parts of a page are its text and its values. */
export type Selectors = z.infer<typeof selectorsSchema>;

/** The values of a page, or of one item on it, by field name. */
export type Row = Record<string, string | null>;

/** The selectors among some options, if there are any. An empty one is none. */
export function selectorsOf({ content, ignore = [], field = [], item }: Partial<Selectors>): Selectors | undefined {
  const selectors = { content: content?.trim() || undefined, ignore, field, item: item?.trim() || undefined };
  return choosesText(selectors) || field.length || selectors.item ? selectors : undefined;
}

/** Whether the selectors change what a page's text is. */
export function choosesText(selectors: Selectors | undefined): boolean {
  return Boolean(selectors?.content || selectors?.ignore.length);
}

/** Where a field's value is. An empty `css` stands for the item itself. */
export type FieldRule = { name: string } & ({ path: string } | { css: string; attribute?: string });

/** An `@` in brackets or quotes is followed by their end, and one in a class name is escaped. */
const ATTRIBUTE = /(?<!\\)@([^\s@"'()[\]\\,>+~=]+)$/;

/** Splits `NAME=SELECTOR`, `NAME=SELECTOR@ATTRIBUTE` or `NAME=json:PATH`. */
export function parseField(field: string): FieldRule {
  const at = field.indexOf("=");
  const name = field.slice(0, Math.max(at, 0)).trim();
  const source = field.slice(at + 1).trim();
  if (source.startsWith("json:")) return { name, path: source.slice("json:".length).trim() };
  const match = ATTRIBUTE.exec(source);
  return { name, css: source.slice(0, match?.index).trim(), attribute: match?.[1] };
}

/** The names of the fields, in order. */
export function fieldNamesOf({ field = [] }: Partial<Selectors> = {}): string[] {
  return field.map((text) => parseField(text).name);
}

const NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]{0,63}$/u;

/** Adds an issue for each field that is not `NAME=SELECTOR`, or whose name cannot be a column. */
export function checkFieldNames(fields: string[], context: z.RefinementCtx): void {
  const names = fieldNamesOf({ field: fields });
  const problemOf = (name: string, index: number): string | undefined => {
    const field = fields[index];
    if (!NAME.test(name) || field.slice(field.indexOf("=") + 1).trim() === "") {
      return `expected NAME=SELECTOR, such as price=.price, with a name of up to 64 letters and digits, not "${field}"`;
    }
    if (name === "url") return 'the name "url" is taken by the address of the page; use another, such as "link"';
    if (name === "__proto__") return 'a field cannot be named "__proto__"';
    if (names.indexOf(name) < index) return `two fields are named "${name}"`;
  };
  for (const message of names.map(problemOf)) if (message) context.addIssue({ code: "custom", message });
}
