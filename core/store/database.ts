import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { JobError } from "../errors.ts";
import { MIGRATIONS } from "./migrations.ts";

/** "Gdwt", so that another program's SQLite file is never taken for a crawl. */
const APPLICATION_ID = 0x47647774;
/** A crawl's writer keeps returning to its indexes. Readers and the search index mostly pass over their pages once. */
const CACHE_KILOBYTES = { writer: 32_768, other: 4096 };

/** One SQLite connection, with its prepared statements. Opening it for writing migrates an older file. */
export class Database {
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  #syncedChanges: number | undefined;

  constructor(
    location: string,
    { readOnly = false, migrations = MIGRATIONS }: { readOnly?: boolean; migrations?: readonly string[] } = {},
  ) {
    this.#sqlite = new DatabaseSync(location, { readOnly, enableForeignKeyConstraints: false });
    try {
      const cache = readOnly || migrations !== MIGRATIONS ? CACHE_KILOBYTES.other : CACHE_KILOBYTES.writer;
      this.#sqlite.exec(`PRAGMA busy_timeout = 5000; PRAGMA cache_size = -${cache}`);
      const version = this.#formatVersion(location, migrations.length);
      // A reader sorts in memory, so that it needs no room on any disk.
      if (readOnly) this.#sqlite.exec("PRAGMA temp_store = MEMORY");
      else this.#upgrade(version, migrations);
    } catch (error) {
      this.#sqlite.close();
      throw error;
    }
  }

  get formatVersion(): number {
    return this.value<number>("PRAGMA user_version")!;
  }

  run(sql: string, ...values: SQLInputValue[]): { changes: number; id: number } {
    const { changes, lastInsertRowid } = this.#prepared(sql).run(...values);
    return { changes: Number(changes), id: Number(lastInsertRowid) };
  }

  row<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#prepared(sql).get(...values) as Row | undefined;
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: SQLInputValue[]): Value | undefined {
    return Object.values(this.row<Record<string, Value>>(sql, ...values) ?? {})[0] ?? undefined;
  }

  rows<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  /** Streams the rows, on a statement of its own so that two readers don't disturb each other. */
  *stream<Row>(sql: string, ...values: SQLInputValue[]): Generator<Row> {
    yield* this.#sqlite.prepare(sql).iterate(...values) as Iterable<Row>;
  }

  transaction<Result>(work: () => Result): Result {
    this.run("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.run("COMMIT");
      return result;
    } catch (error) {
      // On a full disk SQLite has rolled back by itself.
      if (this.#sqlite.isTransaction) this.run("ROLLBACK");
      throw error;
    }
  }

  /** Makes all commits so far outlast a power cut. Those that have left the log were synced by their checkpoint. */
  sync(): void {
    const changes = this.value<number>("SELECT total_changes()");
    const location = this.#sqlite.location();
    if (!location || changes === this.#syncedChanges) return;
    // SQLite holds no lock on this file that closing it could release.
    using log = Deno.openSync(`${location}-wal`, { write: true });
    log.syncDataSync();
    this.#syncedChanges = changes;
  }

  close(): void {
    this.#sqlite.close();
  }

  #prepared(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, statement = this.#sqlite.prepare(sql));
    return statement;
  }

  #formatVersion(location: string, newest: number): number {
    const isEmpty = !this.value("SELECT count(*) FROM sqlite_schema");
    if (!isEmpty && this.value("PRAGMA application_id") !== APPLICATION_ID) {
      throw new JobError(`${location} is not a Godwit crawl. Use another --dir.`);
    }
    const version = this.formatVersion;
    if (version > newest) {
      throw new JobError(`${location} has format ${version}, and this Godwit reads up to ${newest}. Upgrade Godwit.`);
    }
    return version;
  }

  #upgrade(version: number, migrations: readonly string[]): void {
    // A commit survives a kill. A power cut may undo the last few commits, but never half of one.
    this.#sqlite.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 16384");
    for (let step = version; step < migrations.length; step++) {
      this.transaction(() => {
        this.#sqlite.exec(migrations[step]);
        this.#sqlite.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${step + 1}`);
      });
    }
  }
}
