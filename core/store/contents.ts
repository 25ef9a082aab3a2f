import type { Details, PageSummary } from "../page_summary.ts";
import type { Database } from "./database.ts";
import { forgetText, markDuplicate, remarkDuplicatesOf } from "./duplicates.ts";
import type { Counters } from "./counters.ts";

/** The text and response of the pages whose content is stored. */
export class ContentTable {
  constructor(private readonly db: Database, private readonly counters: Counters) {}

  /** Stores a page's content. */
  add(id: number, summary: PageSummary, details: Details): void {
    const { description, lang, forms, headers, published, authors, image, type } = details;
    const title = sqlText(summary.title);
    const text = sqlText(details.text);
    this.db.run(
      "INSERT INTO contents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      ...[id, title, sqlText(description), sqlText(lang), JSON.stringify(forms), text],
      ...[published ?? null, JSON.stringify(authors), image ?? null, type],
    );
    this.db.run("INSERT INTO responses VALUES (?, ?, ?)", id, JSON.stringify(headers), summary.content!.body);
    this.log(id);
  }

  /** Marks a page if it is a near-duplicate. Only kept pages are compared, so that the original is one too. */
  markIfDuplicate(id: number): void {
    if (markDuplicate(this.db, id)) this.counters.add("duplicates");
  }

  /** Takes the mark off a page that changes or leaves the collection. `sketch` is its text's MinHash signature. */
  unmark(id: number, sketch: Uint8Array): void {
    if (forgetText(this.db, id, sketch)) this.counters.add("duplicates", -1);
  }

  /** Judges the duplicates of a page again, once it has changed or left the collection. */
  remarkDuplicatesOf(id: number): void {
    const freed = remarkDuplicatesOf(this.db, id);
    if (freed) this.counters.add("duplicates", -freed);
  }

  /** Removes a page's content before a new version is added. */
  remove(id: number, sketch: Uint8Array): void {
    this.db.run("DELETE FROM contents WHERE id = ?", id);
    this.db.run("DELETE FROM responses WHERE id = ?", id);
    this.unmark(id, sketch);
  }

  hasText(id: number, text: string): boolean {
    return Boolean(this.db.value("SELECT text = ? FROM contents WHERE id = ?", sqlText(text), id));
  }

  /** Replaces the text alone. */
  setText(id: number, text: string): void {
    this.db.run("UPDATE contents SET text = ? WHERE id = ?", sqlText(text), id);
    this.log(id);
  }

  /** Has the search index read the page again. */
  log(id: number): void {
    this.db.run("REPLACE INTO text_log (page_id) VALUES (?)", id);
  }
}

/** Replaces NULs, at which SQLite would end the text. */
export function sqlText(text: string): string {
  return text.replaceAll("\0", "\uFFFD");
}
