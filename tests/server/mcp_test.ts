import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { clip, readFitting } from "../../server/mcp/tool.ts";
import { CrawlManager } from "../../service/manager/crawl_manager.ts";
import { GODWIT, until, workspace } from "../support/godwit.ts";
import { numbered, page, plain, prose, redirect, serveSite } from "../support/site.ts";
import { serve } from "./serving.ts";

const paragraphs = (name, count) => numbered(name, count).map((seed) => `<p>${prose(seed)} 🐦</p>`).join("");
const manual = (season) =>
  `<!doctype html><html lang="en"><title>Engine manual</title><main><h1>Engine</h1>${paragraphs("intro", 30)}
  <h2 id="care">Care</h2><p>Change the oil every ${season}.</p>${paragraphs("care", 3)}</main>`;

async function connect(transport, options) {
  const client = new Client({ name: "test", version: "1" }, options);
  const errors = [];
  client.onerror = (error) => errors.push(error.message);
  await client.connect(transport);
  // From here on, the client checks each answer against its tool's output schema.
  const { tools } = await client.listTools();
  const attempt = (name, input) => client.callTool({ name, arguments: input });
  return {
    tools,
    errors,
    attempt,
    async call(name, input) {
      const { isError, content, structuredContent } = await attempt(name, input);
      assert(!isError, content[0].text);
      return structuredContent;
    },
    async refusal(name, input) {
      const { isError, content } = await attempt(name, input);
      assert(isError, `${name} took ${JSON.stringify(input)}`);
      return content[0].text;
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

Deno.test("an assistant works through godwit mcp", async (t) => {
  const notes = numbered("/note", 4);
  await using site = await serveSite({
    "/": ["/manual", "/gone", ...notes],
    "/manual": redirect("/engine"),
    "/engine": manual("spring"),
    "/robots.txt": plain("User-agent: *\nDisallow: /closed"),
    "/notes.txt": plain("Plain words about gaskets."),
    ...Object.fromEntries(notes.map((path) => [path, page(path, { text: "A gasket seals." })])),
    "/note1": page("Reserved", { text: "A gasket seals.", head: '<meta name="tdm-reservation" content="1">' }),
  });
  await using slow = await serveSite({ "/": () => {} });
  await using space = workspace();
  const temp = join(space.path, "temp");
  Deno.mkdirSync(temp);
  const [command, ...args] = [...GODWIT, "mcp", "--allow-private"];
  const env = { ...Deno.env.toObject(), no_proxy: "*", TMPDIR: temp };
  await using mcp = await connect(new StdioClientTransport({ command, args, env, cwd: space.path, stderr: "ignore" }));
  const id = "shop", url = `${site.origin}/engine`;

  await t.step("every tool describes itself, and no folder is made before a crawl", async () => {
    for (const { name, description, annotations, outputSchema } of mcp.tools) {
      assert(description && outputSchema && "readOnlyHint" in annotations, name);
    }
    assert.deepEqual(await mcp.call("list", {}), { items: [], next: null });
    assert(!existsSync(space.dir));
  });

  await t.step("it crawls, waits, and resumes with a larger budget", async () => {
    assert.equal((await mcp.call("crawl", { id, seeds: [site.home], delay: 0, maxPages: 1 })).id, id);
    assert.equal((await mcp.call("status", { id, wait: 50 })).kept, 1);
    await mcp.call("resume", { id, maxPages: 20 });
    assert.equal((await mcp.call("status", { id, wait: 50 })).state, "done");
    assert.deepEqual((await mcp.call("list", {})).items, [{ id, state: "done", topics: [], kept: 6 }]);
    assert.equal((await mcp.call("pages", { id })).items.length, 6);
  });

  await t.step("a search cites sections, and pages through all matches", async () => {
    const [best] = (await mcp.call("search", { id, query: "when to change the oil" })).items;
    assert.deepEqual([best.url, best.headings], [`${url}#care`, ["Engine", "Care"]]);
    assert.match(best.text, /every spring/);
    const first = await mcp.call("search", { id, query: "gasket", limit: 3 });
    const rest = await mcp.call("search", { id, query: "gasket", limit: 3, cursor: first.next });
    assert.deepEqual([first.total, rest.next], [4, null]);
    assert.equal(new Set([...first.items, ...rest.items].map(({ url }) => url)).size, 4);
  });

  await t.step("what a page reserves is shown, and can be left out", async () => {
    const url = `${site.origin}/note1`;
    for (const input of [{ id, url }, { url }]) assert((await mcp.call("read", input)).reserved.includes("ai-train"));
    assert.equal((await mcp.call("search", { id, query: "gasket", use: "ai-train" })).total, 3);
    assert.equal((await mcp.call("pages", { id, use: "ai-train" })).items.length, 5);
  });

  await t.step("a stored page is read by any URL that led to it, without a request", async () => {
    const requests = site.hits.length;
    for (const named of [url, `${url}#care`, `${site.origin}/manual`]) {
      const { content, structuredContent } = await mcp.attempt("read", { id, url: named });
      assert.match(content[0].text, /^## Care$/m);
      assert.equal(structuredContent.url, url);
    }
    assert.equal(site.hits.length, requests);
  });

  await t.step("the parts of a fetched page make up its text, from one request", async () => {
    const requests = site.count("/engine"), parts = [];
    for (let offset = 0; offset !== null;) {
      const { markdown, next } = await mcp.call("read", { url, offset, length: 500 });
      parts.push(markdown);
      offset = next;
    }
    assert(parts.length > 4 && parts.every((part) => part.length <= 500));
    assert.equal(parts.join(""), (await mcp.call("read", { id, url })).markdown);
    assert.equal(site.count("/engine"), requests + 1);
    assert.match((await mcp.call("read", { url: `${site.origin}/notes.txt` })).markdown, /gaskets/);
  });

  await t.step("a recrawl's changes are listed", async () => {
    site.routes["/engine"] = manual("autumn, and never after 5000 km");
    await mcp.call("recrawl", { id, all: true });
    await mcp.call("status", { id, wait: 50 });
    const { items } = await mcp.call("changes", { id });
    assert.deepEqual(items.map((change) => [change.url, /^\+ .*autumn/m.test(change.diff)]), [[url, true]]);
  });

  await t.step("bad input is a tool error that names the cause", async () => {
    const seeds = [site.home];
    for (
      const [tool, input, cause] of [
        ["crawl", {}, /^seeds: give at least one/],
        ["crawl", { seeds, maxPages: "many" }, /maxPages: expected a whole number/],
        ["crawl", { seeds, id }, /^id: "shop" is taken/],
        ["crawl", { seeds: [space.write("seeds.txt", site.home)] }, /^seeds.0: expected an http/],
        ["crawl", { seeds, browser: space.path }, /browser/],
        ["crawl", { seeds, dir: space.path }, /dir/],
        ["crawl", { seeds, encoder: space.path }, /encoder: expected multilingual or english/],
        ["status", { id: "../crawl" }, /no crawl/],
        ["search", { id, query: "oil", limit: 21 }, /limit: expected a whole number from 1 to 20/],
        ["read", { url: `file://${space.path}/seeds.txt` }, /^url: expected an http/],
        ["read", { url: `${site.origin}/closed` }, /robots\.txt/],
        ["read", { id, url: `${site.origin}/gone` }, /not fetched this page: .*404/],
        ["read", { id, url, offset: 1e6 }, /^offset: the text ends at/],
      ]
    ) assert.match(await mcp.refusal(tool, input), cause);
  });

  await t.step("a crawl can be stopped, and those that run when the client leaves are paused", async () => {
    for (const id of ["stopped", "left"]) await mcp.call("crawl", { id, seeds: [slow.home], delay: 0 });
    await until(() => slow.count("/"));
    assert.equal((await mcp.call("stop", { id: "stopped" })).state, "done");
    await mcp[Symbol.asyncDispose]();
    assert.deepEqual([mcp.errors, readdirSync(temp)], [[], []]);

    const settings = { allowPrivate: true, log: assert.fail };
    await using server = await CrawlManager.open(space.dir, settings);
    await using assistant = CrawlManager.share(space.dir, settings);
    server.resumeAll();
    await server.list();
    const { state, status } = await assistant.view("left");
    assert.deepEqual([state, status.state], ["paused", "stopped"]);
  });
});

Deno.test("godwit mcp ends by itself when its input does, and prints nothing", async () => {
  await using space = workspace();
  const { stdout, stderr } = await space.run("mcp");
  assert.deepEqual([stdout, stderr], ["", ""]);
});

Deno.test("/mcp has the same tools, behind the token and the API's limits", async (t) => {
  await using site = await serveSite({ "/": [] });
  await using space = workspace();
  const server = await serve(space, []);
  const requestInit = { headers: { authorization: `Bearer ${server.token}` } };

  for (const mode of ["legacy", "auto"]) {
    await t.step(`a client that negotiates as ${mode} reaches no private address`, async () => {
      const transport = new StreamableHTTPClientTransport(new URL("/mcp", server.origin), { requestInit });
      await using mcp = await connect(transport, { versionNegotiation: { mode } });
      assert.deepEqual((await mcp.call("list", {})).items, []);
      for (
        const [tool, input] of [
          ["crawl", { seeds: [site.home] }],
          ["crawl", { seeds: [site.home], allowPrivate: true }],
          ["read", { url: site.home }],
          ["read", { url: site.home.replace("127.0.0.1", "localhost") }],
        ]
      ) assert.match(await mcp.refusal(tool, input), /private.*--allow-private/);
      assert.deepEqual(site.hits, []);
    });
  }

  await t.step("a wrong token and another site's page are refused", async () => {
    async function statusWith(headers) {
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });
      const accept = "application/json, text/event-stream";
      const response = await server.fetch("/mcp", { method: "POST", body, headers: { accept, ...headers } });
      await response.text();
      return response.status;
    }
    assert.equal(await statusWith({ origin: server.origin }), 200);
    assert.equal(await statusWith({ authorization: "Bearer wrong" }), 401);
    assert.equal(await statusWith({ origin: "https://other.example" }), 403);
  });
});

Deno.test("a list that would be too long is read again with fewer items, and a text is cut between characters", async () => {
  const read = (limit) => Promise.resolve({ items: Array(limit).fill("x".repeat(9000)), next: limit });
  assert.equal((await readFitting(50, read)).next, 4);
  assert.equal((await readFitting(2, read)).next, 2);
  assert.deepEqual([clip("ab🐦c", 3), clip("ab🐦c", 4), clip("abc", 3)], ["ab…", "ab🐦…", "abc"]);
});
