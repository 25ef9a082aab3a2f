import type { CrawlUrl } from "../frontier/crawl_url.ts";
import type { PageSummary } from "../page_summary.ts";
import type { Database } from "./database.ts";

/** A stored page, as a learner or a strategy takes it in. */
export interface StoredSummary extends Pick<PageSummary, "url" | "title" | "scores" | "topics" | "digest" | "links"> {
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
export class SummaryTable {
  constructor(private readonly db: Database) {}

  get lastSerial(): number {
    return this.db.value<number>("SELECT max(id) FROM pages") ?? 0;
  }

  get lastExampleSerial(): number {
    return this.db.value<number>("SELECT max(id) FROM pages WHERE label IS NOT NULL") ?? 0;
  }

  of(entry: CrawlUrl): StoredSummary | undefined {
    return this.#read("WHERE url_id = ?", entry.id)[0];
  }

  after(serial: number, limit: number): StoredSummary[] {
    return this.#read("WHERE pages.id > ? ORDER BY pages.id LIMIT ?", serial, limit);
  }

  #read(clauses: string, ...values: number[]): StoredSummary[] {
    const rows = this.db.rows<Omit<StoredSummary, Json> & Record<Json, string>>(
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
