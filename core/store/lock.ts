import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { JobError } from "../errors.ts";

export const LOCK_FILE = "crawl.lock";

/** Takes the folder's lock. The system holds it, so it ends with the process however that ends. */
export async function lockFolder(dir: string): Promise<Disposable> {
  const file = Deno.openSync(join(dir, LOCK_FILE), { create: true, write: true });
  // A look by `isLocked` holds the lock for an instant.
  for (let tries = 0; tries < 4; tries++) {
    if (file.tryLockSync(true)) return file;
    await sleep(25);
  }
  file.close();
  throw new JobError(`Another Godwit process is already crawling in ${dir}. Let it end, or use another --dir.`);
}

export function isLocked(dir: string): boolean {
  try {
    using file = Deno.openSync(join(dir, LOCK_FILE));
    return !file.tryLockSync(false);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}
