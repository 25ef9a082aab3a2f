import { isNearDuplicate, lookupKeys } from "../text/fingerprint.ts";
import type { Database } from "./database.ts";

/** Pages made from one template share keys. Comparing with only the newest few keeps the cost flat. */
const COMPARED_PER_KEY = 16;

interface Candidate {
  id: number;
  sketch: Uint8Array;
  canonical: string | null;
}

/**
 * Marks a near-duplicate of an earlier page, and returns whether it set a mark. The earlier page is the original, unless
 * it names this one as canonical. The table `likeness` maps lookup keys to pages.
 */
export function markDuplicate(db: Database, id: number): boolean {
  const page = db.row<{ url: string; sketch: Uint8Array }>(
    "SELECT url, sketch FROM pages JOIN urls ON urls.id = url_id WHERE pages.id = ? AND duplicate_of IS NULL",
    id,
  );
  if (!page) return false;
  const keys = lookupKeys(page);
  const original = findOriginal(db, id, keys, page.sketch);
  if (original && original.canonical !== page.url) {
    db.run("UPDATE pages SET duplicate_of = ? WHERE id = ?", original.id, id);
    return true;
  }
  if (original) db.run("UPDATE pages SET duplicate_of = ? WHERE id = ?", id, original.id);
  for (const key of keys) db.run("INSERT OR IGNORE INTO likeness VALUES (?, ?)", key, id);
  return original !== undefined;
}

function findOriginal(db: Database, id: number, keys: number[], sketch: Uint8Array): Candidate | undefined {
  for (const key of keys) {
    const original = db.rows<Candidate>(
      `SELECT id, sketch, canonical FROM likeness JOIN pages ON id = page_id
       WHERE key = ? AND page_id != ? AND duplicate_of IS NULL ORDER BY page_id DESC LIMIT ${COMPARED_PER_KEY}`,
      ...[key, id],
    ).find((candidate) => isNearDuplicate({ sketch }, candidate));
    if (original) return original;
  }
}

/** Undoes the marks that were based on a page's old text. Returns how many pages are no longer marked. */
export function unmarkDuplicates(db: Database, id: number, sketch: Uint8Array, newSketch: Uint8Array): number {
  for (const key of lookupKeys({ sketch })) db.run("DELETE FROM likeness WHERE key = ? AND page_id = ?", key, id);
  const unmark = (where: string): number => db.run(`UPDATE pages SET duplicate_of = NULL WHERE ${where}`, id).changes;
  return unmark("id = ? AND duplicate_of IS NOT NULL") +
    (isNearDuplicate({ sketch }, { sketch: newSketch }) ? 0 : unmark("duplicate_of = ?"));
}
