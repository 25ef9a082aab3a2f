import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { catchUp, compact } from "../../core/search/update.ts";
import { SearchIndex } from "../../core/store/search_index.ts";
import { runQuery } from "../../service/queries.ts";
import { collection } from "../support/collection.ts";

const WORDS = ["tern", "gull", "mud", "tide"];

Deno.test("however pages are rewritten and indexing is cut short, a search finds what a scan would", async () => {
  const text = fc.array(fc.constantFrom(...WORDS), { maxLength: 6 }).map((words) => words.join(" "));
  const step = fc.record({ pages: fc.dictionary(fc.constantFrom(..."abcdefgh"), text), segments: fc.nat(3) });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 8 }), async (steps) => {
      using pages = await collection();
      using index = SearchIndex.open(pages.dir);
      for (const { pages: written, segments } of steps) {
        pages.put(written);
        catchUp(index, pages.store.textLog, 300).take(segments).toArray();
        if (segments === 3) compact(index, pages.store.textLog).toArray();
      }
      const texts = Object.entries(Object.assign({}, ...steps.map(({ pages }) => pages)));
      for (const phrase of ["tern", "gull mud", "mud mud tide"]) {
        const expected = texts.filter(([, text]) => text.includes(phrase)).map(([name]) => name);
        assert.deepEqual((await pages.found(`"${phrase}"`)).sort(), expected.sort());
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

Deno.test("searches during a crawl leave few segments, and outdated ones are dropped", async () => {
  using pages = await collection();
  using index = SearchIndex.open(pages.dir);
  const write = (n, size) => (pages.put({ [n]: "tern" }), catchUp(index, pages.store.textLog, size).toArray());
  for (let n = 0; n < 63; n++) write(n);
  assert.equal(index.segments().length, 6);
  for (let n = 0; n < 63; n++) write(n, 1);
  compact(index, pages.store.textLog).toArray();
  assert.equal(index.segments().flatMap(({ pageIds }) => [...pageIds]).length, 63);
});

Deno.test("an index that is damaged, or is that of another crawl, is made again", async () => {
  using terns = await collection({ a: "tern" });
  using gulls = await collection({ a: "gull" });
  const [own, other] = [terns, gulls].map(({ dir }) => join(dir, "search.sqlite"));
  await gulls.found("gull");
  for (const spoil of [() => Deno.copyFileSync(other, own), () => Deno.writeTextFileSync(own, "rubbish".repeat(99))]) {
    spoil();
    assert.deepEqual([await terns.found("tern"), await terns.found("gull")], [["a"], []]);
  }
});

Deno.test("a sound index stays when it is the crawl file that is damaged", async () => {
  using pages = await collection({ a: "tern" });
  await pages.found("tern");
  const { db } = pages.store;
  const size = db.value("PRAGMA page_size");
  const root = db.value("SELECT rootpage FROM sqlite_schema WHERE name = 'pages'");
  db.value("PRAGMA wal_checkpoint(TRUNCATE)");
  const path = join(pages.dir, "crawl.sqlite");
  Deno.writeFileSync(path, Deno.readFileSync(path).fill(255, (root - 1) * size, root * size));
  const index = join(pages.dir, "search.sqlite");
  Deno.linkSync(index, `${index}.link`);
  await assert.rejects(runQuery(pages.dir, "search", "tern", { limit: 1 }), /crawl file .* is damaged/);
  assert.equal(Deno.statSync(index).ino, Deno.statSync(`${index}.link`).ino);
});
