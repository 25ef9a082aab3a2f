// Reads the values that `--field` and `--item` name.
import { type Element, isTag, type ParentNode } from "domhandler";
import { compile, type JSONValue } from "json-p3";
import type { Thing } from "../html/json_ld.ts";
import { readDocument } from "../html/read_document.ts";
import { readSchema, schemaOf } from "../html/schema.ts";
import { LIMITS } from "../limits.ts";
import { parseField, type Row, type Selectors } from "./selectors.ts";
import { withinTimeLimit } from "./time_limit.ts";
import { findInside, htmlOf, textOf, Tree } from "./tree.ts";

const ADDRESS = /^(?:action|cite|data|formaction|poster|(?:.+[-:])?(?:href|src|url)|data-original)$/i;
const ADDRESS_META = /^(?:og|twitter):(?:url|image|video|audio)(?::(?:url|secure_url|src))?$/;

/**
 * The page's rows: one for each match of `item`, or else one for the page. A value is null where nothing matches.
 * Throws a `FetchError` past a limit.
 */
export function readRows(html: string, url: string, selectors: Selectors): Row[] {
  return withinTimeLimit(() => {
    const page = new PageValues(html, url, selectors);
    const rules = selectors.field.map(parseField);
    const columns = rules.map((rule) => "path" in rule ? page.atPath(rule.path) : page.at(rule.css, rule.attribute));
    return page.scopes.map((_, row) =>
      Object.fromEntries(rules.map(({ name }, column) => [name, shortened(columns[column][row])]))
    );
  });
}

/** Gives a field's value in each row of one page. */
class PageValues {
  /** The items, or else the whole page. */
  readonly scopes: ParentNode[];
  readonly #tree: Tree;
  readonly #base: string;
  readonly #ignored: Set<Element>;
  #schema?: Thing[];
  #itemSchemas?: Thing[][];

  constructor(private readonly html: string, private readonly url: string, { item, ignore }: Selectors) {
    const tree = this.#tree = new Tree(html);
    this.scopes = item ? tree.select(item).slice(0, LIMITS.rowsPerPage) : [tree.root];
    this.#base = URL.parse(tree.select("base[href]")[0]?.attribs.href ?? url, url)?.href ?? url;
    this.#ignored = new Set(ignore.flatMap((selector) => tree.select(selector)));
  }

  /** The text of the first match, or the attribute of the first that has it. */
  at(css: string, attribute?: string): (string | undefined)[] {
    const hasValue = (element: Element): boolean => !attribute || attributeOf(element, attribute) !== undefined;
    return this.#firstMatches(css || ":scope", hasValue).map((element) =>
      element && (attribute ? this.#attribute(element, attribute) : textOf(element, this.#ignored))
    );
  }

  /** The first result of a JSONPath. Items that describe themselves give their own, and other rows share the page's. */
  atPath(path: string): (string | undefined)[] {
    const query = compile(path);
    const valueIn = (things: Thing[]): string | undefined => asText(query.match(things as JSONValue)?.value);
    this.#itemSchemas ??= this.scopes.map((scope) => isTag(scope) ? this.#schemaIn(scope) : []);
    const own = this.#itemSchemas.map(valueIn);
    if (own.some((value) => value !== undefined)) return own;
    return own.fill(valueIn(this.#schema ??= readSchema(this.html, this.url)));
  }

  /** As `querySelector` on each scope. A selector may also name the item itself, or what follows it. */
  #firstMatches(css: string, hasValue: (element: Element) => boolean): (Element | undefined)[] {
    const shared = /^[>+~]|:scope/.test(css) ? undefined : this.#tree.matcher(css);
    const looksAhead = /^(?::scope\s*)?[+~]/.test(css);
    const items = new Set(this.scopes);
    return this.scopes.map((scope) => {
      const item = isTag(scope) ? scope : scope.children.find(isTag)!;
      const matches = shared ?? this.#tree.matcher(css, item);
      const test = (element: Element): boolean => hasValue(element) && matches(element);
      let found = !shared && test(item) ? item : findInside(scope, test);
      for (let next = item.next; looksAhead && !found && next && !items.has(next as Element); next = next.next) {
        if (isTag(next)) found = test(next) ? next : findInside(next, test);
      }
      return found;
    });
  }

  #attribute(element: Element, name: string): string {
    const value = attributeOf(element, name)!.trim();
    const { property, name: metaName } = element.attribs;
    const isAddress = ADDRESS.test(name) || (name === "content" && ADDRESS_META.test(property ?? metaName ?? ""));
    return isAddress && value && URL.parse(value, this.#base)?.href || value;
  }

  #schemaIn(item: Element): Thing[] {
    const describes = ({ name, attribs }: Element): boolean => name === "script" || "itemtype" in attribs;
    return describes(item) || findInside(item, describes) ? schemaOf(readDocument(htmlOf([item])), this.#base) : [];
  }
}

/** Only in SVG do the names of attributes have capitals. */
function attributeOf({ attribs }: Element, name: string): string | undefined {
  return attribs[name] ?? attribs[name.toLowerCase()];
}

function asText(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  return typeof value === "string" ? value.trim() : JSON.stringify(value);
}

function shortened(value: string | undefined): string | null {
  return value?.slice(0, LIMITS.valueCharacters).toWellFormed() ?? null;
}
