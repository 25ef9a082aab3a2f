import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readExamples } from "../../../core/input/examples.ts";
import { parseSeed } from "../../../core/input/seed.ts";
import { readSaved, urls, waysToSaveTable, words } from "./saved_file.ts";

const [A, B] = ["https://example.org/a", "https://example.org/b"];
const read = (...lines) => readSaved(readExamples, "examples.csv", lines.join("\n"));

Deno.test("examples come back as written, however the table is saved", async () => {
  const example = fc.record({ url: urls, topics: fc.uniqueArray(words, { maxLength: 2 }) }, { noNullPrototype: true });
  const examples = fc.uniqueArray(example, { minLength: 1, selector: ({ url }) => parseSeed(url).url });
  await fc.assert(
    fc.asyncProperty(examples, waysToSaveTable, async (items, save) => {
      const rows = items.flatMap(({ url, topics }) =>
        (topics.length ? topics : [""]).map((topic) => [topic, "x", url])
      );
      const reading = await readSaved(readExamples, "examples.csv", save([["Topic", "Note", "Url"], ...rows]));
      assert.deepEqual(reading, { items, problems: [] });
    }),
    { seed: 1 },
  );
});

Deno.test("with no header, the other column holds the topics", async () => {
  assert.deepEqual((await read(`${A},birds`, `${B},`)).items, [{ url: A, topics: ["birds"] }, { url: B, topics: [] }]);
});

Deno.test("two spellings of a URL merge, and a topic wins over none, with a warning", async () => {
  const { items, problems } = await read("url,topic", `${A},`, `${A}#top,birds`);
  assert.deepEqual(items, [{ url: A, topics: ["birds"] }]);
  assert.match(problems.join(), /line 3: .* both with and without a topic/);
});

Deno.test("an unquoted comma in a URL does not make up a topic", async () => {
  const { items, problems } = await read("url,topic", `${A},_Texas,towns`, `${B},birds`);
  assert.deepEqual(items, [{ url: B, topics: ["birds"] }]);
  assert.match(problems.join(), /line 2: .* put its URL in quotes/);
});

Deno.test("a file that does not show its topics is refused", async () => {
  await assert.rejects(read("url,remark", `${A},good`), /line 1: the header "url, remark" has no "topic" column/);
  await assert.rejects(read(A, B), /does not show which column holds the topics/);
});
