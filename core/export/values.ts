// The records of an export that are read from stored bodies.
import type { ValueReader } from "../fields/value_reader.ts";
import type { QueryTable } from "../store/queries.ts";
import { exactHash } from "../text/fingerprint.ts";
import { originOf } from "../url/normalize.ts";
import type { ArchivedPage, ItemRecord, PageRecord } from "./records.ts";

/** A stored page, as users get it. */
export async function pageRecord({ record, headers, body }: ArchivedPage, reader: ValueReader): Promise<PageRecord> {
  return { ...record, ...await reader.values({ url: record.url, headers, body }) };
}

/** The rows of each page in turn. Queries overlap, so a row counts once among a site's lists of results. */
export async function* itemRecords(
  pages: Iterable<ArchivedPage>,
  reader: ValueReader,
  queries: Pick<QueryTable, "isKeptList">,
): AsyncGenerator<ItemRecord> {
  const listed = new Set<number>();
  for (const { record: { url }, headers, body } of pages) {
    const isList = queries.isKeptList(url);
    for (const row of (await reader.read({ url, headers, body })).rows) {
      const isRepeat = isList && listed.size === listed.add(exactHash(JSON.stringify([originOf(url), row]))).size;
      if (!isRepeat) yield { url, ...row };
    }
  }
}
