import type { Database } from "./database.ts";

/** The crawl's `--max-pages`. Each change by the user raises the version, and the highest version holds. */
export interface SharedLimit {
  pages: number;
  version: number;
}

/** What a shard must remember of its dealings with the others. Each list has an item for each shard. */
export interface ShardRecord {
  /** Tells this folder from any other that is started under the same number. */
  folder: string;
  /** The others' folders, once they are known. */
  folders: (string | null)[];
  /** The id of the ledger that its grant is from. Another id on the broker means that the broker has lost its store. */
  ledger?: string;
  /** The options and the `--max-pages` with which it last joined. A run with others asks to change the crawl's. */
  joinedWith?: { options: Record<string, string>; maxPages: number };
  limit: SharedLimit;
  /** How much it may have spent in all. The ledger never has less. */
  granted: number;
  /** Rises when a crawl that has ended is resumed. */
  round: number;
  isRoundOver: boolean;
  /** The serial of the last batch for each shard, and of the last that was applied from each. */
  sent: number[];
  received: number[];
  /** The serial of the last page that was considered for the others' training. */
  sharedThrough: number;
}

const MAX_BATCHES = 1000;

/** The batches for other shards, until those have committed them. */
export class ShardOutboxTable {
  constructor(private readonly db: Database) {}

  add(receiver: number, serial: number, body: Uint8Array): void {
    this.db.run("INSERT INTO shard_outbox VALUES (?, ?, ?)", receiver, serial, body);
  }

  /** The batches after a serial, in order: at least one if there is any, and then up to `maxBytes` in all. */
  after(receiver: number, serial: number, maxBytes: number): { serial: number; body: Uint8Array }[] {
    const where = "FROM shard_outbox WHERE receiver = ? AND serial > ? ORDER BY serial LIMIT +?";
    const sizes = this.db.rows<{ bytes: number }>(
      `SELECT length(body) AS bytes ${where}`,
      receiver,
      serial,
      MAX_BATCHES,
    );
    const fitting = sizes.filter(({ bytes }) => (maxBytes -= bytes) >= 0).length;
    return sizes.length ? this.db.rows(`SELECT serial, body ${where}`, receiver, serial, Math.max(1, fitting)) : [];
  }

  removeThrough(receiver: number, serial: number): void {
    this.db.run("DELETE FROM shard_outbox WHERE receiver = ? AND serial <= ?", receiver, serial);
  }
}

/** The pages that other shards have sent to train on, until a saved learner has them. */
export class ShardPageTable {
  #lastSerial: number;
  #lastExampleSerial: number;

  constructor(private readonly db: Database) {
    this.#lastSerial = db.value<number>("SELECT seq FROM sqlite_sequence WHERE name = 'shard_pages'") ?? 0;
    this.#lastExampleSerial = db.value<number>("SELECT max(serial) FROM shard_pages WHERE is_example") ?? 0;
  }

  get lastSerial(): number {
    return this.#lastSerial;
  }

  get lastExampleSerial(): number {
    return this.#lastExampleSerial;
  }

  /** The serial of the last page that has been removed. */
  get removedThrough(): number {
    return this.db.value<number>("SELECT min(serial) - 1 FROM shard_pages") ?? this.#lastSerial;
  }

  add(body: Uint8Array, isExample: boolean): void {
    const query = "INSERT INTO shard_pages (is_example, body) VALUES (?, ?)";
    this.#lastSerial = this.db.run(query, Number(isExample), body).id;
    if (isExample) this.#lastExampleSerial = this.#lastSerial;
  }

  after(serial: number, limit: number): { serial: number; body: Uint8Array }[] {
    return this.db.rows(
      "SELECT serial, body FROM shard_pages WHERE serial > ? ORDER BY serial LIMIT +?",
      serial,
      limit,
    );
  }

  removeThrough(serial: number): void {
    this.db.run("DELETE FROM shard_pages WHERE serial <= ?", serial);
  }
}

/** The best priorities in one origin's queue, highest first. */
export function topPriorities(db: Database, queue: number, origin: string, limit: number): number[] {
  return db.rows<{ priority: number }>(
    "SELECT priority FROM urls WHERE state = 'queued' AND lane = ? AND origin = ? ORDER BY priority DESC LIMIT +?",
    ...[queue, origin, limit],
  ).map(({ priority }) => priority);
}

/** Those of every `stride`th URL, up to the id `lastId`, that wait in a topic's queue. The highest priority is first. */
export function sampleOfLinks(db: Database, stride: number, lastId: number): { origin: string; priority: number }[] {
  return db.rows(
    `WITH RECURSIVE picks (id) AS (SELECT ?2 UNION ALL SELECT id - ?1 FROM picks WHERE id > ?1)
     SELECT origin, priority FROM picks CROSS JOIN urls USING (id) WHERE state = 'queued' AND lane >= 0
     ORDER BY priority DESC`,
    ...[stride, lastId],
  );
}
