import { Buffer } from "node:buffer";
import { join } from "node:path";
import * as fc from "fast-check";

/** Saves `content` under `name` in a new folder, and gives what `read` makes of it. */
export async function readSaved(read, name, content) {
  const folder = await Deno.makeTempDir();
  try {
    await Deno.writeFile(join(folder, name), Buffer.from(content));
    return await read(join(folder, name));
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => Buffer.from(text, "latin1"),
  (text) => Buffer.from(text, "utf16le"),
  (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  (text) => Buffer.from(text, "utf16le").swap16(),
  (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
];

/** A way to save lines of Latin-1 text: an encoding, a line end, and perhaps a last one. */
export const waysToSave = fc.tuple(fc.constantFrom(...ENCODINGS), fc.constantFrom("\n", "\r\n", "\r"), fc.boolean())
  .map(([encode, end, lastEnd]) => (lines) => encode(lines.join(end) + (lastEnd ? end : "")));

/** A way to save a table whose first row is its header. */
export const waysToSaveTable = fc.record({
  save: waysToSave,
  delimiter: fc.constantFrom(",", ";", "\t"),
  quoteAll: fc.boolean(),
  top: fc.subarray(["sep", "title", "blank", "comment"]),
  upperCase: fc.boolean(),
}).map(({ save, delimiter, quoteAll, top, upperCase }) => ([header, ...rows]) => {
  const cell = (text) => quoteAll || /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  const above = { sep: `sep=${delimiter}`, title: `Spring list${delimiter}`, blank: "", comment: "# checked, mostly" };
  const table = [header.map((heading) => upperCase ? heading.toUpperCase() : heading), ...rows];
  return save([...top.map((kind) => above[kind]), ...table.map((row) => row.map(cell).join(delimiter))]);
});

export const urls = fc.stringMatching(/^https?:\/\/[a-z]{1,8}\.org\/[a-zé,;=?'()/]{0,12}$/);

export const words = fc.stringMatching(/^[a-zé]{1,8}( [a-z]{1,8})?$/);
