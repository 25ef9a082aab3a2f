// Payloads in a stream of bytes: each follows its length, as four bytes in network order.
import { Buffer } from "node:buffer";

const HEAD_BYTES = 4;

export function frame(payloads: Uint8Array[]): Uint8Array<ArrayBuffer> {
  return Buffer.concat(payloads.flatMap((payload) => {
    const head = Buffer.alloc(HEAD_BYTES);
    head.writeUInt32BE(payload.length);
    return [head, payload];
  }));
}

/** Throws a `RangeError` as soon as a payload is announced as longer than `maxBytes`. Half a payload is dropped. */
export async function* readFrames(stream: AsyncIterable<Uint8Array>, maxBytes: number): AsyncGenerator<Uint8Array> {
  let chunks: Uint8Array[] = [];
  let buffered = 0;
  let payloadBytes: number | undefined;
  for await (const chunk of stream) {
    chunks.push(chunk);
    buffered += chunk.length;
    for (let wanted; buffered >= (wanted = payloadBytes ?? HEAD_BYTES);) {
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
