import assert from "node:assert/strict";
import { DomUtils, parseDocument } from "htmlparser2";
import { atomFeed } from "../../../core/export/atom.ts";
import { checkExport } from "../../../core/export/check.ts";
import { openForWriting } from "../../../core/store/folder.ts";
import { workspace } from "../../support/godwit.ts";
import { page, serveSite } from "../../support/site.ts";

const all = (name, node) => DomUtils.getElementsByTagName(name, node);
const text = (name, node) => DomUtils.textContent(all(name, node)[0]);
const price = { kinds: ["content"], significant: true, diff: "- €19\n+ €17", summary: "€19 → €17" };

function read(store, request = {}) {
  const xml = [...atomFeed(store, request)].join("");
  const feed = parseDocument(xml, { xmlMode: true });
  return { xml, id: text("id", feed), updated: text("updated", feed), entries: all("entry", feed) };
}

Deno.test("an Atom feed", async (t) => {
  await using site = await serveSite({ "*": page("Rope &amp; anchor") });
  await using space = workspace();
  await space.crawl(`${site.home}?a=1&b=[x|y]`);
  Deno.mkdirSync(`${space.dir}/other`);
  Deno.copyFileSync(`${space.dir}/crawl.sqlite`, `${space.dir}/other/crawl.sqlite`);
  using store = await openForWriting(space.dir);
  const add = (at, change, to = store) => to.transaction(() => to.changes.add(1, at, change, false));
  const empty = read(store);

  await t.step("has an id and a time when it is empty", () => {
    assert.match(empty.id, /^urn:uuid:[\da-f-]{36}$/);
    assert(Date.now() - Date.parse(empty.updated) < 600_000);
    assert.deepEqual(empty.entries, []);
  });

  await t.step("holds the significant changes, newest first, under titles that say what happened", () => {
    add(1000, price);
    add(3000, { kinds: ["gone"], significant: true, diff: "It answers 410." });
    add(2000, { kinds: ["cosmetic"], significant: false, diff: "" });
    const titles = (request) => read(store, request).entries.map((entry) => text("title", entry));
    assert.deepEqual(titles(), ["Page gone: Rope & anchor", "Rope & anchor: €19 → €17"]);
    assert.equal(titles({ significant: false })[1], "Rope & anchor: changed (cosmetic)");
    for (const request of [{ limit: 1 }, { since: 1001 }]) assert.deepEqual(titles(request), titles().slice(0, 1));
    assert.equal(read(store).updated, "1970-01-01T00:00:03.000Z");
  });

  await t.step("keeps its ids, also in a copy of its folder, and no two entries share one", async () => {
    const ids = (from) => [read(from).id, ...read(from).entries.map((entry) => text("id", entry))];
    const before = ids(store);
    add(3000, price);
    assert.deepEqual(ids(store).toSpliced(1, 1), [empty.id, ...before.slice(1)]);
    using other = await openForWriting(`${space.dir}/other`);
    assert.equal(read(other).id, empty.id, "the feed keeps its id when its folder moves");
    add(1001, price, other);
    assert.equal(new Set([...ids(store), ...ids(other)]).size, 5);
  });

  await t.step("keeps crawled text as text, without the characters that XML forbids", () => {
    const words = '<script>"a"</script> &amp; ]]>';
    const fields = { [words]: { before: words, after: null } };
    add(4000, { ...price, summary: `${words}\uffff`, diff: `+ ${words}\x1b\x0b\ufffe`, fields });
    const { xml, entries: [entry] } = read(store);
    assert.doesNotMatch(xml, /[^\P{Cc}\n]|[\ufffe\uffff]|<script|\]\]>/u);
    assert.equal(text("title", entry), `Rope & anchor: ${words}\ufffd`);
    const content = parseDocument(text("content", entry));
    assert.deepEqual(all("script", content), []);
    assert.equal(text("li", content), `${words}: ${words} → no match`);
    assert.equal(text("p", content), `+ ${words}\ufffd\ufffd\ufffd`);
    assert.match(all("link", entry)[0].attribs.href, /\?a=1&b=%5Bx%7Cy%5D$/);
  });

  await t.step("holds nothing but changes", async () => {
    await assert.rejects(checkExport(store, { what: "pages", format: "atom" }), /atom holds changes only/);
  });
});
