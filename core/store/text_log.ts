import type { Database } from "./database.ts";
import type { LoggedText } from "./search_index.ts";

/** The stored texts in the order in which they were last written, which is how the search index catches up. */
export class TextLog {
  constructor(private readonly db: Database) {}

  /** The serial number of the newest text. */
  get last(): number {
    return this.db.value<number>("SELECT max(serial) FROM text_log") ?? 0;
  }

  /** The texts with serial numbers above `after` and up to `upTo`. */
  between(after: number, upTo: number): Generator<LoggedText> {
    return this.db.stream(
      `SELECT serial, stamp, page_id AS pageId, title, text, lang FROM text_log CROSS JOIN contents ON id = page_id
       WHERE serial > ? AND serial <= ? ORDER BY serial`,
      ...[after, upTo],
    );
  }

  count(after: number, upTo: number): number {
    return this.db.value<number>("SELECT count(*) FROM text_log WHERE serial > ? AND serial <= ?", after, upTo)!;
  }

  /** The size of the texts with serial numbers above `after`. SQLite reads no text for it. */
  bytesAfter(after: number): number {
    const query = "SELECT total(octet_length(text)) FROM text_log CROSS JOIN contents ON id = page_id WHERE serial > ?";
    return this.db.value<number>(query, after)!;
  }

  /** Whether this log has or once had an entry. If not, the index was made from another file. */
  knows({ serial, stamp, pageId }: Pick<LoggedText, "serial" | "stamp" | "pageId">): boolean {
    const query = "SELECT serial > ?1 OR (serial = ?1 AND stamp = ?2) FROM text_log WHERE page_id = ?3";
    return Boolean(this.db.value(query, serial, stamp, pageId));
  }
}
