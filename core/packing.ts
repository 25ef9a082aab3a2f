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

/** Compresses with zstd, or with gzip on a runtime that lacks it. */
export function pack(bytes: Uint8Array): Uint8Array {
  return HAS_ZSTD ? zlib.zstdCompressSync(bytes) : packForAnyRuntime(bytes);
}

export function packForAnyRuntime(bytes: Uint8Array): Uint8Array {
  return zlib.gzipSync(bytes);
}

/** Undoes `pack`. Throws if the result would be longer than `maxBytes`. */
export function unpack(packed: Uint8Array, maxBytes?: number): Uint8Array {
  const isGzip = packed[0] === 0x1f && packed[1] === 0x8b;
  return (isGzip ? zlib.gunzipSync : zlib.zstdDecompressSync)(packed, { maxOutputLength: maxBytes });
}

export function packJson(value: unknown): Uint8Array {
  return pack(encoder.encode(JSON.stringify(value)));
}

export function unpackJson(packed: Uint8Array, maxBytes?: number): unknown {
  return JSON.parse(decoder.decode(unpack(packed, maxBytes)));
}
