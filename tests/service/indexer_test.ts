import assert from "node:assert/strict";
import FakeTimers from "@sinonjs/fake-timers";
import { SearchIndex } from "../../core/store/search_index.ts";
import { Indexer } from "../../service/search/indexer.ts";
import { collection } from "../support/collection.ts";

/** How many pages are indexed after a run of 15 s that stores 800 of this size. */
async function indexedAfterQuickRun(bytes) {
  using pages = await collection();
  const clock = FakeTimers.install({ toFake: ["setInterval", "clearInterval", "performance"] });
  try {
    const indexer = new Indexer(pages.store, false, assert.fail);
    pages.put(Object.fromEntries(Array.from({ length: 800 }, (_, n) => [n, "tern".padEnd(bytes)])));
    clock.tick(15_000);
    await indexer.finish();
  } finally {
    clock.uninstall();
  }
  using index = SearchIndex.open(pages.dir);
  return index.segments().flatMap(({ pageIds }) => [...pageIds]).length;
}

Deno.test("a quick run leaves a little text to the first search, and indexes much text itself", async () => {
  assert.equal(await indexedAfterQuickRun(1000), 0);
  assert.equal(await indexedAfterQuickRun(64_000), 800);
});
