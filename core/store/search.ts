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

/** Up to this many pages are looked up one by one. For more, one pass is quicker. */
const LOOKUPS = 20_000;

/** The page must have content. */
export function pageTextOf({ db }: Store, id: number): PageText {
  return db.row<PageText>(
    `SELECT url, contents.title, text, lang FROM pages JOIN contents USING (id) JOIN urls ON urls.id = url_id
     WHERE pages.id = ?`,
    id,
  )!;
}

/** A function that leaves of some page ids those that are kept and pass the filter, duplicates included. */
export function filterPages({ db, corpus }: Store, filter: PageFilter): (ids: Int32Array) => Int32Array {
  const { sql, values } = corpus.condition({ ...filter, duplicates: true }, "kept");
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
