const SLOTS = 1024;
const LONGEST_CACHED = 32;

/**
 * Looks up the tag or attribute name at a place in the HTML without cutting a string from it. Cutting and
 * lower-casing every name would take a fifth of the whole pass.
 */
export class NameCache<T> {
  readonly #spellings: string[] = Array(SLOTS).fill("");
  readonly #meanings: T[] = Array(SLOTS).fill(undefined);

  /** `meaningOf` is given names in lower case. */
  constructor(private readonly meaningOf: (name: string) => T) {}

  at(html: string, start: number, end: number): T {
    const length = end - start;
    if (length > LONGEST_CACHED) return this.meaningOf(html.slice(start, end).toLowerCase());
    const ends = html.charCodeAt(start) * 37 + html.charCodeAt(end - 1) * 11;
    const slot = (ends + html.charCodeAt(start + (length >> 1)) * 101 + length) & (SLOTS - 1);
    const spelling = this.#spellings[slot];
    let matched = 0;
    if (spelling.length === length) {
      while (matched < length && spelling.charCodeAt(matched) === html.charCodeAt(start + matched)) matched++;
    }
    if (matched < length) {
      this.#spellings[slot] = interned(html.slice(start, end));
      this.#meanings[slot] = this.meaningOf(interned(this.#spellings[slot].toLowerCase()));
    }
    return this.#meanings[slot];
  }
}

/** V8 keeps one copy of each property name, which compares with a literal by address and holds on to no page. */
function interned(text: string): string {
  return Object.keys({ [text]: true })[0];
}
