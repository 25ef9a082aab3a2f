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

/** Within one machine time is dear, and between two, bytes are. */
const LEVELS = { fast: 1, small: 7 };

export type Compression = keyof typeof LEVELS;

/** Text packs to about this share of its size. */
const USUAL_SHARE = 0.35;

/** Compresses with zstd, or with gzip on a runtime that lacks it. */
export function pack(bytes: Uint8Array, compression: Compression = "fast"): Uint8Array {
  if (!HAS_ZSTD) return packForAnyRuntime(bytes);
  // Told the sizes, zstd sets up far less for a small input, and takes half the time.
  const sizes = { pledgedSrcSize: bytes.length, chunkSize: chunkFor(bytes.length * USUAL_SHARE) };
  return zlib.zstdCompressSync(bytes, {
    params: { [zlib.constants.ZSTD_c_compressionLevel]: LEVELS[compression] },
    ...sizes,
  });
}

export function packForAnyRuntime(bytes: Uint8Array): Uint8Array {
  return zlib.gzipSync(bytes);
}

/** Undoes `pack`. Throws if the result would be longer than `maxBytes`. */
export function unpack(packed: Uint8Array, maxBytes?: number): Uint8Array {
  const isGzip = packed[0] === 0x1f && packed[1] === 0x8b;
  const options = { maxOutputLength: maxBytes, chunkSize: chunkFor(packed.length / USUAL_SHARE) };
  return (isGzip ? zlib.gunzipSync : zlib.zstdDecompressSync)(packed, options);
}

function chunkFor(expectedBytes: number): number {
  return Math.min(Math.ceil(1.4 * expectedBytes) + 256, 1024 * 1024);
}

export function packText(text: string, compression?: Compression): Uint8Array {
  return pack(encoder.encode(text), compression);
}

export function unpackText(packed: Uint8Array, maxBytes?: number): string {
  return decoder.decode(unpack(packed, maxBytes));
}
