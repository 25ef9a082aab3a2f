// The stored form of a term's pages and positions: numbers of seven bits a byte, each relative to the one before.

/** Collects the occurrences of one term in one segment. Pages are numbered within the segment, and come in order. */
export class PostingWriter {
  pageCount = 0;
  /** For each page: its distance from the one before, and the term's weighted count there in one byte. */
  readonly #pages = new Bytes();
  /** For each page: a 0, then the distances between the term's positions. */
  readonly #positions = new Bytes();
  #page = -1;
  #position = 0;

  /** Positions count from 1. A term that can be no part of a phrase has none. */
  add(page: number, weight: number, position: number): void {
    const pages = this.#pages;
    if (page !== this.#page) {
      pages.push(page - this.#page);
      pages.push(0);
      if (position) this.#positions.push(0);
      this.#page = page;
      this.#position = 0;
      this.pageCount++;
    }
    pages.buffer[pages.length - 1] = Math.min(255, pages.buffer[pages.length - 1] + weight);
    if (position <= this.#position) return;
    this.#positions.push(position - this.#position);
    this.#position = position;
  }

  get pages(): Uint8Array {
    return this.#pages.buffer.slice(0, this.#pages.length);
  }

  get positions(): Uint8Array {
    return this.#positions.buffer.slice(0, this.#positions.length);
  }
}

class Bytes {
  buffer = new Uint8Array(16);
  length = 0;

  push(value: number): void {
    if (this.length + 5 > this.buffer.length) {
      const larger = new Uint8Array(4 * this.buffer.length);
      larger.set(this.buffer);
      this.buffer = larger;
    }
    for (; value > 127; value >>>= 7) this.buffer[this.length++] = value & 127 | 128;
    this.buffer[this.length++] = value;
  }
}

/** Steps through what a `PostingWriter` wrote. */
export class PostingReader {
  /** The current page's number in its segment, and the term's weighted count there. */
  page = -1;
  count = 0;
  #at = 0;
  #positionsAt = -1;

  constructor(private readonly pages: Uint8Array, private readonly positions?: Uint8Array) {}

  /** Moves to the next page, and tells whether there is one. */
  next(): boolean {
    const { pages, positions } = this;
    if (this.#at >= pages.length) return false;
    for (let shift = 0, byte = 128; byte > 127; shift += 7) this.page += ((byte = pages[this.#at++]) & 127) << shift;
    this.count = pages[this.#at++];
    if (positions) { while (positions[++this.#positionsAt]); }
    return true;
  }

  /** Appends the term's positions on the current page. */
  readPositions(into: number[]): void {
    const positions = this.positions!;
    for (let at = this.#positionsAt + 1, position = 0; positions[at]; into.push(position)) {
      for (let shift = 0, byte = 128; byte > 127; shift += 7) position += ((byte = positions[at++]) & 127) << shift;
    }
  }
}
