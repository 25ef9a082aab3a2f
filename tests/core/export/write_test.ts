import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { parse } from "csv-parse/sync";
import * as fc from "fast-check";
import { encodeRecords } from "../../../core/export/write.ts";

const encode = async (format, columns, records) =>
  Buffer.concat(await Array.fromAsync(encodeRecords(format, columns, records))).toString();

Deno.test("JSON Lines keep any text exact, and print no control character", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a"\\\n\x1b\x7f\x85\x9b\u2028\u202eé🐦', "\ud800") });
  await fc.assert(
    fc.asyncProperty(fc.array(text), async (texts) => {
      const lines = (await encode("jsonl", ["text"], texts.map((text) => ({ text })))).split("\n").slice(0, -1);
      assert.deepEqual(lines.map((line) => JSON.parse(line).text), texts);
      assert.doesNotMatch(lines.join(""), /[\p{Cc}\u2028\u202e]/u);
    }),
    { seed: 1 },
  );
});

Deno.test("a CSV has a byte order mark, and a header also with no rows", async () => {
  assert.equal(await encode("csv", ["url", "title"], []), "\uFEFFurl,title\r\n");
});

Deno.test("a CSV reader gets back text, numbers, lists and nested values", async () => {
  const record = { text: 'a, "b"\nc', n: -1.5, none: null, topics: ["x", "y z"], odd: ["a|b"], scores: { x: 1 } };
  const [row] = parse(await encode("csv", Object.keys(record), [record]), { bom: true, columns: true });
  assert.deepEqual(row, { text: record.text, n: "-1.5", none: "", topics: "x|y z", odd: '["a|b"]', scores: '{"x":1}' });
});

Deno.test("no cell starts a formula, whichever separator the spreadsheet expects", async () => {
  const titles = ["=1+1", "+1", "-1", "@a", " =1", "\t1", "＝1"];
  const rows = parse(await encode("csv", ["title"], titles.map((title) => ({ title }))), { from_line: 2 });
  assert.deepEqual(rows.flat(), titles.map((title) => `'${title}`));
  assert.match(await encode("csv", ["title"], [{ title: "a;=1" }]), /"a;=1"/);
});

Deno.test("the first chunk comes before the records end", async () => {
  const endless = Iterator.from({ next: () => ({ value: { text: "word ".repeat(100) } }) });
  const { value: chunk } = await encodeRecords("csv", ["text"], endless).next();
  assert(chunk.length >= 64 * 1024 && chunk.length < 66 * 1024);
});
