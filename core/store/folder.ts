// A crawl's folder: one SQLite file, a lock, and the secrets that are kept out of that file.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { JobError, messageOf } from "../errors.ts";
import { Database } from "./database.ts";
import { isLocked, lockFolder } from "./lock.ts";
import { MIGRATIONS } from "./migrations.ts";
import { readStatus, type Status } from "./status.ts";
import { explainStorageError, SQLITE_DAMAGE } from "./storage_errors.ts";
import { Store } from "./store.ts";

/** The database's name in a crawl's folder. */
export const CRAWL_FILE = "crawl.sqlite";
/** The search index's name there. */
export const INDEX_FILE = "search.sqlite";

/** Whether the folder has a crawl's database. */
export function hasCrawl(dir: string): boolean {
  return existsSync(join(dir, CRAWL_FILE));
}

/** Locks and opens the folder, and creates it if need be. Throws a `JobError` if another process has the lock. */
export async function openForWriting(dir: string): Promise<Store> {
  let lock: Disposable | undefined;
  let store: Store | undefined;
  try {
    Deno.mkdirSync(dir, { recursive: true });
    lock = await lockFolder(dir);
    store = new Store(new Database(resolve(dir, CRAWL_FILE)), dir, lock);
    if (store.rights.unread(1).length) await (await import("./stored_signals.ts")).readStoredSignals(store);
    return store;
  } catch (error) {
    (store ?? lock)?.[Symbol.dispose]();
    throw explainStorageError(error, dir);
  }
}

/** Opens a crawl read-only, also while it runs. An older format is migrated first. */
export async function openForReading(dir: string): Promise<Store> {
  if (!hasCrawl(dir)) throw new JobError(`There is no crawl in ${dir}. Name its folder with --dir.`);
  try {
    const db = openReadOnly(resolve(dir, CRAWL_FILE));
    // A migration may have been killed before it had read all signals.
    if (db.formatVersion === MIGRATIONS.length && !db.value("SELECT 1 FROM unread_signals")) return new Store(db, dir);
    db.close();
  } catch (error) {
    throw explainStorageError(error, dir);
  }
  (await openForWriting(dir))[Symbol.dispose]();
  return openForReading(dir);
}

/** Reads the status of the crawl in `dir`, running or not. */
export async function statusOf(dir: string): Promise<Status> {
  using store = await openForReading(dir);
  return readStatus(store, isLocked(dir));
}

/** Reads the whole crawl file, and tests its structure. A file that is out of reach counts as intact. */
export function isIntact(dir: string): boolean {
  let db: Database | undefined;
  try {
    db = openReadOnly(resolve(dir, CRAWL_FILE));
    return db.value("PRAGMA integrity_check(1)") === "ok";
  } catch (error) {
    return !SQLITE_DAMAGE.test(messageOf(error));
  } finally {
    db?.close();
  }
}

/** Opens an SQLite file, also on a disk that cannot be written. */
export function openReadOnly(path: string): Database {
  try {
    return new Database(path, { readOnly: true });
  } catch (error) {
    // Even a reader makes side files, which fails on a full or read-only disk. With an empty WAL it needs none.
    if (existsSync(`${path}-wal`) && Deno.statSync(`${path}-wal`).size > 0) throw error;
    return new Database(`${pathToFileURL(path)}?immutable=1`, { readOnly: true });
  }
}
