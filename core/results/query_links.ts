// Tells the links that ask a query again from those that lead to its records.
import { normalizeUrl } from "../url/normalize.ts";

/** The URL of a page of results, and the names of the fields that Godwit fills in. */
export class AskedUrl {
  readonly #path: string;
  readonly #parameters: Map<string, string>;

  constructor(readonly url: string, private readonly fieldNames: string[]) {
    this.#path = pathOf(url);
    this.#parameters = new Map(new URL(url).searchParams);
  }

  /**
   * Whether a link sorts, filters or pages the list. Some sites show records at the address of their search, so a link
   * there that has none of the form's fields, or a parameter of its own, may be either.
   */
  asksAgain(link: string): "yes" | "maybe" | "no" {
    const path = pathOf(link);
    // The same list may be offered in another format, under another extension.
    if (path !== this.#path && !path.startsWith(`${this.#path}.`)) return "no";
    const names = [...new URL(link).searchParams.keys()];
    const hasField = this.hasField(link);
    const isKnown = (name: string): boolean =>
      this.#parameters.has(name) || this.fieldNames.includes(name) || POSITION.test(name);
    if (link === this.url || (hasField && names.every(isKnown))) return "yes";
    return hasField || names.every(isKnown) ? "maybe" : "no";
  }

  /** Whether a link passes on one of the form's fields. */
  hasField(link: string): boolean {
    return new URL(link).searchParams.keys().some((name) => this.fieldNames.includes(name));
  }

  /** A record's URL without what many sites pass on of the query: its words, its id and the record's rank in it. */
  withoutEcho(link: string, words: string | undefined): string {
    const [path, query] = link.split(/\?(.*)/s);
    if (!query) return link;
    const isEcho = (parameter: string): boolean =>
      [...new URLSearchParams(parameter)].some(([name, value]) =>
        TRACKING.test(`${name}=${value}`) || (value === words && (this.fieldNames.includes(name) || ECHO.test(name)))
      );
    const kept = query.split("&").filter((parameter) => !isEcho(parameter));
    return normalizeUrl(kept.length ? `${path}?${kept.join("&")}` : path)!;
  }

  /** Whether a link leads to the same list, at whatever position. */
  isSameList(link: string): boolean {
    const other = new URL(link).searchParams;
    // Without the query, `/notes/2` is a record.
    if (this.#parameters.size && !other.size) return false;
    return withoutPageNumber(pathOf(link)) === withoutPageNumber(this.#path) &&
      this.fieldNames.every((name) => !other.has(name) || other.get(name) === (this.#parameters.get(name) ?? ""));
  }
}

const ECHO = /^(?:q|query|search\w*|terms?|keywords?|highlight|hilit|hl|mark)$/i;
const TRACKING = /^(?:(?:search|query)[_-]?id=|(?:rank|result[_-]?(?:index|position))=\d+$)/i;
const POSITION = /page|next|start|offset|from|skip|sort|order|^p$/i;

function pathOf(url: string): string {
  return url.replace(/[?#].*/s, "");
}

function withoutPageNumber(path: string): string {
  return path.replace(/(?:\/page)?\/\d*\/?$/, "");
}
