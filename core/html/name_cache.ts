import { detached } from "./excerpts.ts";

const SLOTS = 1024;
const LONGEST_CACHED = 63;
/** Only some characters are hashed, but enough to part class lists that differ in one word. */
const HASH_STRIDE = 3;
/** A slot holds a length, and then that many characters. */
const SLOT_SIZE = LONGEST_CACHED + 1;

/**
 * Caches a function of the tag name or class list at an offset in the HTML, without slicing out a string. Slicing and
 * hashing every name would take a fifth of the parse time.
 */
export class NameCache<T> {
  readonly #keys = new Uint16Array(SLOTS * SLOT_SIZE);
  readonly #values: T[] = Array(SLOTS).fill(undefined);

  constructor(private readonly compute: (name: string) => T) {}

  at(html: string, start: number, end: number): T {
    const length = end - start;
    const keys = this.#keys;
    if (length === 0 || length > LONGEST_CACHED) return this.compute(html.slice(start, end));
    let hash = html.charCodeAt(start) * 37 + length * 11;
    for (let i = end - 1; i > start; i -= HASH_STRIDE) hash = Math.imul(hash, 101) + html.charCodeAt(i) | 0;
    const slot = hash & SLOTS - 1;
    const at = slot * SLOT_SIZE + 1;
    let matched = 0;
    if (keys[at - 1] === length) {
      while (matched < length && keys[at + matched] === html.charCodeAt(start + matched)) matched++;
    }
    if (matched < length) {
      keys[at - 1] = length;
      for (let i = 0; i < length; i++) keys[at + i] = html.charCodeAt(start + i);
      this.#values[slot] = this.compute(detached(html.slice(start, end)));
    }
    return this.#values[slot];
  }
}

/** Interns a string, so that V8 compares it with a literal by address. V8 interns all property names. */
export function interned(text: string): string {
  return Object.keys({ [text]: true })[0];
}
