import assert from "node:assert/strict";
import { byPriority } from "../../../core/frontier/by_priority.ts";
import { Frontier } from "../../../core/frontier/frontier.ts";
import { Database } from "../../../core/store/database.ts";
import { Store } from "../../../core/store/store.ts";
import { seededRandom } from "../../support/simulation.ts";

function drain(frontier, hasRoom = () => true) {
  return byPriority(frontier, 0, { hasRoom }).map((entry) => (frontier.update(entry, { state: "leased" }), entry))
    .toArray();
}

Deno.test("URLs are drawn best first across origins, by their revised priorities, also after reopening", () => {
  using store = new Store(new Database(":memory:"), "");
  const frontier = new Frontier(store.urls, store.counters);
  const random = seededRandom(1);
  const entries = Array.from(
    { length: 300 },
    (_, n) => frontier.add(`http://h${n % 7}/${n}`, "page", { priority: random() }),
  );
  frontier.flush();
  for (const entry of entries.slice(0, 100)) frontier.update(entry, { priority: 2 * random() });
  frontier.flush();
  const expected = entries.toSorted((a, b) => b.priority - a.priority).map(({ url }) => url);
  assert.deepEqual(drain(new Frontier(store.urls, store.counters)).map(({ url }) => url), expected);
  assert.deepEqual(store.counters.under("page"), { leased: 300 });
});

Deno.test("equal origins take turns, and one without room is passed over", () => {
  using store = new Store(new Database(":memory:"), "");
  const frontier = new Frontier(store.urls, store.counters);
  for (const host of ["a", "b", "c"]) for (const n of [1, 2, 3]) frontier.add(`http://${host}/${n}`, "page", {});
  const drawn = drain(frontier, (origin) => origin !== "http://c");
  assert.equal(drawn.map(({ url }) => url.at(-1)).join(""), "112233");
  assert.equal(drain(frontier).length, 3);
});

Deno.test("a leased URL stays the same object however many others pass through the cache", () => {
  using store = new Store(new Database(":memory:"), "");
  const frontier = new Frontier(store.urls, store.counters);
  frontier.add("http://a/", "page", {});
  const [leased] = drain(frontier);
  store.transaction(() => {
    for (let n = 0; n < 55_000; n++) {
      frontier.add(`http://b/${n}`, "page", { state: "skipped" });
      if (n % 1000 === 0) frontier.trim();
    }
  });
  assert.equal(frontier.find("http://a/"), leased);
  assert.equal(frontier.find("http://b/0").state, "skipped");
});
