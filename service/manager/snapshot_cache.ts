import { statSync } from "node:fs";
import { join } from "node:path";
import { CRAWL_FILE } from "../../core/store/folder.ts";
import type { Snapshot } from "../queries.ts";
import type { ReaderThread } from "../reader/reader_thread.ts";

/** Reads crawls' snapshots, and opens an idle crawl again only when its files have changed. */
export class SnapshotCache {
  readonly #cached = new Map<string, { version: string; snapshot: Snapshot }>();

  constructor(private readonly reader: ReaderThread) {}

  async get(dir: string, isRunning: boolean): Promise<Snapshot> {
    // File times are too coarse to tell one commit of a running crawl from the next.
    const version = isRunning ? undefined : versionOf(dir);
    const cached = this.#cached.get(dir);
    if (cached && cached.version === version) return cached.snapshot;
    this.#cached.delete(dir);
    const snapshot = await this.reader.run({ dir, name: "snapshot", args: [isRunning] });
    if (version) this.#cached.set(dir, { version, snapshot });
    return snapshot;
  }

  delete(dir: string): void {
    this.#cached.delete(dir);
  }
}

/** Differs after any write to the crawl. A reader may leave an empty write-ahead log, which counts as none. */
function versionOf(dir: string): string {
  const file = statSync(join(dir, CRAWL_FILE));
  const log = statSync(join(dir, `${CRAWL_FILE}-wal`), { throwIfNoEntry: false });
  return [file.ino, file.size, file.mtimeMs, log?.size ? [log.size, log.mtimeMs] : []].join();
}
