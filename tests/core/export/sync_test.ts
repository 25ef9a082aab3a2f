import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { writeMarkdownFolder } from "../../../core/export/markdown.ts";
import { syncMarkdownFolder } from "../../../core/export/sync.ts";
import { ValueReader } from "../../../core/fields/value_reader.ts";
import { archivedPage, inFolder } from "./archived_page.ts";

const LATER = { fetchedAt: "2026-04-01T12:00:00.000Z", scores: { birds: 0.9 } };
const page = (path, text = "One", fields = {}) => archivedPage(`https://a.org/${path}`, `<p>${text}`, fields);

function syncTest(name, test) {
  Deno.test(name, () =>
    inFolder((root) => {
      const out = join(root, "out");
      const identityOf = (crawl) => ({ file: join(fs.realpathSync(root), crawl), firstUrl: "https://a.org/" });
      for (const crawl of ["first", "second"]) fs.writeFileSync(join(root, crawl), "");
      const file = (name) => join(out, "a.org", name);
      return test({
        root,
        out,
        file,
        read: (name) => fs.readFileSync(file(name), "utf8"),
        manifest: () => join(out, fs.readdirSync(out).find((name) => name.startsWith(".godwit-sync"))),
        plain: (pages) => writeMarkdownFolder(pages, out, undefined, identityOf("first")),
        /** Gives the counts of written, unchanged, removed and skipped files. */
        async sync(pages, { crawl = "first", formerPages = [] } = {}) {
          const source = { identity: identityOf(crawl), pages, formerPages, reader: new ValueReader() };
          const { written, unchanged, removed, skipped } = await syncMarkdownFolder(source, out);
          return [written, unchanged, removed, skipped.length].join(" ");
        },
      });
    }));
}

syncTest("a sync writes what has changed, and removes what has left with its empty folders", async (t) => {
  assert.equal(await t.sync([page("same"), page("edited"), page("old/deep/gone?a=\\")]), "3 0 0 0");
  fs.utimesSync(t.file("same.md"), 1, 1);
  assert.equal(await t.sync([page("same", "One", LATER), page("edited", "Two"), page("new")]), "2 1 1 0");
  assert.equal(fs.statSync(t.file("same.md")).mtimeMs, 1000);
  assert.match(t.read("edited.md"), /Two/);
  assert.deepEqual(fs.readdirSync(t.file("")).sort(), ["edited.md", "new.md", "same.md"]);
});

syncTest("a user's files and edits are neither overwritten nor removed", async (t) => {
  await t.sync([page("stays"), page("goes")]);
  for (const name of ["stays.md", "goes.md", "taken.md", "notes.md"]) fs.appendFileSync(t.file(name), "Mine");
  assert.equal(await t.sync([page("stays", "Two", LATER), page("taken")]), "0 0 0 3");
  for (const name of ["stays.md", "goes.md", "taken.md", "notes.md"]) assert.match(t.read(name), /Mine$/);
  for (const name of ["stays.md", "goes.md"]) fs.rmSync(t.file(name));
  assert.equal(await t.sync([page("stays", "Two", LATER), page("taken")]), "1 0 0 1");
});

syncTest("other line ends are no edit", async (t) => {
  await t.sync([page("a"), page("b"), page("c")]);
  for (const path of [t.manifest(), ...["a.md", "b.md", "c.md"].map(t.file)]) {
    fs.writeFileSync(path, `\uFEFF${fs.readFileSync(path, "utf8").replaceAll("\n", "\r\n")}`);
  }
  assert.equal(await t.sync([page("a"), page("b", "Two")]), "1 1 1 0");
});

syncTest("no link and no line of a manifest leads outside the folder", async (t) => {
  await t.sync([page("file"), page("folder/a")]);
  for (const name of ["file.md", "folder"]) {
    fs.renameSync(t.file(name), join(t.root, name));
    fs.symlinkSync(join(t.root, name), t.file(name));
  }
  assert.equal(await t.sync([page("file", "Two"), page("folder/a", "Two"), page("folder/b")]), "0 0 0 3");
  const [, hash] = JSON.parse(fs.readFileSync(t.manifest(), "utf8").split("\n")[1]);
  const lines = ["../file.md", `file://${t.root}/file.md`, "https://../file", "https://a.org/..%2f..%2ffile", 7];
  fs.appendFileSync(t.manifest(), lines.map((url) => `${JSON.stringify([url, hash])}\nnull\n`).join(""));
  assert.equal(await t.sync([]), "0 0 0 2");
  assert.match(fs.readFileSync(join(t.root, "file.md"), "utf8"), /One/);
  assert.deepEqual(fs.readdirSync(join(t.root, "folder")), ["a.md"]);

  const manifest = t.manifest();
  fs.rmSync(manifest);
  fs.symlinkSync(join(t.root, "file.md"), manifest);
  await assert.rejects(t.sync([page("new")]), /is not a plain file/);
});

syncTest("a sync that was cut short removes nothing, and the next one knows its files", async (t) => {
  await t.sync([page("a"), page("b")]);
  function* cut() {
    yield* [page("a", "Two"), page("c")];
    throw new Error("cut");
  }
  await assert.rejects(t.sync(cut()), /cut/);
  fs.appendFileSync(t.manifest(), '\n["https://a.o');
  assert.equal(await t.sync([page("a", "Three")]), "1 0 2 0");
});

syncTest("crawls share a folder, and one that has moved keeps its files", async (t) => {
  await t.sync([page("a"), page("both")]);
  assert.equal(await t.sync([page("b"), page("both")], { crawl: "second" }), "1 1 0 0");
  assert.equal(await t.sync([]), "0 0 1 0");
  assert.deepEqual(fs.readdirSync(t.file("")).sort(), ["b.md", "both.md"]);
  fs.renameSync(join(t.root, "second"), join(t.root, "moved"));
  assert.equal(await t.sync([page("b")], { crawl: "moved" }), "0 1 1 0");
});

syncTest("front matter that a user has added to a plain export's file is kept", async (t) => {
  await t.plain([page("a")]);
  fs.writeFileSync(t.file("a.md"), t.read("a.md").replace("\n---", "\ntags: mine\n---"));
  assert.equal(await t.sync([page("a", "Two", LATER)]), "0 0 0 1");
});

syncTest("a sync takes over from exports without it, before and between", async (t) => {
  await t.plain(["same", "changed", "edited", "gone", "gone-edited"].map((name) => page(name)));
  for (const name of ["edited.md", "gone-edited.md"]) fs.appendFileSync(t.file(name), "Mine");
  const pages = [page("same"), page("changed", "Two", LATER), page("edited")];
  assert.equal(await t.sync(pages, { formerPages: [page("gone"), page("gone-edited")] }), "1 1 1 1");
  await t.plain([page("same", "Two"), page("extra")]);
  assert.equal(await t.sync([page("same", "Three"), pages[1], page("edited", "Two", LATER)]), "1 1 1 1");
  assert.deepEqual(fs.readdirSync(t.file("")).sort(), ["changed.md", "edited.md", "gone-edited.md", "same.md"]);
});
