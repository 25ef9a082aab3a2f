import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { decode, encode } from "@msgpack/msgpack";
import { fingerprintOf, fingerprintSchema, isNearDuplicate, lookupKeys } from "../../../core/text/fingerprint.ts";

const noise = (seed, bytes) => createHash("shake128", { outputLength: bytes }).update(`${seed}`).digest();
const words = (seed, count) => noise(seed, 3 * count).toString("hex").match(/.{6}/g).join(" ");

function isFoundAsNear(text, other) {
  const a = fingerprintOf(text);
  const b = fingerprintOf(other);
  return lookupKeys(a).some((key) => lookupKeys(b).includes(key)) && isNearDuplicate(a, b);
}

Deno.test("the masked hash ignores numbers and dates, but not words", () => {
  const { gist } = fingerprintOf("No events on Monday 1 March 2021, page 9");
  assert.equal(fingerprintOf("No events on Sat 22nd Aug, page -10").gist, gist);
  assert.notEqual(fingerprintOf("Two events on Monday 1 March 2021, page 9").gist, gist);
});

Deno.test("a page with a line added is a near-duplicate, and one with a third rewritten is not", () => {
  for (let seed = 1; seed <= 10; seed++) {
    const text = words(seed, 600);
    assert(isFoundAsNear(text, `${text} Viewed 31 times today`));
    assert(!isFoundAsNear(`${text} ${words(seed + 100, 300)}`, `${text} ${words(seed + 200, 300)}`));
  }
});

Deno.test("near-duplicates are found in a script without spaces", () => {
  const text = String.fromCharCode(...[...noise(1, 600)].map((byte) => 0x4e00 + byte));
  assert(isFoundAsNear(text, `${text.slice(0, 300)}鳥${text.slice(300)}`));
});

Deno.test("unrelated texts share no key, however short", () => {
  const keys = Array.from({ length: 5000 }, (_, n) => lookupKeys(fingerprintOf(`word${n}`))).flat();
  assert.equal(new Set(keys).size, keys.length);
});

Deno.test("texts without words are not near-duplicates", () => {
  assert.deepEqual(lookupKeys(fingerprintOf("...")), []);
  assert(!isNearDuplicate(fingerprintOf(""), fingerprintOf("")));
});

Deno.test("a fingerprint survives MessagePack", () => {
  const fingerprint = fingerprintOf(words(1, 50));
  assert.deepEqual(fingerprintSchema.parse(decode(encode(fingerprint))), fingerprint);
});
