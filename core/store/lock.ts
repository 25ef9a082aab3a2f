import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { JobError } from "../errors.ts";

/** The lock's name in a crawl's folder. */
export const LOCK_FILE = "crawl.lock";

/** Takes the folder's file lock, which the OS releases when the process ends. Throws a `JobError` if it is taken. */
export async function lockFolder(dir: string): Promise<Disposable> {
  const file = Deno.openSync(join(dir, LOCK_FILE), { create: true, write: true });
  // Retry, because `isLocked` holds the lock for an instant.
  for (let tries = 0; tries < 4; tries++) {
    if (file.tryLockSync(true)) return file;
    await sleep(25);
  }
  file.close();
  throw new JobError(`Another Godwit process is already crawling in ${dir}. Let it end, or use another --dir.`);
}

/** Whether a process has the folder open for writing. */
export function isLocked(dir: string): boolean {
  try {
    using file = Deno.openSync(join(dir, LOCK_FILE));
    return !file.tryLockSync(false);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}
