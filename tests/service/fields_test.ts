import assert from "node:assert/strict";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { exportRequestSchema } from "../../core/export/request.ts";
import { openForReading } from "../../core/store/folder.ts";
import { startCrawl } from "../../service/crawl.ts";
import { exportMarkdown, exportToFile } from "../../service/export.ts";
import { inspect } from "../../service/inspect/inspect.ts";
import { runQuery } from "../../service/queries.ts";
import { jsonLines, workspace } from "../support/godwit.ts";
import { numbered, page, plain, prose, serveSite } from "../support/site.ts";

/** The operations on the crawl in `space`, which gather their warnings. */
function operations({ dir, path }) {
  const notices = [];
  const notify = (message) => notices.push(message);
  return {
    notify,
    warnings: () => notices.splice(0).filter((notice) => notice.startsWith("warning")).join("\n"),
    async run(given, options = {}) {
      const crawl = await startCrawl(dir, { delay: 0, workers: 1, sitemaps: false, ...given }, { notify, ...options });
      return (await crawl.ended).status;
    },
    async exported(request = {}) {
      const out = join(path, "out");
      await exportToFile(dir, exportRequestSchema.parse({ format: "jsonl", ...request }), out, { notify });
      const text = Deno.readTextFileSync(out);
      return request.format === "csv" ? parse(text, { bom: true, columns: true }) : jsonLines(text);
    },
    search: async (words) => (await runQuery(dir, "search", words, { limit: 10 })).items,
  };
}

Deno.test("values are read from the stored pages", async (t) => {
  const offer = '<script type="application/ld+json">{"@type":"Offer","price":5}</script>';
  const html = `${page("Wares", { head: offer })}<p class=ware><a href=/a>Ankare för båt</a><p class=ware>=Rope`;
  const body = Uint8Array.from(html, (character) => character.charCodeAt(0));
  await using site = await serveSite({ "/": { ...plain(body, "text/html; charset=windows-1252") } });
  await using space = workspace();
  const { run, exported, warnings, notify } = operations(space);
  const field = ["title=.ware", "price=json:$..price", "size=.size"];
  const values = { title: "Ankare för båt", price: "5", size: null };
  await run({ seeds: [site.home], maxDepth: 0, field, ignore: [".advert"] });
  assert.match(warnings(), /^.*--ignore \.advert matched nothing.*\n.*--field size=\.size matched nothing.*$/);

  await t.step("into a page's record, with a column each", async () => {
    const [{ fields, schema }] = await exported();
    assert.deepEqual([fields, schema], [values, [{ "@type": "Offer", price: 5 }]]);
    assert.match(warnings(), /size=\.size/);
    const [row] = await exported({ format: "csv" });
    assert.deepEqual(Object.entries(row).slice(-3), [["fields.title", values.title], ["price", "5"], ["size", ""]]);
    assert.equal(row.title, "Wares");
    assert.deepEqual((await runQuery(space.dir, "page", site.home)).content.fields, values);
  });

  await t.step("as items, also by other selectors than the crawl's", async () => {
    assert.deepEqual(await exported({ what: "items" }), [{ url: site.home, ...values }]);
    assert.deepEqual(
      await exported({ what: "items", format: "csv", item: ".ware", field: ["n=:scope", "to=a@href"] }),
      [
        { url: site.home, n: values.title, to: `${site.origin}/a` },
        { url: site.home, n: "'=Rope", to: "" },
      ],
    );
    warnings();
    assert.deepEqual(await exported({ what: "items", item: ".none" }), []);
    assert.match(warnings(), /--item \.none matched nothing on the page\.$/);
    await assert.rejects(exported({ what: "items", field: [] }), /Add --field/);
    await assert.rejects(exported({ what: "links", item: "p" }), /--item goes only with/);
    await assert.rejects(exported({ field: ["a=p["] }), /--field a=p\[: /);
  });

  await t.step("by inspect", async () => {
    const given = { item: ".ware", field: ["n=a"], content: ".ware" };
    const { page } = await inspect({ target: site.home, dir: space.dir, given }, { notify });
    assert.deepEqual([page.items, page.text], [[{ n: values.title }, { n: null }], `${values.title}\n=Rope`]);
  });

  assert.deepEqual(site.asked(), ["/"]);
});

Deno.test("a new choice of text takes effect on the stored pages", async (t) => {
  const rules = ["a", "b", "c"].map(prose).join(" ");
  const footer = (joke) => `<footer><h2>Notice</h2><p>${rules}</p><p class=joke>${joke}</p></footer>`;
  await using site = await serveSite({
    "/": page("Quay", { text: prose("first").repeat(4), links: ["/b", "/c"] }) + footer("herring"),
    "/b": page("Quay", { text: prose("second").repeat(4) }) + footer("sprat"),
    "/c": page("Without a footer"),
  });
  await using space = workspace();
  const { run, exported, search } = operations(space);
  const textsOf = (pages) => pages.toSorted((a, b) => a.url.localeCompare(b.url)).map(({ text }) => text);
  await run({ seeds: [site.home] });
  const found = textsOf(await exported());
  const chosen = { content: "footer", ignore: [".joke"] };

  await t.step("even if the run that began it was stopped", async () => {
    await run(chosen, { signal: AbortSignal.abort() });
    assert.equal((await run({})).duplicates, 1);
    assert.deepEqual(textsOf(await exported()), [`Notice\n${rules}`, `Notice\n${rules}`, found[2]]);
    const hits = await Promise.all(["notice", "herring", prose("first").slice(0, 9)].map(search));
    assert.deepEqual(hits.map(({ length }) => length), [2, 0, 0]);
    await exportMarkdown(space.dir, exportRequestSchema.parse({}), join(space.path, "md"));
    const markdown = Deno.readTextFileSync(join(space.path, "md", site.host.replace(":", "+http+"), "index.md"));
    assert(markdown.endsWith(`---\n\n## Notice\n\n${rules}\n`), markdown);
  });

  await t.step("just as in a crawl that had it from the start", async () => {
    await using other = workspace();
    await operations(other).run({ seeds: [site.home], ...chosen });
    const sketchesIn = async (dir) => {
      using store = await openForReading(dir);
      return store.db.rows("SELECT sketch FROM pages JOIN urls ON urls.id = url_id ORDER BY url");
    };
    assert.deepEqual(await sketchesIn(space.dir), await sketchesIn(other.dir));
  });

  await t.step("and can be undone, without a request", async () => {
    site.hits.length = 0;
    assert.equal((await run({ content: "", ignore: [] })).duplicates, 0);
    assert.deepEqual([textsOf(await exported()), site.asked()], [found, []]);
  });
});

Deno.test("a short chosen text makes no page a trap, a substitute or a shell", async () => {
  const SEEDS = 55;
  let stock = (number) => `${number} left`;
  const ware = ({ path }) => {
    const number = Number(path.split("=")[1]);
    const links = number <= SEEDS ? [`/ware?id=${number + SEEDS}`] : [];
    const html = page("Shop", { text: ["a", "b", "c"].map((seed) => prose(seed + number)).join(" "), links });
    return `${html}<script>start()</script><footer class=stock>${stock(number)}</footer>`;
  };
  await using site = await serveSite({ "/robots.txt": { status: 404 }, "*": ware });
  await using space = workspace();
  const { run, exported } = operations(space);
  const { kept, shells } = await run({ seeds: numbered(`${site.origin}/ware?id=`, SEEDS), content: ".stock" });
  assert.deepEqual([kept, shells], [2 * SEEDS, 0]);
  stock = () => "Not found";
  await run({}, { recrawl: { all: true } });
  assert.deepEqual((await exported()).map(({ text }) => text), Array(2 * SEEDS).fill("Not found"));
});
