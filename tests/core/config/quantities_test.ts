import assert from "node:assert/strict";
import { count, duration, share, size } from "../../../core/config/quantities.ts";

const read = (schema, texts) => texts.map((text) => schema.safeParse(text).data);

Deno.test("a whole number may have its thousands set apart in any usual way", () => {
  const texts = ["1000", "1,000", "1 000", "1\u202f000", "1.000", "1'000", "1_000", "１，０００"];
  assert.deepEqual(new Set(read(count(1), texts)), new Set([1000]));
  assert.deepEqual(read(count(1), ["1,00,000", "2.500.000", "3.0"]), [100_000, 2_500_000, 3]);
  const wrong = ["1,5", "10,00", "1 0", "1,,000", "1000,500", "0,500", "1.000,5", ",", "-1", "1".repeat(1e6)];
  assert.deepEqual(new Set(read(count(1), wrong)), new Set([undefined]));
});

Deno.test("a comma that sets no thousands apart is a decimal point", () => {
  assert.deepEqual(read(duration(), ["0,5", "0,500", ",5", "1,25s", "1.500", "1,500ms"]), [.5, .5, .5, 1.25, 1.5, 1.5]);
  assert.deepEqual(read(share, ["0,75", "1.000"]), [0.75, 1]);
  assert.deepEqual(read(size(100), ["1,5 MB", "500,000"]), [1.5e6, 5e5]);
});

Deno.test("a duration's unit may be a word", () => {
  assert.deepEqual(read(duration(), ["2 seconds", "1 Hour", "5 mins", "2 moons"]), [2, 3600, 300, undefined]);
});
