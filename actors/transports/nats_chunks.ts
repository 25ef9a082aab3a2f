// NATS takes about a megabyte in a message, so a larger payload travels in parts.
import { Buffer } from "node:buffer";
import { decode, encode } from "@msgpack/msgpack";
import { z } from "zod";
import { now } from "../../core/util/clock.ts";
import { bytesSchema } from "../../core/page_summary.ts";
import { TIMING } from "../timing.ts";
import { MAX_PAYLOAD_BYTES } from "./transport.ts";

/** The sender's address becomes part of a subject, so it must be one plain token. */
const chunkSchema = z.tuple([z.string().regex(/^[\w-]{1,64}$/), z.int(), z.int().nonnegative(), z.int(), bytesSchema]);

/** Encodes a payload as chunks that each hold at most `chunkBytes` of it. */
export function splitPayload(from: string, messageId: number, payload: Uint8Array, chunkBytes: number): Uint8Array[] {
  const count = Math.max(1, Math.ceil(payload.length / chunkBytes));
  return Array.from(
    { length: count },
    (_, index) =>
      encode([from, messageId, index, count, payload.subarray(index * chunkBytes, (index + 1) * chunkBytes)]),
  );
}

/** Joins chunks into payloads. They may arrive out of order or twice. */
export class Reassembler {
  readonly #partial = new Map<string, { parts: Map<number, Uint8Array>; bytes: number; touchedAt: number }>();

  /** Returns a payload once it is whole. */
  add(chunk: Uint8Array): { from: string; payload: Uint8Array } | undefined {
    const fields = readChunk(chunk);
    if (!fields) return undefined;
    const [from, messageId, index, count, bytes] = fields;
    const key = `${from} ${messageId}`;
    if (count === 1) return { from, payload: bytes };
    for (const [old, { touchedAt }] of this.#partial) {
      if (now() - touchedAt > 3 * TIMING.lease) this.#partial.delete(old);
    }

    const partial = this.#partial.get(key) ?? { parts: new Map(), bytes: 0, touchedAt: 0 };
    if (index >= count || partial.parts.has(index) || (partial.bytes += bytes.length) > MAX_PAYLOAD_BYTES) {
      return undefined;
    }
    this.#partial.set(key, { ...partial, parts: partial.parts.set(index, bytes), touchedAt: now() });
    if (partial.parts.size < count) return undefined;
    this.#partial.delete(key);
    return { from, payload: Buffer.concat([...partial.parts].sort(([a], [b]) => a - b).map(([, part]) => part)) };
  }
}

function readChunk(chunk: Uint8Array): z.infer<typeof chunkSchema> | undefined {
  try {
    return chunkSchema.parse(decode(chunk));
  } catch {
    return undefined;
  }
}
