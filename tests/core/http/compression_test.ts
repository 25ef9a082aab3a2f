import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import zlib from "node:zlib";
import { decompress, decompressStart } from "../../../core/http/compression.ts";

const TEXT = Buffer.from(`<!DOCTYPE html>${Array.from({ length: 30_000 }, (_, n) => `w${n * 7919}`).join(" ")}`);
const GZIP = zlib.gzipSync(TEXT);
const COMPRESSORS = [
  ["gzip", zlib.gzipSync],
  ["deflate", zlib.deflateSync],
  ["deflate", zlib.deflateRawSync],
  ["br", (bytes) => zlib.brotliCompressSync(bytes, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 2 } })],
  ["zstd", zlib.zstdCompressSync],
];
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const reads = (coding, bytes, expected) => assert(expected.equals(decompress(coding, bytes, 1_000_000)), coding);

Deno.test("every coding is decoded, whatever the size", () => {
  for (const [coding, compress] of COMPRESSORS) {
    for (const size of [0, 1, 300, 70_000, TEXT.length]) {
      for (const bytes of [TEXT.subarray(0, size), Buffer.alloc(size)]) reads(coding, compress(bytes), bytes);
    }
  }
});

Deno.test("data that ends early never passes as whole", () => {
  for (const [coding, compress] of COMPRESSORS) {
    const bytes = compress(TEXT);
    for (const length of [100, bytes.length >> 1, bytes.length - 20]) {
      assert.throws(() => decompress(coding, bytes.subarray(0, length), 1_000_000), { reason: "cut-off" }, coding);
    }
  }
});

Deno.test("gzip that ends between two blocks is cut off too", () => {
  const flushed = zlib.gzipSync(TEXT, { finishFlush: zlib.constants.Z_SYNC_FLUSH });
  assert.throws(() => decompress("gzip", flushed, 1_000_000), { reason: "cut-off" });
});

Deno.test("text that was never compressed passes under any label", () => {
  for (const [coding] of COMPRESSORS) {
    for (const text of [TEXT, join("\n\n", TEXT), join("User-agent: *\n"), join("ok")]) reads(coding, text, text);
  }
});

Deno.test("a bomb gives nothing, or just its start", async () => {
  for (const [coding, compress] of COMPRESSORS) {
    const bomb = compress(Buffer.alloc(8_000_000));
    assert.equal(decompress(coding, bomb, 1000), undefined);
    const { length } = await decompressStart(coding, bomb, 1000);
    assert(length >= 1000 && length < 1_000_000, coding);
  }
});

Deno.test("gzip may lack its trailer or have junk after it, but its checksum has to hold", () => {
  const named = join(GZIP.subarray(0, 10), [2, 0, 9, 9], "name\0comment\0", GZIP.subarray(10, -8));
  named[3] = 4 | 8 | 16;
  for (const bytes of [GZIP.subarray(0, -3), join(GZIP, "<!-- cached -->"), named]) reads("gzip", bytes, TEXT);
  const corrupt = join(GZIP.subarray(0, -8), [1, 2, 3, 4], GZIP.subarray(-4));
  assert.throws(() => decompress("gzip", corrupt, 1_000_000), { reason: "bad-encoding" });
});

Deno.test("several gzip members or zstd frames are all read, and all have to be whole", () => {
  for (const [coding, part] of [["gzip", GZIP], ["zstd", zlib.zstdCompressSync(TEXT)]]) {
    reads(coding, join(part, part), join(TEXT, TEXT));
    assert.throws(() => decompress(coding, join(part, part.subarray(0, 99)), 1_000_000), { reason: "cut-off" });
    assert.equal(decompress(coding, join(part, part), TEXT.length + 5), undefined);
  }
});
