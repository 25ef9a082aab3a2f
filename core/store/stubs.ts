import type { Entry } from "../frontier/entry.ts";
import type { Stub } from "../stub.ts";
import type { Database } from "./database.ts";

/** A stored page, as a learner or a strategy takes it in. */
export interface StoredStub extends Pick<Stub, "url" | "title" | "scores" | "topics" | "digest" | "links"> {
  /** That of the URL. */
  id: number;
  /** The page's place in the order of arrival. */
  serial: number;
  depth: number;
  evidence: Uint8Array | null;
  followed: Uint8Array;
  label?: number[];
}

type Json = "scores" | "topics" | "label";

/** Reads back what every fetched page leaves behind. */
export class StubTable {
  constructor(private readonly db: Database) {}

  get lastSerial(): number {
    return this.db.value<number>("SELECT max(id) FROM pages") ?? 0;
  }

  get lastExampleSerial(): number {
    return this.db.value<number>("SELECT max(id) FROM pages WHERE label IS NOT NULL") ?? 0;
  }

  of(entry: Entry): StoredStub | undefined {
    return this.#read("WHERE url_id = ?", entry.id)[0];
  }

  after(serial: number, limit: number): StoredStub[] {
    return this.#read("WHERE pages.id > ? ORDER BY pages.id LIMIT ?", serial, limit);
  }

  #read(clauses: string, ...values: number[]): StoredStub[] {
    const rows = this.db.rows<Omit<StoredStub, Json> & Record<Json, string>>(
      `SELECT url_id AS id, pages.id AS serial, url, depth, evidence, title, scores, topics, label, digest, followed, links
       FROM pages JOIN stubs USING (id) JOIN urls ON urls.id = url_id ${clauses}`,
      ...values,
    );
    return rows.map((row) => ({
      ...row,
      scores: JSON.parse(row.scores),
      topics: JSON.parse(row.topics),
      label: JSON.parse(row.label) ?? undefined,
    }));
  }
}
