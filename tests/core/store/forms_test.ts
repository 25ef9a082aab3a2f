import assert from "node:assert/strict";
import { parsePage } from "../../../core/html/parse.ts";
import { Database } from "../../../core/store/database.ts";
import { directorySize, formRecords, FormTable } from "../../../core/store/forms.ts";
import { Counters } from "../../../core/store/counters.ts";
import { regionOf } from "../../../core/url/site.ts";
import { foundFormsOf } from "../../../ml/forms/found_forms.ts";
import { DATABASE, SEARCH_BOX } from "../../support/forms.ts";

function open(topics = ["birds", "fish"]) {
  const db = new Database(":memory:");
  const table = new FormTable(db, new Counters(db));
  return {
    table,
    /** Stores a page with these scores, and `own` as the scores of its forms' words. Returns the URL's id. */
    add(url, scores, html = "", own = []) {
      const { id } = db.run(
        `INSERT INTO urls (url, kind, origin, state, depth, lane, priority, hops, tries, guessed)
         VALUES (?, 'page', '', 'done', 0, 0, 0, 0, 0, 0)`,
        url,
      );
      db.run(
        `INSERT INTO pages (url_id, fetched_at, status, title, region, scores, topics, noindex, kept, sketch, body_hash,
           visited_at) VALUES (?, 0, 200, 'A title', ?, ?, '[]', 0, 0, x'', '', 0)`,
        ...[id, regionOf(url), JSON.stringify(scores)],
      );
      table.add({ id, url }, foundFormsOf(parsePage(html, url).forms, { classify: () => ({ scores: own }) }));
      return id;
    },
    size: () => directorySize(db, topics),
    setGone: (id, gone) => db.run("UPDATE pages SET gone = ? WHERE url_id = ?", Number(gone), id),
    mark: (url, topics) => db.run("REPLACE INTO labels (url, topics) VALUES (?, ?)", url, JSON.stringify(topics)),
    revise: (id, scores) => db.run("UPDATE pages SET scores = ? WHERE url_id = ?", JSON.stringify(scores), id),
    records: (filter = {}) => [...formRecords(db, topics, filter)],
    pages: (filter = {}) => [...formRecords(db, topics, filter)].map(({ page }) => page),
    [Symbol.dispose]: () => db.close(),
  };
}

Deno.test("a form is stored once for each site, whatever its tokens, with the first page that had it", () => {
  using store = open([]);
  const box = (token) => SEARCH_BOX.replace("<input", `<input type=hidden name=${token} value=${token}><input`);
  const first = store.add("http://a.org/1", [], box("x"));
  const second = store.add("https://www.a.org/2", [], box("y"));
  store.add("http://b.org/", [], box("x"));
  store.add("http://c.org/", []);
  assert.deepEqual(store.pages(), ["http://a.org/1", "http://b.org/"]);
  assert.deepEqual(store.size(), { sitesWithForms: 2, forms: 2 });
  assert.deepEqual([first, second].map((id) => store.table.firstSeenOn(id).length), [1, 0]);
});

Deno.test("a form is the same on its own results page, and wherever it is sent to the page that it is on", () => {
  using store = open([]);
  for (const path of ["/", "/search?q=x"]) store.add(`http://a.org${path}`, [], SEARCH_BOX);
  for (const path of ["/1", "/2"]) store.add(`http://b.org${path}`, [], SEARCH_BOX.replace("/search", ""));
  assert.equal(store.size().forms, 2);
});

Deno.test("a record has the form's location, type, template, labels and options", () => {
  using store = open();
  store.add("http://www.a.ac.uk/db", [1, 0], DATABASE);
  const [{ fields, score, ...record }] = store.records();
  assert.deepEqual(record, {
    page: "http://www.a.ac.uk/db",
    title: "A title",
    site: "a.ac.uk",
    region: "ac.uk",
    type: "database",
    action: "http://www.a.ac.uk/records/results",
    method: "get",
    template: "http://www.a.ac.uk/records/results{?keywords,collector,group}",
    topics: ["birds"],
    records: 0,
    closed: null,
  });
  assert.deepEqual([fields[2].label, fields[2].options[1].label, score > 0.5], ["Group", "Wading birds", true]);
});

Deno.test("a form's relevance comes from the newest scores of its site's best pages", () => {
  using store = open();
  store.add("http://a.org/find", [0, 0], SEARCH_BOX);
  store.add("http://a.org/contact", [0, 0]);
  store.add("http://a.org/", [0.8, 0]);
  const article = store.add("http://lab.a.org/article", [0.1, 0]);
  assert.deepEqual(store.pages(), []);
  store.revise(article, [0.9, 0]);
  assert.deepEqual(store.pages(), ["http://a.org/find"]);
});

Deno.test("on an off-topic site, a form counts only if both its words and its page are on topic", () => {
  using store = open();
  for (const [site, page, own] of [["a", 0.6, 0.9], ["b", 0.6, 0.1], ["c", 0.1, 0.9]]) {
    store.add(`http://${site}.org/`, [0, 0]);
    store.add(`http://${site}.org/db`, [page, 0], DATABASE, [own, 0]);
  }
  assert.deepEqual(store.pages(), ["http://a.org/db"]);
  assert.deepEqual(store.size(), { forms: 1, sitesWithForms: 1 });
});

Deno.test("records come best first, and are filtered by topic, region, score and number", () => {
  using store = open();
  const [weak, strong, fish] = ["http://a.org/", "http://b.co.uk/", "http://c.org/"];
  store.add(weak, [0.55, 0], SEARCH_BOX);
  store.add(strong, [1, 0], SEARCH_BOX);
  store.add(fish, [0, 0.8], SEARCH_BOX);
  assert.deepEqual(store.pages(), [strong, fish, weak]);
  assert.deepEqual(store.pages({ topic: "birds" }), [strong, weak]);
  assert.deepEqual(store.pages({ region: "uk" }), [strong]);
  assert.deepEqual(store.pages({ minScore: 0.5 }), [strong, fish]);
  assert.deepEqual(store.pages({ region: "org", top: 1 }), [fish]);
});

Deno.test("forms are found by their type, and by words of their pages, labels and options", () => {
  using store = open([]);
  const [box, database] = ["http://a.org/", "http://b.org/"];
  store.add(box, [], SEARCH_BOX);
  store.add(database, [], DATABASE);
  assert.deepEqual(store.pages({ type: "search-box" }), [box]);
  assert.deepEqual(store.pages({ search: " WÄDING collect" }), [database]);
  assert.deepEqual(store.pages({ search: "a.org", top: 1 }), [box]);
  assert.deepEqual(store.pages({ search: "a.org wading" }), []);
});

Deno.test("a form is listed while a page that is not gone has it, unless that page is marked as not relevant", () => {
  using store = open([]);
  const urls = ["http://a.org/1", "http://a.org/2"];
  const [first, second] = urls.map((url) => store.add(url, [], SEARCH_BOX));
  store.setGone(first, true);
  assert.deepEqual(store.pages(), [urls[1]]);
  store.table.add({ id: second, url: urls[1] }, []);
  assert.deepEqual([store.pages(), store.size().forms], [[], 0]);
  store.setGone(first, false);
  assert.deepEqual(store.pages(), [urls[0]]);
  store.mark(urls[0], []);
  assert.deepEqual(store.pages(), []);
});
