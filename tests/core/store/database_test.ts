import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { Database } from "../../../core/store/database.ts";
import { openForReading, openForWriting } from "../../../core/store/folder.ts";
import { isLocked } from "../../../core/store/lock.ts";
import { explainStorageError } from "../../../core/store/storage_errors.ts";
import { workspace } from "../../support/godwit.ts";

const FIRST = "CREATE TABLE birds (name TEXT)";

Deno.test("an older file is migrated with its rows, and a step that fails leaves it as it was", async () => {
  await using space = workspace();
  const path = join(space.path, "file");
  const second = "ALTER TABLE birds ADD wings DEFAULT 2";
  const old = new Database(path, { migrations: [FIRST] });
  old.run("INSERT INTO birds VALUES ('godwit')");
  old.close();
  assert.throws(() => new Database(path, { migrations: [FIRST, `${second}; NONSENSE`] }));

  const db = new Database(path, { migrations: [FIRST, second] });
  assert.deepEqual([db.formatVersion, { ...db.row("SELECT * FROM birds") }], [2, { name: "godwit", wings: 2 }]);
  db.close();
  assert.throws(() => new Database(path, { migrations: [FIRST] }), /has format 2.*Upgrade Godwit/);
});

Deno.test("a file that is not a crawl is refused and left alone", async () => {
  await using space = workspace();
  const path = join(space.path, "crawl.sqlite");
  const other = new DatabaseSync(path);
  other.exec(FIRST);
  other.close();
  const bytes = Deno.readFileSync(path);
  await assert.rejects(openForWriting(space.path), /is not a Godwit crawl/);
  assert.deepEqual(Deno.readFileSync(path), bytes);
  Deno.writeTextFileSync(path, "some notes of mine, and long enough to have a header");
  await assert.rejects(openForReading(space.path), /damaged, or is not Godwit's/);
});

Deno.test("a folder has one writer and any number of readers", async () => {
  await using space = workspace();
  {
    using _writer = await openForWriting(space.dir);
    using _reader = await openForReading(space.dir);
    await assert.rejects(openForWriting(space.dir), /already crawling/);
    assert(isLocked(space.dir));
  }
  assert(!isLocked(space.dir));
});

Deno.test("a full disk undoes the transaction and is named as the cause", async () => {
  await using space = workspace();
  const db = new Database(join(space.path, "file"), { migrations: [FIRST] });
  db.value("PRAGMA max_page_count = 8");
  const fill = () =>
    ["'small'", "hex(zeroblob(99999))"].forEach((name) => db.run(`INSERT INTO birds VALUES (${name})`));
  assert.throws(
    () => db.transaction(fill),
    (error) => /disk that holds here is full/.test(explainStorageError(error, "here")),
  );
  assert.equal(db.value("SELECT count(*) FROM birds"), 0);
  db.close();
});
