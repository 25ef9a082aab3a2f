import type { Database } from "./database.ts";

/** The pages whose stored text was made under other selectors than the crawl now has. */
export class StaleTextTable {
  constructor(private readonly db: Database) {}

  get count(): number {
    return this.db.value<number>("SELECT count(*) FROM stale_texts")!;
  }

  addAll(): void {
    this.db.run("INSERT OR IGNORE INTO stale_texts SELECT id FROM contents");
  }

  /** The oldest of them. */
  first(): { id: number; urlId: number; url: string } | undefined {
    return this.db.row(
      `SELECT pages.id, url_id AS urlId, url FROM stale_texts JOIN pages USING (id) JOIN urls ON urls.id = url_id
       ORDER BY stale_texts.id LIMIT 1`,
    );
  }

  remove(id: number): void {
    this.db.run("DELETE FROM stale_texts WHERE id = ?", id);
  }
}
