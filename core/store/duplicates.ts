import { isNearDuplicate, lookupKeys } from "../text/fingerprint.ts";
import type { PageSummary } from "../page_summary.ts";
import type { Database } from "./database.ts";

/** Pages made from one template share keys. Comparing with only the newest few keeps the cost flat. */
const COMPARED_PER_KEY = 16;

interface Earlier {
  id: number;
  sketch: Uint8Array;
  canonical: string | null;
}

/**
 * Marks a page that says what an earlier one says, and returns whether it did. Of two such pages the first counts as
 * the original, unless it names the second as canonical.
 */
export function markDuplicate(db: Database, id: number, summary: PageSummary): boolean {
  const keys = lookupKeys(summary.fingerprint);
  const twin = findOriginal(db, keys, summary);
  if (twin && twin.canonical !== summary.url) {
    db.run("UPDATE pages SET duplicate_of = ? WHERE id = ?", twin.id, id);
    return true;
  }
  if (twin) db.run("UPDATE pages SET duplicate_of = ? WHERE id = ?", id, twin.id);
  for (const key of keys) db.run("INSERT OR IGNORE INTO likeness VALUES (?, ?)", key, id);
  return twin !== undefined;
}

function findOriginal(db: Database, keys: number[], { fingerprint }: PageSummary): Earlier | undefined {
  for (const key of keys) {
    const twin = db.rows<Earlier>(
      `SELECT id, sketch, canonical FROM likeness JOIN pages ON id = page_id
       WHERE key = ? AND duplicate_of IS NULL ORDER BY page_id DESC LIMIT ${COMPARED_PER_KEY}`,
      key,
    ).find((earlier) => isNearDuplicate(fingerprint, earlier));
    if (twin) return twin;
  }
}

/** Undoes the marks that rest on a page's old text. Returns how many pages are no longer marked. */
export function unmarkDuplicates(db: Database, id: number, sketch: Uint8Array, newSketch: Uint8Array): number {
  for (const key of lookupKeys({ sketch })) db.run("DELETE FROM likeness WHERE key = ? AND page_id = ?", key, id);
  const unmark = (where: string): number => db.run(`UPDATE pages SET duplicate_of = NULL WHERE ${where}`, id).changes;
  return unmark("id = ? AND duplicate_of IS NOT NULL") +
    (isNearDuplicate({ sketch }, { sketch: newSketch }) ? 0 : unmark("duplicate_of = ?"));
}
