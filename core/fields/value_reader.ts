import { flagOf, JobError } from "../errors.ts";
import { FetchError } from "../fetch_error.ts";
import type { Thing } from "../html/json_ld.ts";
import { readSchema } from "../html/schema.ts";
import { isDocument } from "../parse/formats.ts";
import { formatOf } from "../parse/identify.ts";
import { type PageResponse, responseAsHtml } from "../parse/parse.ts";
import { fieldNamesOf, type Row, type Selectors } from "./selectors.ts";
import { TimeLimitError } from "./time_limit.ts";

/** What a page declares, and what its fields match. */
export interface Values {
  /** Its JSON-LD and microdata. */
  schema: Thing[];
  /** With `item`, those of the first row. */
  fields: Row;
}

/** After this many pages past the time limit, the selectors are taken to be at fault. */
const MAX_SLOW_PAGES = 3;
const NO_SELECTORS: Selectors = { ignore: [], field: [] };

/** Reads values from one page after another, and keeps track of the selectors that have matched none. */
export class ValueReader {
  readonly names: string[];
  /** The selectors that have not matched yet. */
  readonly #unmatched: Selectors;
  readonly #problems: string[] = [];
  #pages = 0;
  #slowPages = 0;

  constructor(readonly selectors: Selectors = NO_SELECTORS) {
    this.names = fieldNamesOf(selectors);
    this.#unmatched = { ...selectors };
  }

  get hasUnmatched(): boolean {
    return this.#unmatchedOptions().length > 0;
  }

  /** Warnings of the selectors that matched nothing, and of the pages that were past a limit. */
  get warnings(): string[] {
    const where = this.#pages === 1 ? "on the page" : `on any of ${this.#pages.toLocaleString("en")} pages`;
    const unmatched = this.#pages ? this.#unmatchedOptions() : [];
    const [first, ...others] = this.#problems;
    return [
      ...unmatched.map((option) => `${option} matched nothing ${where}.`),
      ...first
        ? [`No values could be read from ${others.length ? `${others.length + 1} pages, such as ` : ""}${first}.`]
        : [],
    ].map((warning) => `warning: ${warning}`);
  }

  /** The page's rows, and its values as a page record has them. */
  async read(response: PageResponse): Promise<Values & { rows: Row[] }> {
    const { url, headers, body, format } = response;
    const { selectors } = this;
    const isHtml = !isDocument(format ?? formatOf(url, headers, body));
    let schema: Thing[] = [];
    let rows: Row[] = [];
    try {
      // A document declares nothing, and may take long to read.
      const needsHtml = isHtml || this.names.length || selectors.item || this.hasUnmatched;
      const html = needsHtml ? await responseAsHtml(url, headers, body, format) : "";
      schema = readSchema(html, url);
      if (this.names.length || selectors.item) rows = (await import("./rows.ts")).readRows(html, url, selectors);
      await this.#noteMatches(html, rows);
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      this.#problems.push(`${url}: ${error.message}`);
      if (error instanceof TimeLimitError && ++this.#slowPages >= MAX_SLOW_PAGES) {
        throw new JobError(`On ${this.#slowPages} pages, ${error.message}. Use simpler ones.`);
      }
    }
    return { schema, fields: rows[0] ?? Object.fromEntries(this.names.map((name) => [name, null])), rows };
  }

  /** What a page record has of `read`. */
  async values(response: PageResponse): Promise<Values> {
    const { schema, fields } = await this.read(response);
    return { schema, fields };
  }

  async #noteMatches(html: string, rows: Row[]): Promise<void> {
    const unmatched = this.#unmatched;
    const names = fieldNamesOf(unmatched);
    unmatched.field = unmatched.field.filter((_, index) => rows.every((row) => row[names[index]] === null));
    if (rows.length) unmatched.item = undefined;
    if (unmatched.content || unmatched.ignore.length) {
      const { hasContent, ignored } = (await import("./narrow.ts")).narrowHtml(html, this.selectors);
      if (hasContent) unmatched.content = undefined;
      unmatched.ignore = unmatched.ignore.filter((selector) => !ignored.includes(selector));
    }
    this.#pages++;
  }

  /** Each as it would be typed. Without an item, its fields had no chance. */
  #unmatchedOptions(): string[] {
    const names = ["content", "ignore", this.#unmatched.item ? "item" : "field"] as const;
    return names.flatMap((name) => [this.#unmatched[name] ?? []].flat().map((text) => `${flagOf(name)} ${text}`));
  }
}
