import { detached } from "./excerpts.ts";

const SLOTS = 1024;
const LONGEST_CACHED = 63;
/** A slot holds a length, and then that many characters. */
const SLOT_SIZE = LONGEST_CACHED + 1;

/**
 * Looks up the tag name or the class list at a place in the HTML without cutting a string from it. Cutting out and
 * hashing every one would take a fifth of the whole pass.
 */
export class NameCache<T> {
  readonly #spellings = new Uint16Array(SLOTS * SLOT_SIZE);
  readonly #meanings: T[] = Array(SLOTS).fill(undefined);

  constructor(private readonly meaningOf: (name: string) => T) {}

  at(html: string, start: number, end: number): T {
    const length = end - start;
    const spellings = this.#spellings;
    if (length === 0 || length > LONGEST_CACHED) return this.meaningOf(html.slice(start, end));
    const slot = (html.charCodeAt(start) * 37 + html.charCodeAt(end - 1) * 101 + length * 11) & (SLOTS - 1);
    const at = slot * SLOT_SIZE + 1;
    let matched = 0;
    if (spellings[at - 1] === length) {
      while (matched < length && spellings[at + matched] === html.charCodeAt(start + matched)) matched++;
    }
    if (matched < length) {
      spellings[at - 1] = length;
      for (let i = 0; i < length; i++) spellings[at + i] = html.charCodeAt(start + i);
      this.#meanings[slot] = this.meaningOf(detached(html.slice(start, end)));
    }
    return this.#meanings[slot];
  }
}

/** V8 keeps one copy of each property name, which compares with a literal by address. */
export function interned(text: string): string {
  return Object.keys({ [text]: true })[0];
}
