import assert from "node:assert/strict";
import { z } from "zod";
import { openExportStream } from "../../service/reader/export_stream.ts";
import { jsonLines, pathsOf, until, workspace } from "../support/godwit.ts";
import { fan, numbered, page, prose, serveSite } from "../support/site.ts";
import { heldRoute, serve } from "./serving.ts";

const SEARCH_FORM = '<form action="/find"><input type="search" name="q"><button>Search</button></form>';

Deno.test("a crawl's records can be read", async (t) => {
  const paths = numbered("/p", 6);
  const visit = (text) => page("Visiting", { text: `${text}</p>${SEARCH_FORM}<p>` });
  await using site = await serveSite({ ...fan(paths), "/": [...paths, ...numbered("/lost", 3)] });
  site.routes["/p1"] = visit("The hide over the godwit roost is open to everyone, and entry costs 5 pounds.");
  await using space = workspace();
  const server = await serve(space);
  const { id } = await server.crawl({ seeds: site.home });
  site.routes["/p1"] = visit("The hide over the godwit roost is closed to visitors until further notice.");
  site.routes["/p2"] = { status: 410 };
  assert.equal((await server.post(`/${id}/recrawl`, { all: true })).activity, "recrawling");
  assert.equal((await server.ended(id)).state, "done");
  const get = (part) => server.get(`/${id}/${part}`);

  await t.step("a part at a time, with nothing lost or doubled", async () => {
    for (const [list, count] of Object.entries({ pages: 6, failures: 4, changes: 2, forms: 1, hosts: 1 })) {
      const items = [];
      for (let part = { next: undefined }; part.next !== null; items.push(...part.items)) {
        part = await get(`${list}?limit=1${part.next === undefined ? "" : `&cursor=${part.next}`}`);
      }
      assert.equal(items.length, count, list);
      assert.deepEqual(items, (await get(list)).items);
    }
  });

  await t.step("by search, and as a curve", async () => {
    const [{ url, snippet, highlights }, ...others] = (await get("search?q=roosts")).items;
    assert.deepEqual([url, snippet.slice(...highlights[0]), others], [`${site.origin}/p1`, "roost", []]);
    assert.deepEqual((await get("trends")).harvest.at(-1), { pages: 7, relevant: 0 });
  });

  await t.step("as the command line exports them", async () => {
    for (const [what, format] of [["pages", "jsonl"], ["changes", "jsonl"], ["links", "csv"]]) {
      const { stdout } = await space.run("export", "--dir", `crawl/${id}`, "--what", what, "--format", format);
      assert.equal(await get(`export?what=${what}&format=${format}`), stdout);
    }
  });

  await t.step("as Parquet, byte for byte as in a file", async () => {
    const response = await server.fetch(`/api/crawls/${id}/export?what=chunks&chunkSize=100&format=parquet`);
    assert.equal(response.headers.get("content-type"), "application/vnd.apache.parquet");
    await space.run("export", "--dir", `crawl/${id}`, "--what", "chunks", "--chunk-size", "100", "--out", "c.parquet");
    assert.deepEqual(await response.bytes(), Deno.readFileSync(`${space.path}/c.parquet`));
  });

  await t.step("in the shapes that /openapi.json describes", async () => {
    const { paths, components } = (await server.attempt("GET", "/openapi.json")).body;
    const queries = { page: `?url=${site.origin}/p1`, search: "?q=roost" };
    for (const [path, { get }] of Object.entries(paths)) {
      const { schema } = get?.responses[200].content["application/json"] ?? {};
      // This crawl has no schedule.
      if (!schema || path.endsWith("/schedule")) continue;
      const described = JSON.stringify({ ...schema, $defs: components.schemas }).replaceAll(
        "components/schemas",
        "$defs",
      );
      const { body } = await server.attempt("GET", path.replace("{id}", id) + (queries[path.split("/").at(-1)] ?? ""));
      assert.deepEqual(z.fromJSONSchema(JSON.parse(described)).parse(body), body, path);
    }
  });

  await t.step("but not by a wrong query", async () => {
    const cases = {
      "pages?limit=1000": [400, "limit"],
      "pages?topic=birds": [400, "topic"],
      "page?url=nowhere": [404, "url"],
      "search": [400, "q"],
      "export?out=pages.jsonl": [400, "out"],
      "export?what=links&format=markdown": [400, "format"],
      "export/count?what=changes&search=a": [400, "search"],
      "export?what=links&format=warc": [400, "format"],
      "nothing": [404],
    };
    for (const [part, expected] of Object.entries(cases)) {
      assert.deepEqual(await server.refusal("GET", `/${id}/${part}`), expected);
    }
  });
});

Deno.test("events, agents and metrics follow a running crawl", async () => {
  const slow = heldRoute();
  await using site = await serveSite({ "/": ["/slow"], "/slow": slow.route });
  await using space = workspace();
  const server = await serve(space);
  const id = await server.create({ seeds: site.home, topic: 'the "best"\\birds' });
  const reader = (await server.fetch(`/api/crawls/${id}/events`)).body.pipeThrough(new TextDecoderStream()).getReader();
  let heard = "";
  async function hear(pattern) {
    while (!pattern.test(heard)) heard += (await reader.read()).value;
  }

  await hear(/^event: crawl\ndata: .*"state":"running".*\n\nevent: ready\n/);
  const agents = async () => (await server.attempt("GET", "/api/agents")).body.items;
  await until(async () => (await agents()).some((agent) => agent.crawl === id && agent.hosts.includes(site.host)));
  slow.open();
  await hear(/"state":"done"/);

  const metrics = (await server.attempt("GET", "/metrics")).body.split("\n");
  assert(metrics.includes(`godwit_fetched_pages_total{crawl="${id}"} 2`));
  assert(metrics.includes(`godwit_crawl_state{crawl="${id}",state="done"} 1`));
  assert(metrics.includes(`godwit_relevant_pages{crawl="${id}",topic="the \\"best\\"\\\\birds"} 0`));

  await server.call("DELETE", `/${id}`);
  await hear(/event: deleted\ndata: {"id":"the-best-birds"}/);
  await reader.cancel();
});

Deno.test("a client that stops reading holds up no crawl, and is cut off in the end", async () => {
  const long = ({ path }) => page(path, { text: numbered(path, 2000).map(prose).join(" ") });
  const slow = heldRoute();
  await using site = await serveSite({
    "/robots.txt": { status: 404 },
    "/": ["/slow", ...numbered("/p", 20)],
    "*": long,
  });
  site.routes["/slow"] = slow.route;
  await using space = workspace();
  const server = await serve(space);
  const id = await server.create({ seeds: site.home, sitemaps: false });
  await until(async () => (await server.get(`/${id}`)).status.pages === 21);

  const [stalled, events] = await Promise.all(
    ["export", "events"].map((part) => server.fetch(`/api/crawls/${id}/${part}`)),
  );
  slow.open();
  assert.equal((await server.ended(id)).status.pages, 22);
  assert(pathsOf(jsonLines(await stalled.text())).includes("/p20"));
  await events.body.cancel();

  const reader = (await openExportStream(`${space.dir}/${id}`, { what: "pages", format: "jsonl" }, 1)).getReader();
  await reader.read();
  await assert.rejects(reader.closed, /stopped reading/);
});
