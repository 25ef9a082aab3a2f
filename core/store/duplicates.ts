import { exactHash, isNearDuplicate, lookupKeys } from "../text/fingerprint.ts";
import { statesSameFacts } from "../text/same_content.ts";
import type { Database } from "./database.ts";

/** Pages made from one template share keys. Comparing with only the newest few keeps the cost flat. */
const COMPARED_PER_KEY = 16;
const TEXTS_COMPARED = 3;

interface Candidate {
  id: number;
  title: string;
  sketch: Uint8Array;
  canonical: string | null;
}

/**
 * Marks a near-duplicate of an earlier page, and returns whether it set a mark. The earlier page is the original, unless
 * it names this one as canonical. The table `likeness` maps lookup keys to pages.
 */
export function markDuplicate(db: Database, id: number): boolean {
  const page = db.row<Candidate & { url: string }>(
    `SELECT pages.id, url, title, sketch, canonical FROM pages JOIN urls ON urls.id = url_id
     WHERE pages.id = ? AND duplicate_of IS NULL`,
    id,
  );
  if (!page) return false;
  const keys = lookupKeys(page);
  const original = findOriginal(db, page, keys);
  if (original && original.canonical !== page.url) {
    db.run("UPDATE pages SET duplicate_of = ? WHERE id = ?", original.id, id);
    return true;
  }
  if (original) db.run("UPDATE pages SET duplicate_of = ?1 WHERE id = ?2 OR duplicate_of = ?2", id, original.id);
  for (const key of keys) addKey(db, key, id);
  return original !== undefined;
}

function findOriginal(db: Database, page: Candidate, keys: number[]): Candidate | undefined {
  const candidatesUnder = (key: number): Candidate[] =>
    db.rows<Candidate>(
      `SELECT id, title, sketch, canonical FROM likeness JOIN pages ON id = page_id
       WHERE key = ? AND page_id != ? AND duplicate_of IS NULL AND kept ORDER BY page_id DESC LIMIT ${COMPARED_PER_KEY}`,
      ...[key, page.id],
    ).filter((candidate) => isNearDuplicate(page, candidate));
  const similar = new Map(keys.flatMap(candidatesUnder).map((candidate) => [candidate.id, candidate]));
  if (!similar.size) return undefined;

  // Among many pages of one template, only a key of its exact title and text finds a page again.
  const read = ({ id, title }: Candidate): { text: string; key: number } => {
    const text = db.value<string>("SELECT text FROM contents WHERE id = ?", id) ?? "";
    const key = exactHash(`${title}\n${text}`);
    addKey(db, key, id);
    return { text, key };
  };
  const { text, key } = read(page);
  // The first page of a template had nothing to be compared with, and so has no such key yet.
  if (similar.size === 1) read([...similar.values()][0]);
  return [...candidatesUnder(key), ...similar.values()].filter(({ title }) => title === page.title)
    .slice(0, TEXTS_COMPARED).find((candidate) => statesSameFacts(text, read(candidate).text));
}

function addKey(db: Database, key: number, id: number): void {
  db.run("INSERT OR IGNORE INTO likeness VALUES (?, ?)", key, id);
}

/** Takes a page whose text is about to go out of the comparison. Returns whether it was marked. */
export function forgetText(db: Database, id: number, sketch: Uint8Array): boolean {
  for (const key of lookupKeys({ sketch })) db.run("DELETE FROM likeness WHERE key = ? AND page_id = ?", key, id);
  return db.run("UPDATE pages SET duplicate_of = NULL WHERE id = ? AND duplicate_of IS NOT NULL", id).changes > 0;
}

/** Judges the duplicates of a page again, after it has changed or left. Returns how many are no longer marked. */
export function remarkDuplicatesOf(db: Database, id: number): number {
  const copies = db.rows<{ id: number; kept: number }>(
    "SELECT id, kept FROM pages WHERE duplicate_of = ? ORDER BY id",
    id,
  );
  if (!copies.length) return 0;
  db.run("UPDATE pages SET duplicate_of = NULL WHERE duplicate_of = ?", id);
  return copies.filter((copy) => !(copy.kept && markDuplicate(db, copy.id))).length;
}
