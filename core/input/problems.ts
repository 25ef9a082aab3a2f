import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { InputError } from "../errors.ts";

/** The items in a file, and warnings about the lines that were skipped or are in doubt. */
export interface InputResult<T> {
  items: T[];
  problems: string[];
}

const QUOTED_CHARACTERS = 120;
const LISTED_PROBLEMS = 50;

/** What a message calls the file at `path`. */
export function nameOf(path: string): string {
  return path === "-" ? "standard input" : basename(path);
}

/** What a message calls a line of a file, as in "seeds.txt line 3". */
export function locationOf(path: string, line: number): string {
  return `${nameOf(path)} line ${line}`;
}

/** A value from a file, fit for a message: short, with no password and no control characters. */
export function quote(value: string): string {
  const colon = value.search(/:(?!\/\/)/);
  const at = value.lastIndexOf("@");
  const safe = colon >= 0 && colon < at ? `${value.slice(0, colon)}:***${value.slice(at)}` : value;
  const short = safe.length > QUOTED_CHARACTERS ? `${safe.slice(0, QUOTED_CHARACTERS)}…` : safe;
  return `"${short.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ")}"`;
}

/** A name or term on one line, with accents in one spelling and without colour codes, so that equal ones match. */
export function cleanText(text: string): string {
  return stripVTControlCharacters(text).replace(/[\s\p{Cc}]+/gu, " ").trim().normalize();
}

/** Collects the warnings about one file, and lists only the first of very many. */
export class Problems {
  readonly #listed: string[] = [];
  #unlisted = 0;

  constructor(private readonly path: string) {}

  add(line: number, value: string, problem: string): void {
    if (this.#listed.length === LISTED_PROBLEMS) this.#unlisted++;
    else this.#listed.push(`${locationOf(this.path, line)}: ${quote(value)} ${problem}`);
  }

  /** The items with their warnings. Throws an `InputError` that includes `fix` if there are no items. */
  toResult<T>(items: T[], noun: string, fix: string): InputResult<T> {
    const name = nameOf(this.path);
    if (items.length === 0) {
      throw new InputError([`${name} holds no ${noun}. ${fix}`, ...this.#listed.slice(0, 3)].join("\n"));
    }
    const rest = this.#unlisted > 0 ? [`${name}: ${this.#unlisted} more lines have problems`] : [];
    return { items, problems: [...this.#listed, ...rest] };
  }
}
