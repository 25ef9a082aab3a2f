import { DatabaseSync } from "node:sqlite";

/** Alters a stored crawl so that any search with a match never ends, inside one SQLite call. */
export function makeSearchEndless(dir) {
  const db = new DatabaseSync(`${dir}/crawl.sqlite`);
  db.exec(`
    ALTER TABLE contents RENAME TO real_contents;
    CREATE VIEW contents AS SELECT * FROM real_contents
      WHERE (WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers) SELECT count(*) FROM numbers);
    CREATE TABLE probe (n);
    PRAGMA busy_timeout = 300;
  `);
  return {
    /** Whether any process has a query running on the crawl, which keeps a checkpoint from finishing. */
    isRunning() {
      db.exec("INSERT INTO probe VALUES (1)");
      return db.prepare("PRAGMA wal_checkpoint(TRUNCATE)").get().busy === 1;
    },
    [Symbol.dispose]: () => db.close(),
  };
}
