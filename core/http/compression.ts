import { Buffer } from "node:buffer";
import type { Transform } from "node:stream";
import zlib from "node:zlib";
import { FetchError } from "../fetch_error.ts";
import { codeOf } from "./failure.ts";

/** A Content-Encoding that can be decoded. */
export type Coding = "gzip" | "deflate" | "br" | "zstd";

type Inflater = (bytes: Uint8Array, options: { maxOutputLength: number; info?: boolean }) => Buffer;

interface Codec {
  whole(bytes: Uint8Array, maxBytes: number): Uint8Array;
  stream(bytes: Uint8Array): Transform;
}

const UNFINISHED = { finishFlush: zlib.constants.Z_SYNC_FLUSH };
const MAX_ZSTD_FRAMES = 10_000;
const PADDING = new Uint8Array(8);

const CODECS: Record<Coding, Codec> = {
  gzip: { whole: gunzip, stream: () => zlib.createGunzip(UNFINISHED) },
  // RFC 9110 §8.4.1.2: some servers leave out the zlib wrapper.
  deflate: {
    whole: (bytes, maxOutputLength) =>
      (isZlib(bytes) ? zlib.inflateSync : zlib.inflateRawSync)(bytes, { maxOutputLength }),
    stream: (bytes) => (isZlib(bytes) ? zlib.createInflate : zlib.createInflateRaw)(UNFINISHED),
  },
  br: { whole: unbrotli, stream: () => zlib.createBrotliDecompress() },
  zstd: { whole: unzstd, stream: () => zlib.createZstdDecompress() },
};

/** Whether the bytes start with gzip's magic number. */
export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/**
 * Decodes one coding, or returns nothing as soon as the result passes `maxBytes`. Text that was never compressed is
 * returned as it is. Throws a `FetchError` if the data is cut off or damaged.
 */
export function decompress(coding: Coding, bytes: Uint8Array, maxBytes: number): Uint8Array | undefined {
  if (bytes.length === 0) return bytes;
  try {
    return CODECS[coding].whole(bytes, maxBytes);
  } catch (error) {
    return codeOf(error) === "ERR_BUFFER_TOO_LARGE" ? undefined : plainTextOrThrow(coding, bytes, error);
  }
}

/** Decodes strictly valid gzip of at most `maxBytes`, and returns nothing for any other input. */
export function gunzipStrictly(bytes: Uint8Array, maxBytes: number): Uint8Array | undefined {
  if (!isGzip(bytes)) return undefined;
  try {
    // RFC 1952 §2.3.1: the data ends with its length. With room for it, the output is never copied.
    const declared = new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4, true);
    if (declared > maxBytes) return undefined;
    return zlib.gunzipSync(bytes, { maxOutputLength: maxBytes, chunkSize: Math.max(declared, bytes.length) + 1024 });
  } catch {
    return undefined;
  }
}

/** At least the first `wantedBytes` of the result, if there are as many. The input may be incomplete. */
export async function decompressStart(coding: Coding, bytes: Uint8Array, wantedBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of CODECS[coding].stream(bytes).end(bytes)) {
      chunks.push(chunk);
      if ((size += chunk.length) >= wantedBytes) break;
    }
  } catch (error) {
    return plainTextOrThrow(coding, bytes, error);
  }
  return Buffer.concat(chunks);
}

function plainTextOrThrow(coding: Coding, bytes: Uint8Array, error: unknown): Uint8Array {
  if (!bytes.subarray(0, 512).some(isBinaryByte)) return bytes;
  if (codeOf(error) === "Z_BUF_ERROR") throw new FetchError("cut-off", `the ${coding} data ends early`);
  throw new FetchError("bad-encoding", `the body is not valid ${coding} data`);
}

/** WHATWG MIME Sniffing §3. */
function isBinaryByte(byte: number): boolean {
  return byte < 0x09 || byte === 0x0b || (byte > 0x0d && byte < 0x20 && byte !== 0x1b);
}

/** RFC 1950 §2.2. */
function isZlib(bytes: Uint8Array): boolean {
  return (bytes[0] & 0x8f) === 8 && (bytes[0] * 256 + bytes[1]) % 31 === 0;
}

/** Accepts a missing trailer, and junk after the trailer, as long as the compressed data is complete. */
function gunzip(bytes: Uint8Array, maxBytes: number): Uint8Array {
  try {
    return zlib.gunzipSync(bytes, { maxOutputLength: maxBytes });
  } catch (error) {
    if (!isGzip(bytes) || codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw error;
    const data = bytes.subarray(gzipHeaderLength(bytes));
    const { output, used } = inflateCounting(zlib.inflateRawSync, data, maxBytes);
    const trailer = Buffer.from(data.subarray(used, used + 10));
    const isCorrupt = trailer.length >= 4 && trailer.readUInt32LE() !== zlib.crc32(output);
    if (used === 0 || isCorrupt || isGzip(trailer.subarray(8))) throw error;
    return output;
  }
}

/** RFC 1952 §2.3. */
function gzipHeaderLength(bytes: Uint8Array): number {
  const [hasChecksum, hasExtra, hasName, hasComment] = [2, 4, 8, 16].map((flag) => (bytes[3] & flag) !== 0);
  let length = 10;
  if (hasExtra) length += 2 + bytes[10] + 256 * bytes[11];
  if (hasName) length = bytes.indexOf(0, length) + 1;
  if (hasComment) length = bytes.indexOf(0, length) + 1;
  return hasChecksum ? length + 2 : length;
}

/** The runtime's decoder reports no errors. On bad data it stops early, and on cut-off data it reads the padding. */
function unbrotli(bytes: Uint8Array, maxBytes: number): Uint8Array {
  const { output, used } = inflateCounting(zlib.brotliDecompressSync, Buffer.concat([bytes, PADDING]), maxBytes);
  if (used < bytes.length) throw new Error("invalid data");
  if (used > bytes.length) throw endsEarly();
  return output;
}

/** The runtime's decoder stops after the first frame, and reports no error if that is incomplete. */
function unzstd(bytes: Uint8Array, maxBytes: number): Uint8Array {
  const outputs: Uint8Array[] = [];
  for (let rest = Buffer.from(bytes), room = maxBytes; rest.length > 0;) {
    if (outputs.length === MAX_ZSTD_FRAMES) throw new Error("too many frames");
    const length = zstdFrameLength(rest);
    if (length > rest.length) throw endsEarly();
    const output = zlib.zstdDecompressSync(rest.subarray(0, length), { maxOutputLength: Math.max(1, room) });
    outputs.push(output);
    room -= output.length;
    rest = rest.subarray(length);
  }
  return Buffer.concat(outputs);
}

/** RFC 8878 §3.1. */
function zstdFrameLength(bytes: Buffer): number {
  if (bytes.length < 8) return Infinity;
  const magic = bytes.readUInt32LE();
  const flags = bytes[4];
  if (magic >>> 4 === 0x184d2a5) return 8 + bytes.readUInt32LE(4); // A skippable frame.
  if (magic !== 0xfd2fb528) throw new Error("no frame");
  const singleSegment = flags >> 5 & 1;
  const checksumLength = flags & 4;
  let length = 6 - singleSegment + [0, 1, 2, 4][flags & 3] + [singleSegment, 2, 4, 8][flags >> 6];
  while (length + 3 <= bytes.length) {
    const block = bytes.readUIntLE(length, 3);
    const isLast = block & 1;
    const isOneRepeatedByte = (block >> 1 & 3) === 1;
    length += 3 + (isOneRepeatedByte ? 1 : block >> 3);
    if (isLast) return length + checksumLength;
  }
  return Infinity;
}

/** The error that zlib throws for cut-off data. */
function endsEarly(): Error {
  return Object.assign(new Error("unexpected end of file"), { code: "Z_BUF_ERROR" });
}

function inflateCounting(inflate: Inflater, bytes: Uint8Array, maxBytes: number): { output: Buffer; used: number } {
  const result: unknown = inflate(bytes, { maxOutputLength: Math.max(1, maxBytes), info: true });
  const { buffer, engine } = result as { buffer: Buffer; engine: zlib.Zlib };
  return { output: buffer, used: engine.bytesWritten };
}
