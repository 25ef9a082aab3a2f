// Length-prefixed framing: each payload follows its length, a 32-bit big-endian number.
import { Buffer } from "node:buffer";

const HEADER_BYTES = 4;

/** Joins payloads into one buffer of frames. */
export function frame(payloads: Uint8Array[]): Uint8Array<ArrayBuffer> {
  return Buffer.concat(payloads.flatMap((payload) => {
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt32BE(payload.length);
    return [header, payload];
  }));
}

/** Yields each payload, and drops an incomplete last one. Throws a `RangeError` on a length over `maxBytes`. */
export async function* readFrames(stream: AsyncIterable<Uint8Array>, maxBytes: number): AsyncGenerator<Uint8Array> {
  let chunks: Uint8Array[] = [];
  let buffered = 0;
  let payloadBytes: number | undefined;
  for await (const chunk of stream) {
    chunks.push(chunk);
    buffered += chunk.length;
    for (let wanted; buffered >= (wanted = payloadBytes ?? HEADER_BYTES);) {
      const all = chunks.length > 1 ? Buffer.concat(chunks) : chunks[0];
      const part = all.subarray(0, wanted);
      chunks = [all.subarray(wanted)];
      buffered -= wanted;
      if (payloadBytes === undefined) {
        payloadBytes = Buffer.from(part).readUInt32BE();
        if (payloadBytes > maxBytes) throw new RangeError(`a message of ${payloadBytes} bytes is past the limit`);
      } else {
        payloadBytes = undefined;
        yield part;
      }
    }
  }
}
