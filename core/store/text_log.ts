import type { Database } from "./database.ts";
import type { LoggedText } from "./search_index.ts";

const TEXTS = "text_log CROSS JOIN contents ON contents.id = page_id";
const COLUMNS = "serial, stamp, page_id AS pageId, contents.title, text, lang";
const IN_RANGE = "serial > ? AND serial <= ?";
const IS_KEPT = "(SELECT kept FROM pages WHERE pages.id = page_id)";

/** The stored texts in the order in which they were last written, which is how the search index catches up. */
export class TextLog {
  constructor(private readonly db: Database) {}

  /** The serial number of the newest text. */
  get last(): number {
    return this.db.value<number>("SELECT max(serial) FROM text_log") ?? 0;
  }

  /** The texts with serial numbers above `after` and up to `upTo`. */
  between(after: number, upTo: number): Generator<LoggedText> {
    return this.db.stream(`SELECT ${COLUMNS} FROM ${TEXTS} WHERE ${IN_RANGE} ORDER BY serial`, after, upTo);
  }

  /** Those of them whose pages are kept. A page is logged again when it joins the collection. */
  keptBetween(after: number, upTo: number): Generator<LoggedText> {
    const query = `SELECT ${COLUMNS} FROM ${TEXTS} WHERE ${IN_RANGE} AND ${IS_KEPT} ORDER BY serial`;
    return this.db.stream(query, after, upTo);
  }

  count(after: number, upTo: number): number {
    return this.db.value<number>(`SELECT count(*) FROM text_log WHERE ${IN_RANGE}`, after, upTo)!;
  }

  countKept(after: number, upTo: number): number {
    return this.db.value<number>(`SELECT count(*) FROM text_log WHERE ${IN_RANGE} AND ${IS_KEPT}`, after, upTo)!;
  }

  /** The size of the texts with serial numbers above `after`. SQLite reads no text for it. */
  bytesAfter(after: number): number {
    return this.db.value<number>(`SELECT total(octet_length(text)) FROM ${TEXTS} WHERE serial > ?`, after)!;
  }

  /** Whether this log has or once had an entry. If not, the index was made from another file. */
  knows({ serial, stamp, pageId }: Pick<LoggedText, "serial" | "stamp" | "pageId">): boolean {
    const query = "SELECT serial > ?1 OR (serial = ?1 AND stamp = ?2) FROM text_log WHERE page_id = ?3";
    return Boolean(this.db.value(query, serial, stamp, pageId));
  }
}
