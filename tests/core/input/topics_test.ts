import assert from "node:assert/strict";
import * as fc from "fast-check";
import { stringify } from "yaml";
import { readTopics } from "../../../core/input/topics.ts";
import { topicSchema } from "../../../core/config/topic.ts";
import { readSaved, waysToSave, waysToSaveTable, words } from "./saved_file.ts";

const read = async (name, text) => (await readSaved(readTopics, name, text)).items;
const filled = (...topics) => topics.map((topic) => topicSchema.parse(topic));

const term = fc.record({ term: words, weight: fc.constantFrom(1, 0.25, 12.5), synonyms: fc.array(words) });
const topics = fc.uniqueArray(
  fc.record({ name: words, terms: fc.array(term, { minLength: 1 }), limit: fc.constant(20), tolerance: fc.nat(5) }),
  { minLength: 1, maxLength: 3, selector: ({ name }) => name },
).map((list) => filled(...list));

Deno.test("topics come back from YAML and JSON, however they are saved", async () => {
  const formats = fc.constantFrom(stringify, (value) => JSON.stringify(value, null, "\t"));
  await fc.assert(
    fc.asyncProperty(topics, formats, waysToSave, async (topics, format, save) => {
      assert.deepEqual(await read("topics", save(format({ topics }).split("\n"))), topics);
    }),
    { seed: 1, numRuns: 50 },
  );
});

Deno.test("topics come back from a table with merged cells and decimal commas, however it is saved", async () => {
  await fc.assert(
    fc.asyncProperty(topics, waysToSaveTable, async (topics, save) => {
      const rows = topics.flatMap(({ name, terms, limit, tolerance }) =>
        terms.map(({ term, weight, synonyms }, index) => [
          ...index === 0 ? [name, `${limit}`, `${tolerance}`] : ["", "", ""],
          ...[term, `${weight}`.replace(".", ","), synonyms.join("; ")],
        ])
      );
      const header = ["Topic", "Relevance limit", "Tolerance", "Term", "Weight", "Synonyms"];
      assert.deepEqual(await read("topics.csv", save([header, ...rows])), topics);
    }),
    { seed: 2, numRuns: 50 },
  );
});

Deno.test("the short forms of a topic mean the same as the long one", async () => {
  const weighted = filled({ name: "birds", terms: [{ term: "flyway", weight: 2 }, { term: "3.10" }] });
  for (
    const text of [
      "birds: {flyway: 2, 3.10: }",
      "birds:\n  terms:\n    - flyway: 2\n    - 3.10",
      "Name: birds\nKeywords:\n  flyway: {weight: 2}\n  3.10: 1",
      '// weighted\n[{"name": "birds", "terms": [{"term": "flyway", "weight": "2"}, "3.10",]}]',
      "term,weight\nflyway,2\n3.10,",
      "topic;term;weight\nbirds;flyway;2\nBirds.;3.10;1",
    ]
  ) assert.deepEqual(await read("birds.txt", text), weighted, text);

  const plain = filled({ name: "birds", words: "bird migration" }, { name: "tides", words: "tides" });
  for (
    const text of ["birds: bird migration\ntides:", "- birds=bird migration\n- tides", "birds=bird migration\ntides"]
  ) {
    assert.deepEqual(await read("topics.txt", text), plain, text);
  }
});

Deno.test("a wrong file is refused with its line, value and fix", async () => {
  const cases = [
    ["a.yaml", "birds:\n  terms:\n    flyway: heavy", /a\.yaml line 3: the weight "heavy" is not a number above 0/],
    ["a.yaml", "name: birds\n\nlimt: 3", /line 3: "limt" is not a field here\. Use name, /],
    ["a.yaml", "- birds\n- birds", /line 2: the topic "birds" is given twice/],
    ["a.yaml", "- terms: [flyway]", /line 1: a topic has no name/],
    ["a.yaml", "birds:\n\tterms: x", /line 2: .*spaces, not tabs/],
    ["a.yaml", "birds: {terms: x, limit: 2, tolerance: 2}", /Lower the tolerance/],
    ["a.yaml", "birds: &all [*all]", /aliases/],
    ["a.csv", "term;limit\nflyway;1.200", /line 2: the limit "1.200" can be read in two ways\. Write 1200 or 1\.2\./],
    ["a.csv", "term,weight\nflyway,2,5", /line 2: "5" is past the last column/],
    ["a.csv", "term,limit\nflyway,2\ntern,3", /line 3: the topic's limit "3" differs from "2" in a\.csv line 2/],
    ["a.csv", "birds,flyway,2", /has no "term" column/],
    ["a.json", "[]", /holds no topic/],
  ];
  for (const [name, text, message] of cases) await assert.rejects(read(name, text), { name: "InputError", message });
});
