// What a search reads from the crawl file.
import type { PageFilter } from "./corpus.ts";
import type { Store } from "./store.ts";

/** A stored page's words. */
export interface PageText {
  url: string;
  title: string;
  text: string;
  lang: string;
}

/** Which pages to search. */
export interface SearchFilter extends PageFilter {
  /** False searches the pages that were fetched and not kept. */
  kept?: boolean;
}

/** What is left of a page whose content is not stored. */
export interface TextlessPage {
  id: number;
  url: string;
  title: string;
  digest: Uint8Array;
}

/** Up to this many pages are looked up one by one. For more, one pass is quicker. */
const LOOKUPS = 20_000;

/** The text is empty if it is not stored. */
export function pageTextOf({ db }: Store, id: number): PageText {
  return db.row<PageText>(
    `SELECT url, pages.title, coalesce(text, '') AS text, coalesce(lang, '') AS lang
     FROM pages LEFT JOIN contents USING (id) JOIN urls ON urls.id = url_id WHERE pages.id = ?`,
    id,
  )!;
}

/** The fetched pages that pass the filter and have no stored text, newest first. */
export function textlessPages({ db, corpus }: Store, filter: PageFilter): Iterable<TextlessPage> {
  const { sql, values } = corpus.condition(filter, "kept = 0 AND label IS NULL");
  return db.stream(
    `SELECT pages.id, url, title, digest FROM pages CROSS JOIN stubs USING (id) CROSS JOIN urls ON urls.id = url_id
     WHERE ${sql} AND pages.id NOT IN (SELECT id FROM contents) ORDER BY pages.id DESC`,
    ...values,
  );
}

/** A function that leaves of some page ids those that pass the filter, duplicates included. */
export function filterPages({ db, corpus }: Store, filter: SearchFilter): (ids: Int32Array) => Int32Array {
  const { sql, values } = corpus.condition(
    { ...filter, duplicates: true },
    filter.kept === false ? "NOT kept" : "kept",
  );
  const idsOf = (query: string, ...first: string[]): number[] =>
    JSON.parse(db.value<string>(`SELECT json_group_array(pages.id) FROM ${query}`, ...first, ...values)!);
  let refused: Uint8Array | undefined;
  return (ids) => {
    if (ids.length <= LOOKUPS) {
      const listed = `(SELECT value AS listed FROM json_each(?)) CROSS JOIN pages ON pages.id = listed WHERE ${sql}`;
      return new Int32Array(idsOf(listed, `[${ids}]`));
    }
    if (!refused) {
      refused = new Uint8Array(db.value<number>("SELECT max(id) + 1 FROM pages")!);
      for (const id of idsOf(sql === "kept" ? "pages WHERE kept = 0" : `pages WHERE (${sql}) IS NOT TRUE`)) {
        refused[id] = 1;
      }
    }
    return ids.filter((id) => !refused![id]);
  };
}

/** Leaves out the duplicates whose originals are among the pages. Another may have a word that its original lacks. */
export function withoutDuplicates({ db }: Store, ids: Int32Array, idCount: number): Int32Array {
  const pairs = db.row<{ copies: string; originals: string }>(
    `SELECT json_group_array(id) AS copies, json_group_array(duplicate_of) AS originals FROM pages
     WHERE duplicate_of IS NOT NULL`,
  )!;
  const [copies, originals]: number[][] = [JSON.parse(pairs.copies), JSON.parse(pairs.originals)];
  if (!copies.length) return ids;
  const [isListed, isHidden] = [new Uint8Array(idCount), new Uint8Array(idCount)];
  for (let i = 0; i < ids.length; i++) isListed[ids[i]] = 1;
  copies.forEach((id, i) => isHidden[id] = isListed[originals[i]]);
  return ids.filter((id) => !isHidden[id]);
}
