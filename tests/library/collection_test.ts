import assert from "node:assert/strict";
import { crawl, InputError, JobError, open } from "../../mod.ts";
import { pathsOf, workspace } from "../support/godwit.ts";
import { fan, numbered, page, serveSite } from "../support/site.ts";

Deno.test("a collection", async (t) => {
  const paths = numbered("/tern", 5);
  // Together they fill several batches.
  const textOf = (path) => `<b>Terns</b> fly far. ${numbered(`${path.slice(1)}x`, 9000).join(" ")}`;
  const terns = Object.fromEntries(paths.map((path) => [path, page(path, { text: textOf(path) })]));
  terns["/tern5"] = { headers: { "content-type": "text/html", "x-robots-tag": "noai" }, body: terns["/tern5"] };
  await using site = await serveSite({ ...fan(paths), ...terns });
  await using space = workspace();
  await (await crawl({ dir: space.dir, seeds: site.home, workers: 1, delay: 0, proxy: "" })).done;
  await using collection = await open(space.dir);

  await t.step("searches, with a count and a cursor", async () => {
    const first = await collection.search("terns", { limit: 3 });
    const rest = await collection.search("terns", { cursor: first.next });
    assert.deepEqual([first.length, first.total, rest.next], [3, 5, null]);
    assert.deepEqual(pathsOf([...first, ...rest]), paths);
    assert.deepEqual(pathsOf(await collection.search("terns", { use: "ai-train" })), paths.slice(0, 4));
    assert.deepEqual(await collection.search("walrus"), []);
  });

  await t.step("exports, and answers other calls from within the loop", async () => {
    const pages = [];
    for await (const { url } of collection.export()) pages.push(await collection.page(url));
    assert.deepEqual(pathsOf(pages), ["/", ...paths]);
    for await (const { text } of collection.export({ what: "chunks", chunkSize: 500 })) {
      assert(text.length <= 500);
      break;
    }
    assert.deepEqual(await Array.fromAsync(collection.changes({ since: new Date(0) })), []);
    assert.equal((await collection.status()).kept, 6);
  });

  await t.step("gives one page, with Markdown on request", async () => {
    assert.match((await collection.page(`${site.origin}/tern1#top`, { markdown: true })).markdown, /\*\*Terns\*\* fly/);
    assert.equal(await collection.page(`${site.origin}/walrus`), undefined);
  });

  await t.step("names a wrong option", async () => {
    const names = (field) => (error) => error instanceof InputError && error.field === field;
    await assert.rejects(collection.search("terns", { limit: 0 }), names("limit"));
    await assert.rejects(collection.search(), names("query"));
    await assert.rejects(collection.page("no URL"), names("url"));
    await assert.rejects(Array.fromAsync(collection.export({ format: "csv" })), names("format"));
    await assert.rejects(Array.fromAsync(collection.export({ what: "failures", top: 1 })), names("top"));
  });

  await t.step("refuses calls once it is closed", async () => {
    await collection.close();
    await assert.rejects(collection.status(), /JobError: The collection is closed/);
  });

  await t.step("needs a crawl", async () => {
    await assert.rejects(open(space.path), (error) => error instanceof JobError && error.code === "not-found");
  });
});
