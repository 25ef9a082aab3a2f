import assert from "node:assert/strict";
import { jsonLines, pathsOf, workspace } from "../support/godwit.ts";
import { numbered, page, prose, serveSite } from "../support/site.ts";

const terms = numbered("clause ", 40).map((seed) => `<p>${prose(seed)}</p>`).join("");
const withTerms = (title, top) =>
  `<title>${title}</title><main><h1>${title}</h1><p>${prose("top")}</p>${top}${terms}</main>`;
const marksOf = (pages) =>
  Object.fromEntries(
    pages.filter((page) => page.duplicateOf).map(({ url, duplicateOf }) =>
      [url, duplicateOf].map((url) => new URL(url).pathname)
    ),
  );

Deno.test("pages that share boilerplate are no duplicates, and a search finds a duplicate by a word of its own", async () => {
  const records = numbered("/record/", 30);
  const routes = {
    ...Object.fromEntries(records.map((path, n) => [path, withTerms("Record", `<p>Shelf mark R${5050 + n}</p>`)])),
    "/again": withTerms("Record", "<p>Shelf mark R5050</p>"),
    "/north": withTerms("North", ""),
    "/south": withTerms("South", ""),
    "/south-print": withTerms("South", "<p>Printable version</p>"),
  };
  await using site = await serveSite({ "/": Object.keys(routes), ...routes });
  await using space = workspace();
  await space.crawl(site.home, "--per-host", 1, "--strategy", "breadth-first");
  assert.deepEqual(marksOf(await space.exported()), { "/again": "/record/1", "/south-print": "/south" });
  const found = async (query) => pathsOf(jsonLines((await space.run("search", query, "--json")).stdout));
  assert.deepEqual(await found("R5054"), ["/record/5"]);
  assert.deepEqual(await found("south"), ["/south"]);
  assert.deepEqual(await found("printable"), ["/south-print"]);
});

Deno.test("when an original moves, goes or changes, its duplicates are judged again", async () => {
  const paths = ["/old", "/a", "/b", "/c", "/x", "/y"];
  const fares = (euros) => withTerms("Fares", `<p>It costs ${euros} euros.</p>`);
  const copies = { "/a": page("Copy"), "/b": page("Copy"), "/c": page("Copy"), "/x": fares(12), "/y": fares(12) };
  await using site = await serveSite({ "/": paths, "/old": page("Moved"), ...copies });
  await using space = workspace();
  await space.crawl(site.home, "--per-host", 1, "--strategy", "breadth-first");
  assert.deepEqual(marksOf(await space.exported()), { "/b": "/a", "/c": "/a", "/y": "/x" });
  const moved = { status: 301, headers: { location: "/new" } };
  Object.assign(site.routes, { "/old": moved, "/new": page("Moved"), "/a": { status: 410 }, "/x": fares(19) });
  await space.run("recrawl", "--all");
  assert.deepEqual(marksOf(await space.exported()), { "/c": "/b" });
  assert.equal((await space.status()).duplicates, 1);
});

const numberIn = (path) => Number(/\d+/.exec(path)[0]);

const serveListing = (item) =>
  serveSite({
    "/": ["/shop?page=1"],
    "*"({ path }) {
      if (!path.startsWith("/shop")) return path.startsWith("/item") ? item(path) : { status: 404 };
      const n = numberIn(path);
      return page("Shop", { links: [...n % 7 ? [`/item/${n}`] : [], ...n < 90 ? [`/shop?page=${n + 1}`] : []] });
    },
  });

const serveCalendar = (day) =>
  serveSite({
    "/": ["/month?n=1"],
    "*"({ path }) {
      if (!path.startsWith("/month")) return path.startsWith("/day") ? day : { status: 404 };
      const n = numberIn(path);
      return page("Calendar", { links: [`/day?month=${n}&day=1`, `/day?month=${n}&day=2`, `/month?n=${n + 1}`] });
    },
  });

// A chain of pages is fetched one by one, so one crawl follows all four side by side.
Deno.test("a chain of pages that all say the same", async (t) => {
  await using articles = await serveListing((path) => page(prose(path)));
  await using records = await serveListing((path) =>
    `<title>Record R${numberIn(path)}</title><p>Weighs ${numberIn(path)} g.`
  );
  await using empty = await serveCalendar(page("No events"));
  await using missing = await serveCalendar({ status: 404 });
  await using space = workspace();
  await space.crawl(articles.home, records.home, empty.home, missing.home);
  const traps = (await space.exported("--what", "failures")).filter(({ reason }) => reason === "trap");

  for (const [what, site] of Object.entries({ articles, "records that differ only in numbers": records })) {
    await t.step(`is followed while it links ${what}`, () => assert.equal(site.count("/item/90"), 1));
  }
  for (const [what, site] of Object.entries({ "empty days": empty, "missing files": missing })) {
    await t.step(`is a trap if its new links lead to ${what}`, () => {
      assert(site.asked().length < 200, `${site.asked().length} requests`);
      assert(traps.some(({ url }) => url.startsWith(site.home)));
    });
  }
});
