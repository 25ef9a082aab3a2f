import { copyFileSync, existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Plan } from "../../config/plan.ts";
import { JobError, messageOf } from "../../errors.ts";
import { Database } from "../database.ts";
import { CRAWL_FILE, hasCrawl } from "../folder.ts";
import { LOCK_FILE } from "../lock.ts";
import { MIGRATIONS } from "../migrations.ts";
import type { ShardRecord } from "../shard_tables.ts";
import { SQLITE_DAMAGE } from "../storage_errors.ts";
import { Store } from "../store.ts";
import { readStoredSignals } from "../stored_signals.ts";

/** A crawl that is about to be merged. */
export interface MergeInput {
  dir: string;
  /** Its crawl file in today's format, as a URI under which SQLite writes nothing, not even side files. */
  location: string;
  /** Without its secrets. */
  plan: Plan;
  /** The budget that it has spent. */
  spent: number;
  seedOrigins: string[];
  /** Only for a shard. */
  shard?: ShardRecord;
}

/** Keeps crawls from starting in `dir`, without writing to it. Throws a `JobError` if it has none, or one that runs. */
export function holdInput(dir: string): Disposable | undefined {
  if (!hasCrawl(dir)) throw new JobError(`There is no crawl in ${dir}.`);
  if (!existsSync(join(dir, LOCK_FILE))) return undefined;
  const file = Deno.openSync(join(dir, LOCK_FILE));
  if (file.tryLockSync(false)) return file;
  file.close();
  throw new JobError(`The crawl in ${dir} is running. Stop it, or let it end.`, { code: "conflict" });
}

/**
 * Checks the crawl in `dir`. If it has to be migrated, or recovered after a kill, that is done to a copy at `copyPath`.
 * Throws a `JobError` if it is damaged.
 */
export async function readInput(dir: string, copyPath: string): Promise<MergeInput> {
  try {
    let path = resolve(dir, CRAWL_FILE);
    const hasLog = Boolean(statSync(`${path}-wal`, { throwIfNoEntry: false })?.size);
    if (hasLog || !isCurrent(path, dir)) {
      for (const suffix of hasLog ? ["", "-wal"] : [""]) {
        copyFileSync(path + suffix, copyPath + suffix);
        Deno.chmodSync(copyPath + suffix, 0o600);
      }
      using copy = new Store(new Database(path = copyPath), dir);
      await readStoredSignals(copy);
    }
    using store = openUnchanged(path, dir);
    const problem = store.db.value<string>("PRAGMA integrity_check(1)");
    if (problem !== "ok") throw damaged(dir, problem);
    const plan = store.settings.get("plan");
    if (!plan) throw new JobError(`The crawl in ${dir} never began. Leave it out.`);
    const seedOrigins = Iterator.from(store.starts.all()).filter(({ role }) => role === "seed")
      .map(({ origin }) => origin).toArray();
    const shard = store.settings.get("shard");
    return { dir, location: locationOf(path), plan, spent: store.counters.sum("spent"), seedOrigins, shard };
  } catch (error) {
    const message = messageOf(error);
    if (SQLITE_DAMAGE.test(message) || /^The stored|is not a Godwit crawl|no such table/.test(message)) {
      throw damaged(dir, error);
    }
    if (/permission denied|unable to open/i.test(message)) {
      throw new JobError(`Cannot read the crawl in ${dir}. Make its files readable.`, { cause: error });
    }
    throw error;
  }
}

function isCurrent(path: string, dir: string): boolean {
  const db = new Database(locationOf(path), { readOnly: true });
  try {
    if (!db.formatVersion) throw damaged(dir, "it is empty");
    return db.formatVersion === MIGRATIONS.length && !db.value("SELECT 1 FROM unread_signals");
  } finally {
    db.close();
  }
}

function openUnchanged(path: string, dir: string): Store {
  return new Store(new Database(locationOf(path), { readOnly: true }), dir);
}

function locationOf(path: string): string {
  return `${pathToFileURL(path)}?immutable=1`;
}

function damaged(dir: string, cause: unknown): JobError {
  const message = `The crawl file in ${dir} is damaged, or is not Godwit's. Restore it from a copy, or leave it out.`;
  return new JobError(message, { cause });
}
