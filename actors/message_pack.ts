import { decode, Encoder } from "@msgpack/msgpack";

/** An encoder keeps its buffer, which saves growing one for each message. One that has grown past this is let go. */
const MAX_REUSED_BYTES = 2 * 1024 * 1024;
const newEncoder = (): Encoder => new Encoder({ ignoreUndefined: true });
let encoder = newEncoder();

/** Encodes a value as MessagePack, without its undefined properties. */
export function encodeMessage(value: unknown): Uint8Array {
  const bytes = encoder.encode(value);
  if (bytes.length > MAX_REUSED_BYTES) encoder = newEncoder();
  return bytes;
}

/** Throws if the bytes are no MessagePack. Binary fields are views of them, so `slice` any that is kept. */
export function decodeMessage(bytes: Uint8Array): unknown {
  // The views of a `Buffer` would be Buffers too, whose `slice` does not copy.
  return decode(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length));
}
