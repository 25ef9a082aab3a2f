import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { decodeMessage, encodeMessage } from "../../actors/message_pack.ts";

Deno.test("a slice of a binary field does not keep its message alive, even if that came in a Buffer", () => {
  const message = Buffer.from(encodeMessage({ small: Uint8Array.of(1, 2), large: new Uint8Array(100_000) }));
  const kept = decodeMessage(message).small.slice();
  assert.deepEqual([...kept], [1, 2]);
  assert.equal(kept.buffer.byteLength, 2);
});
