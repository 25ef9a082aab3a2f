import type { CrawlUrl } from "../frontier/crawl_url.ts";
import type { PageSummary } from "../page_summary.ts";
import type { Database } from "./database.ts";

/** A stored page, as the input of a learner or a strategy. */
export interface StoredSummary extends Pick<PageSummary, "url" | "title" | "scores" | "topics" | "digest" | "links"> {
  /** The URL's id. */
  id: number;
  /** The page's sequence number, in the order of arrival. */
  serial: number;
  depth: number;
  evidence: Uint8Array | null;
  followed: Uint8Array;
  label?: number[];
}

type JsonColumn = "scores" | "topics" | "label";

/** Reads the stored summaries of fetched pages, which are in the table `stubs`. */
export class SummaryTable {
  constructor(private readonly db: Database) {}

  get lastSerial(): number {
    return this.db.value<number>("SELECT max(id) FROM pages") ?? 0;
  }

  get lastExampleSerial(): number {
    return this.db.value<number>("SELECT max(id) FROM pages WHERE label IS NOT NULL") ?? 0;
  }

  of(entry: Pick<CrawlUrl, "id">): StoredSummary | undefined {
    return this.#read("WHERE url_id = ?", entry.id)[0];
  }

  after(serial: number, limit: number): StoredSummary[] {
    return this.#read("WHERE pages.id > ? ORDER BY pages.id LIMIT ?", serial, limit);
  }

  #read(clauses: string, ...values: number[]): StoredSummary[] {
    const rows = this.db.rows<Omit<StoredSummary, JsonColumn> & Record<JsonColumn, string>>(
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
