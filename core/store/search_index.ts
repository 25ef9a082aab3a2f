// The search index, in a file of its own. It is made from the crawl file, so any reader may bring it up to date.
import { existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { Database } from "./database.ts";
import { INDEX_FILE, openReadOnly } from "./folder.ts";
import { VectorTable } from "./vectors.ts";

/** A stored text, with its entry in the `TextLog`. */
export interface LoggedText {
  serial: number;
  stamp: number;
  pageId: number;
  title: string;
  text: string;
  lang: string;
}

/** The index of the texts in one range of the log. A page counts only in the newest segment that has it. */
export interface Segment {
  /** The serial number and the stamp of its last text. */
  id: number;
  stamp: number;
  /** The `size` of its builder. */
  size: number;
  /** How many of its pages are in each language. */
  languages: Record<string, number>;
  pageIds: Int32Array;
  /** In words. */
  lengths: Int32Array;
}

/** One term in one segment, as a `PostingWriter` gives it. */
export interface Posting {
  pageCount: number;
  pages: Uint8Array;
  positions: Uint8Array;
}

/** A segment with its terms. */
export interface NewSegment extends Segment {
  postings: Map<string, Posting>;
}

const FORMATS = [`
  CREATE TABLE segments (
    id INTEGER PRIMARY KEY,
    stamp INTEGER NOT NULL,
    size INTEGER NOT NULL,
    languages TEXT NOT NULL,
    page_ids BLOB NOT NULL,
    lengths BLOB NOT NULL
  ) STRICT;
  -- Statements that run over all segments read this, since the rows above are wide.
  CREATE INDEX segment_ids ON segments (id);
  CREATE TABLE postings (
    segment INTEGER NOT NULL,
    term TEXT NOT NULL,
    page_count INTEGER NOT NULL,
    pages BLOB NOT NULL,
    positions BLOB NOT NULL,
    UNIQUE (segment, term)
  ) STRICT;
  -- A page's vectors, with a hash of the passages that they stand for; and those of many pages, as one bit a dimension.
  CREATE TABLE vectors (page_id INTEGER PRIMARY KEY, serial INTEGER NOT NULL, hash TEXT NOT NULL, data BLOB NOT NULL) STRICT;
  CREATE INDEX vectors_by_serial ON vectors (serial);
  CREATE TABLE signs (page_ids BLOB NOT NULL, bits BLOB NOT NULL) STRICT;
`];

/** One connection to the index. */
export class SearchIndex implements Disposable {
  readonly vectors: VectorTable;

  private constructor(private readonly db: Database) {
    this.vectors = new VectorTable(db);
  }

  /** Opens the folder's index, and creates it if need be. */
  static open(dir: string): SearchIndex {
    return new SearchIndex(new Database(resolve(dir, INDEX_FILE), { migrations: FORMATS }));
  }

  static openReadOnly(dir: string): SearchIndex | undefined {
    const path = resolve(dir, INDEX_FILE);
    const db = existsSync(path) ? openReadOnly(path) : undefined;
    // A full disk leaves an empty file.
    return db?.formatVersion === FORMATS.length ? new SearchIndex(db) : void db?.close();
  }

  static inMemory(): SearchIndex {
    return new SearchIndex(new Database(":memory:", { migrations: FORMATS }));
  }

  static remove(dir: string): void {
    for (const suffix of ["-wal", "-shm", ""]) rmSync(resolve(dir, INDEX_FILE + suffix), { force: true });
  }

  /** The oldest first. */
  segments(): Segment[] {
    type Row = Pick<Segment, "id" | "stamp" | "size"> & {
      languages: string;
      page_ids: Uint8Array;
      lengths: Uint8Array;
    };
    return this.db.rows<Row>("SELECT * FROM segments ORDER BY id").map(({ page_ids, lengths, languages, ...row }) => (
      { ...row, languages: JSON.parse(languages), pageIds: integersOf(page_ids), lengths: integersOf(lengths) }
    ));
  }

  /** Swaps some segments for a new one. Does nothing if the segments are no longer those `seen`. */
  replace(seen: Segment[], old: Segment[], segment: NewSegment | undefined): void {
    const { db } = this;
    db.transaction(() => {
      const ids = db.rows<{ id: number }>("SELECT id FROM segments ORDER BY id").map(({ id }) => id);
      if (String(ids) !== String(seen.map(({ id }) => id))) return;
      for (const { id } of old) {
        db.run("DELETE FROM postings WHERE segment = ?", id);
        db.run("DELETE FROM segments WHERE id = ?", id);
      }
      if (!segment) return;
      const { id, stamp, size, languages, pageIds, lengths, postings } = segment;
      const blobs = [pageIds, lengths].map(({ buffer }) => new Uint8Array(buffer));
      db.run("INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?)", id, stamp, size, JSON.stringify(languages), ...blobs);
      for (const term of [...postings.keys()].sort()) {
        const { pageCount, pages, positions } = postings.get(term)!;
        // The driver binds an empty array as NULL.
        db.run("INSERT INTO postings VALUES (?, ?, ?, ?, coalesce(?, x''))", id, term, pageCount, pages, positions);
      }
    });
  }

  clear(): void {
    this.db.transaction(() => {
      for (const table of ["segments", "postings", "vectors", "signs"]) this.db.run(`DELETE FROM ${table}`);
    });
  }

  /** The postings of the terms from `first` to `last`, in every segment. */
  postings(
    first: string,
    last: string,
    withPositions: boolean,
  ): Iterable<{ segment: number } & Omit<Posting, "pageCount">> {
    return this.db.stream(
      `SELECT segment, pages ${withPositions ? ", positions" : ""} FROM segments INDEXED BY segment_ids
       CROSS JOIN postings ON segment = segments.id AND term BETWEEN ? AND ?`,
      ...[first, last],
    );
  }

  /** On how many of a segment's pages a term is. */
  pageCount({ id }: Segment, term: string): number {
    return this.db.value<number>("SELECT page_count FROM postings WHERE segment = ? AND term = ?", id, term) ?? 0;
  }

  /** Until it is disposed of, this connection sees no more of what others write. */
  freeze(): void {
    this.db.run("BEGIN");
  }

  [Symbol.dispose](): void {
    this.db.close();
  }
}

function integersOf(blob: Uint8Array): Int32Array {
  return new Int32Array(blob.slice().buffer);
}
