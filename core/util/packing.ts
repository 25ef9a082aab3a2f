import zlib from "node:zlib";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Deno 2.5 has the function, but it throws. */
const HAS_ZSTD = ((): boolean => {
  try {
    return zlib.zstdCompressSync("").length > 0;
  } catch {
    return false;
  }
})();

/** zstd levels. */
const LEVELS = { fast: 1, small: 7 };

/** `fast` suits data that stays on this machine, and `small` data that crosses a network. */
export type Compression = keyof typeof LEVELS;

/** Text compresses to about this fraction of its size. */
const TYPICAL_RATIO = 0.35;

/** Compresses with zstd, or with gzip on a runtime that lacks it. */
export function pack(bytes: Uint8Array, compression: Compression = "fast"): Uint8Array {
  if (!HAS_ZSTD) return packForAnyRuntime(bytes);
  // Given the sizes, zstd allocates far less for a small input, and takes half the time.
  const sizes = { pledgedSrcSize: bytes.length, chunkSize: chunkSizeFor(bytes.length * TYPICAL_RATIO) };
  return zlib.zstdCompressSync(bytes, {
    params: { [zlib.constants.ZSTD_c_compressionLevel]: LEVELS[compression] },
    ...sizes,
  });
}

/** Compresses with gzip, for a receiver that may lack zstd. */
export function packForAnyRuntime(bytes: Uint8Array): Uint8Array {
  return zlib.gzipSync(bytes);
}

/** Undoes `pack`. Throws if the result would be longer than `maxBytes`. */
export function unpack(packed: Uint8Array, maxBytes?: number): Uint8Array {
  const isGzip = packed[0] === 0x1f && packed[1] === 0x8b;
  const options = { maxOutputLength: maxBytes, chunkSize: chunkSizeFor(packed.length / TYPICAL_RATIO) };
  return (isGzip ? zlib.gunzipSync : zlib.zstdDecompressSync)(packed, options);
}

function chunkSizeFor(expectedBytes: number): number {
  return Math.min(Math.ceil(1.4 * expectedBytes) + 256, 1024 * 1024);
}

/** Compresses text as UTF-8. */
export function packText(text: string, compression?: Compression): Uint8Array {
  return pack(encoder.encode(text), compression);
}

/** Undoes `packText`. Throws if the text is longer than `maxBytes`. */
export function unpackText(packed: Uint8Array, maxBytes?: number): string {
  return decoder.decode(unpack(packed, maxBytes));
}
