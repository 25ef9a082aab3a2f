import assert from "node:assert/strict";
import { splitLines } from "../../library/lines.js";

Deno.test("lines come whole, wherever their bytes are cut", () => {
  const bytes = new TextEncoder().encode("燕\u2028鸥\n\n🐦 tern\nunfinished");
  for (let cut = 0; cut <= bytes.length; cut++) {
    const lines = [];
    const take = splitLines((line) => lines.push(line));
    take(bytes.subarray(0, cut));
    take(bytes.subarray(cut));
    assert.deepEqual(lines, ["燕\u2028鸥", "", "🐦 tern"]);
  }
});
