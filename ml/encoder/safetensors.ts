import { Buffer } from "node:buffer";
import { closeSync, openSync, readSync } from "node:fs";

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 100e6;
/** The size of each type's numbers, and how to read them. */
const TYPES: Record<string, { bytes: number; read(buffer: ArrayBuffer): Float32Array }> = {
  F32: { bytes: 4, read: (buffer) => new Float32Array(buffer) },
  F16: { bytes: 2, read: (buffer) => new Float32Array(new Float16Array(buffer)) },
  BF16: {
    bytes: 2,
    read: (buffer) => new Float32Array(Uint32Array.from(new Uint16Array(buffer), (n) => n << 16).buffer),
  },
};

/** An open safetensors file. Tensors are read on demand, as 32-bit floats. */
export class Safetensors implements Disposable {
  readonly #file: number;
  readonly #entries: Record<string, Entry>;
  readonly #dataStart: number;

  constructor(path: string) {
    this.#file = openSync(path, "r");
    try {
      const length = Number(Buffer.from(this.#bytes(0, LENGTH_BYTES)).readBigUInt64LE());
      if (length > MAX_HEADER_BYTES) throw new Error("its weights are not in the safetensors format");
      this.#entries = JSON.parse(Buffer.from(this.#bytes(LENGTH_BYTES, length)).toString());
      this.#dataStart = LENGTH_BYTES + length;
    } catch (error) {
      closeSync(this.#file);
      throw error;
    }
  }

  has(name: string): boolean {
    return name in this.#entries;
  }

  shape(name: string): number[] {
    if (!this.has(name)) throw new Error(`its weights lack ${name}`);
    return this.#entries[name].shape;
  }

  /** The whole tensor, or one row of a matrix. */
  read(name: string, row?: number): Float32Array {
    const [rows, columns] = this.shape(name);
    const { dtype, data_offsets: [start, end] } = this.#entries[name];
    const type = TYPES[dtype];
    if (!type) throw new Error(`its weights are of the type ${dtype}`);
    if (row === undefined) return type.read(this.#bytes(this.#dataStart + start, end - start));
    if (row >= rows) throw new Error(`${name} has no row ${row}`);
    return type.read(this.#bytes(this.#dataStart + start + row * columns * type.bytes, columns * type.bytes));
  }

  [Symbol.dispose](): void {
    closeSync(this.#file);
  }

  #bytes(position: number, length: number): ArrayBuffer {
    const bytes = new Uint8Array(length);
    if (readSync(this.#file, bytes, 0, length, position) < length) throw new Error("its weights are cut short");
    return bytes.buffer;
  }
}
