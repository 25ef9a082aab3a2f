import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { columnsOf } from "../../core/export/columns.ts";
import { writeChunks } from "../../core/export/destination.ts";
import { encodeParquet } from "../../core/export/parquet.ts";
import { exportRequestSchema } from "../../core/export/request.ts";
import { startCrawl } from "../../service/crawl.ts";
import { exportToFile, syncMarkdown } from "../../service/export.ts";
import { optionalProgram } from "../support/fleet.ts";
import { jsonLines, workspace } from "../support/godwit.ts";
import { page, serveSite } from "../support/site.ts";

const DUCKDB = optionalProgram(
  Deno.env.get("GODWIT_TEST_DUCKDB"),
  "GODWIT_TEST_DUCKDB, a folder in which npm has installed @duckdb/node-api",
);

/** The rows of each query, as DuckDB gives them in JSON. */
function duckdb(queries) {
  const script = `(async () => {
    const db = await (await require("@duckdb/node-api").DuckDBInstance.create()).connect();
    for (const query of JSON.parse(process.argv[1])) {
      const rows = (await db.runAndReadAll("SELECT to_json(t) FROM (" + query + ") t")).getRows();
      console.log("[" + rows.join() + "]");
    }
  })()`;
  const env = { ...Deno.env.toObject(), TZ: "UTC" };
  return jsonLines(execFileSync("node", ["-e", script, JSON.stringify(queries)], { cwd: DUCKDB, env }).toString());
}

Deno.test("a crawl is exported for a retrieval system", async (t) => {
  const words = "Lighthouses warn ships. A lighthouse has a keeper, a lamp and a lens. ".repeat(4);
  const article = (name, { text = "", ...rest } = {}) =>
    page(`Lighthouses: ${name}`, { text: `${words}<h2 id=lamp>Lamp 灯</h2><p>${name} ${text}`, ...rest });
  const links = ["/edited", "/restyled", "/gone", "/cakes"];
  await using site = await serveSite({
    ...Object.fromEntries(links.map((path) => [path, article(path)])),
    "/": article("home", { links }),
    "/cakes": "<title>Cakes</title><p>Sift the flour, add sugar and butter, and bake the cake for an hour.",
  });
  await using space = workspace();
  const run = async (given, options) =>
    await (await startCrawl(space.dir, { delay: 0, workers: 1, sitemaps: false, ...given }, {
      notify() {},
      ...options,
    })).ended;
  async function write(request, name = "out") {
    await exportToFile(space.dir, exportRequestSchema.parse({ format: "jsonl", ...request }), join(space.path, name));
    return join(space.path, name);
  }
  const exported = async (request) => jsonLines(Deno.readTextFileSync(await write(request)));
  const paths = async (request) => (await exported(request)).map(({ url }) => url.slice(site.home.length - 1)).sort();
  const sync = (request) => syncMarkdown(space.dir, exportRequestSchema.parse({ ...request }), join(space.path, "md"));

  await run({ seeds: [site.home], topic: ["lighthouses"], field: ["part=h2", "none=h6"] });
  assert.equal((await sync()).written, 4);
  const since = new Date(Date.now() + 1).toISOString();
  Object.assign(site.routes, {
    "/": article("home", { links: [...links, "/new"] }),
    "/new": article("new"),
    "/edited": article("/edited", { text: "The lamp was put out for good in the winter." }),
    "/restyled": article("/restyled", { head: "<style>p { color: red }</style>" }),
    "/gone": { status: 410 },
  });
  await run({}, { recrawl: { all: true } });

  await t.step("since takes the pages that are new or have another text, not those fetched again", async () => {
    assert.deepEqual(await paths({ since }), ["/edited", "/new"]);
    assert.deepEqual(await paths({ since, what: "chunks" }), ["/edited", "/edited#lamp", "/new", "/new#lamp"]);
    assert.equal((await paths({ since: "1h" })).length, 4);
  });

  await t.step("a sync follows the recrawl", async () => {
    assert.deepEqual(await sync(), { written: 2, unchanged: 2, removed: 1, skipped: [] });
    await assert.rejects(sync({ since }), /--since does not go with --sync/);
  });

  await t.step("rejected pages say why, and can be ranked", async () => {
    const rejected = await exported({ what: "rejected", top: 9, topic: "lighthouses" });
    assert.deepEqual(rejected.map(({ title, reason }) => [title, reason]), [
      ["Lighthouses: /gone", "gone"],
      ["Cakes", "off-topic"],
    ]);
    assert(rejected[1].scores.lighthouses < 0.5);
    assert.deepEqual(await paths({ what: "rejected", minScore: 0.5 }), ["/gone"]);
  });

  await t.step("a search chooses the pages, and what is made from them, the best match first", async () => {
    assert.deepEqual(await paths({ search: "winter" }), ["/edited"]);
    assert.deepEqual(await paths({ search: "winter", what: "chunks" }), ["/edited", "/edited#lamp"]);
    assert.deepEqual(await paths({ search: "lamp edited", top: 1 }), ["/edited"]);
    assert.deepEqual(await paths({ search: "lamp -winter", since }), ["/new"]);
    assert.deepEqual(await paths({ search: "zeppelin" }), []);
    await assert.rejects(write({ what: "changes", search: "winter" }), /--search goes only with/);
  });

  await t.step("Markdown is a field on request, and options are refused where they mean nothing", async () => {
    assert.match((await exported({ markdown: true }))[0].markdown, /^## Lamp 灯$/m);
    assert(!("markdown" in (await exported())[0]));
    assert.match(Deno.readTextFileSync(await write({ markdown: true, format: "csv" })), /^.*,markdown,part,none\r/);
    await assert.rejects(write({ chunkSize: 500 }), /--chunk-size goes only with --what chunks/);
    await assert.rejects(write({ what: "links", since }), /--what pages, chunks, items or changes/);
  });

  await t.step({
    name: "DuckDB reads from Parquet what JSON Lines has, for each kind of record",
    ignore: !DUCKDB,
    async fn() {
      const kinds = exportRequestSchema.shape.what.unwrap().options;
      const files = [];
      for (const what of kinds) files.push(await write({ what, format: "parquet" }, `${what}.parquet`));
      const long = join(space.path, "long.parquet");
      const rows = Array.from({ length: 20 }, (_, i) => ({ url: `${i}`.padEnd(1e6, "é") }));
      await writeChunks(encodeParquet(columnsOf({ what: "items" }, []), rows), long);
      const [types, groups, lengths, ...tables] = duckdb([
        `SELECT column_name AS name, column_type AS type FROM (DESCRIBE FROM '${files[0]}')`,
        `SELECT row_group_id FROM parquet_metadata('${long}')`,
        `SELECT length(url) AS length FROM '${long}'`,
        ...files.map((file) => `FROM '${file}'`),
      ]);
      const typeOf = (column) => types.find(({ name }) => name === column).type;
      assert.deepEqual(
        ["status", "fetchedAt", "topics", "scores", "rendered"].map(typeOf),
        ["INTEGER", "TIMESTAMP WITH TIME ZONE", "VARCHAR[]", "MAP(VARCHAR, DOUBLE)", "BOOLEAN"],
      );
      assert.deepEqual([groups.length, lengths], [3, rows.map(() => ({ length: 1e6 }))]);
      assert(tables.some((table) => !table.length));
      for (const [i, what] of kinds.entries()) {
        for (const row of tables[i]) {
          for (const time of ["fetchedAt", "at"]) if (time in row) row[time] = new Date(row[time]).toISOString();
        }
        assert.deepEqual(tables[i], await exported({ what }), what);
      }
    },
  });
});
