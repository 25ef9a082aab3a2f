import { detached } from "./excerpts.ts";

const SLOTS = 1024;
const LONGEST_CACHED = 64;

/**
 * Looks up the tag name or the class list at a place in the HTML without cutting a string from it. Cutting out and
 * hashing every one would take a fifth of the whole pass.
 */
export class NameCache<T> {
  readonly #spellings: string[] = Array(SLOTS).fill("");
  readonly #meanings: T[] = Array(SLOTS).fill(undefined);

  constructor(private readonly meaningOf: (name: string) => T) {}

  at(html: string, start: number, end: number): T {
    const length = end - start;
    if (length === 0 || length > LONGEST_CACHED) return this.meaningOf(html.slice(start, end));
    const ends = html.charCodeAt(start) * 37 + html.charCodeAt(end - 1) * 11;
    const slot = (ends + html.charCodeAt(start + (length >> 1)) * 101 + length) & (SLOTS - 1);
    const spelling = this.#spellings[slot];
    let matched = 0;
    if (spelling.length === length) {
      while (matched < length && spelling.charCodeAt(matched) === html.charCodeAt(start + matched)) matched++;
    }
    if (matched < length) {
      this.#spellings[slot] = detached(html.slice(start, end));
      this.#meanings[slot] = this.meaningOf(this.#spellings[slot]);
    }
    return this.#meanings[slot];
  }
}

/** V8 keeps one copy of each property name, which compares with a literal by address. */
export function interned(text: string): string {
  return Object.keys({ [text]: true })[0];
}
