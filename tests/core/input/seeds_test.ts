import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseSeed, readSeeds } from "../../../core/input/seeds.ts";
import { readSaved, urls, waysToSave, waysToSaveTable, words } from "./saved_file.ts";

const [A, B] = ["https://example.org/a", "https://example.org/b"];
const read = (name, ...lines) => readSaved(readSeeds, name, lines.join("\n"));

Deno.test("a list gives its URLs, however it is saved", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(urls, { minLength: 1 }), waysToSave, async (list, save) => {
      const reading = await readSaved(readSeeds, "seeds.txt", save(list.flatMap((url) => ["# next", "", ` ${url}`])));
      assert.deepEqual(reading, { items: list, problems: [] });
    }),
    { seed: 1 },
  );
});

Deno.test("a table gives its URL column, however it is saved or named", async () => {
  const rows = fc.array(fc.tuple(words, urls, fc.constantFrom("", 'so-so, "ok"; fine')), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(rows, waysToSaveTable, fc.constantFrom("a.csv", "a.txt"), async (rows, save, name) => {
      const reading = await readSaved(readSeeds, name, save([["Page name", "Page url", "Note"], ...rows]));
      assert.deepEqual(reading, { items: rows.map((row) => row[1]), problems: [] });
    }),
    { seed: 2 },
  );
});

Deno.test("any text gives seeds or a clear error", async () => {
  const pieces = fc.constantFrom(A, "url", "a.org", '"', ",", ";", "\t", "\n", " ", "#", "sep=", "<", ">");
  await fc.assert(
    fc.asyncProperty(
      fc.array(pieces),
      fc.constantFrom("a.csv", "a.txt"),
      (pieces, name) =>
        read(name, pieces.join("")).then(
          ({ items }) => assert(items.every(parseSeed)),
          (error) => assert.equal(error.name, "InputError"),
        ),
    ),
    { seed: 3, numRuns: 300 },
  );
});

Deno.test("the layout of a file is told from its content", async (t) => {
  const cases = [
    ["a CSV with no header", "a.csv", [`1,${A},x`, `2,${B},y`], [A, B]],
    ["tabs with no header", "a.txt", [`${A}\tfirst`, `${B}\tsecond`], [A, B]],
    ["one column whose URLs hold commas", "a.csv", ["url", `${A},1`, `"${B},2"`], [`${A},1`, `${B},2`]],
    ["two columns of URLs", "a.csv", ["referrer,url", `${A},${B}`], [B]],
    ["a column of row numbers", "a.csv", ["#,url", `1,${A}`], [A]],
    ["a list with one remark after a tab", "a.txt", [A, `${B}\tnew`, A], [A, B, A]],
    ["a row of URLs", "a.txt", [`${A}, ${B}`], [A, B]],
    ["notes", "a.txt", [`- ${A}  # good`, `2. [Second](${B})`, `<${A}#x>`, `"${B}",`], [A, B, `${A}#x`, B]],
  ];
  for (const [what, name, lines, items] of cases) {
    await t.step(what, async () => assert.deepEqual(await read(name, ...lines), { items, problems: [] }));
  }
});

Deno.test("bad lines are named by their true number", async () => {
  assert.deepEqual((await read("a.txt", A, "", "# x", "ask around")).problems, [
    'a.txt line 4: "ask around" is not a URL',
  ]);
  const { problems } = await read("a.csv", "url,note", `${A},"two`, 'lines"', "", "soon,x");
  assert.deepEqual(problems, ['a.csv line 5: "soon,x" has no URL in column 1']);
  await assert.rejects(read("a.csv", "url,note", `${A},x`, `${B},"open`, `${A},y`), /a\.csv line 3: .*never closed/);
});

Deno.test("a message shows neither a password nor a control character", async () => {
  const { problems } = await read("a.txt", A, "ftp://me:hunter2@example.org/", "\x1b[2Jwhat");
  assert.deepEqual(problems, [
    'a.txt line 2: "ftp://me:***@example.org/" is not a URL',
    'a.txt line 3: " [2Jwhat" is not a URL',
  ]);
});

Deno.test("a flood of bad lines is summed up, and a file with no seed is an error", async () => {
  assert.equal(
    (await read("a.txt", A, ...Array(60).fill("junk"))).problems.at(-1),
    "a.txt: 10 more lines have problems",
  );
  await assert.rejects(read("a.txt", "# later", "junk"), /a\.txt holds no seed URL[^]*line 2: "junk"/);
});
