// Published models are tables from a term to a few numbers, packed at one byte a number.

/** A table as it is stored and sent. */
export interface PackedTable {
  /** Three bytes for each term. */
  terms: Uint8Array;
  /** The greatest magnitude in each column. */
  scales: number[];
  /** Square roots of the scaled values, which keeps small values apart. */
  values: Uint8Array;
}

/** Packs rows of `width` numbers each. `valueOf` gets the row's index and the column. */
export function packTable(
  terms: ArrayLike<number>,
  width: number,
  valueOf: (row: number, column: number) => number,
): PackedTable {
  const count = terms.length;
  const exact = new Float32Array(count * width);
  const scales = new Array<number>(width).fill(1e-9);
  const packed = { terms: new Uint8Array(3 * count), scales, values: new Uint8Array(count * width) };
  for (let row = 0, i = 0; row < count; row++) {
    for (let byte = 0; byte < 3; byte++) packed.terms[3 * row + byte] = terms[row] >>> (8 * byte);
    for (let column = 0; column < width; column++, i++) {
      exact[i] = valueOf(row, column);
      scales[column] = Math.max(scales[column], Math.abs(exact[i]));
    }
  }
  for (let i = 0; i < exact.length; i++) {
    packed.values[i] = 128 + Math.sign(exact[i]) * Math.round(127 * Math.sqrt(Math.abs(exact[i]) / scales[i % width]));
  }
  return packed;
}

/** Packs a table of one column. */
export function packMap(map: ReadonlyMap<number, number>): PackedTable {
  const values = [...map.values()];
  return packTable([...map.keys()], 1, (row) => values[row]);
}

/** A `PackedTable`, unpacked for look-up by term. */
export class Table {
  /** Row after row. The first is all zeros, and stands for every term that the table lacks. */
  readonly values: Float32Array;
  /** Pairs of a term and its row's start. Terms are hashes already, so this is several times quicker than a Map. */
  readonly #slots: Int32Array;

  constructor({ terms, scales, values }: PackedTable) {
    const width = scales.length;
    this.values = new Float32Array(values.length + width);
    for (let i = 0; i < values.length; i++) {
      const root = (values[i] - 128) / 127;
      this.values[width + i] = root * Math.abs(root) * scales[i % width];
    }
    this.#slots = new Int32Array(4 << 32 - Math.clz32(terms.length / 3));
    for (let i = 0; i < terms.length; i += 3) {
      const term = terms[i] | terms[i + 1] << 8 | terms[i + 2] << 16;
      const slot = this.#slotOf(term);
      this.#slots[slot] = term;
      this.#slots[slot + 1] = (i / 3 + 1) * width;
    }
  }

  /** Where a term's row starts in `values`: 0 if the table lacks it. */
  find(term: number): number {
    return this.#slots[this.#slotOf(term) + 1];
  }

  /** The first number of a term's row. */
  get(term: number, otherwise: number): number {
    const start = this.find(term);
    return start ? this.values[start] : otherwise;
  }

  /** The term's slot, or the free one where it would go. */
  #slotOf(term: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = term << 1 & mask;
    while (slots[slot + 1] && slots[slot] !== term) slot = slot + 2 & mask;
    return slot;
  }
}

/** The value that would stand at `place` if the values were sorted: Hoare's selection, which reorders them. */
function select(values: Float32Array, place: number): number {
  for (let low = 0, high = values.length - 1; low < high;) {
    const pivot = values[place];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const held = values[left];
      values[left++] = values[right];
      values[right--] = held;
    }
    if (right < place) low = left;
    if (place < left) high = right;
  }
  return values[place];
}

/** The indexes, in order, of the `limit` greatest positive values. Among equals, the first ones win. */
export function topIndexes(values: Float32Array, limit: number): number[] {
  const cutoff = values.length > limit ? select(values.slice(), values.length - limit) : 0;
  const indexes: number[] = [];
  let ties = limit;
  for (let i = 0; i < values.length; i++) if (values[i] > cutoff) ties--;
  for (let i = 0; i < values.length; i++) {
    if (values[i] > 0 && (values[i] > cutoff || (values[i] === cutoff && ties-- > 0))) indexes.push(i);
  }
  return indexes;
}
