// The records of an export that are read from stored bodies.
import type { ValueReader } from "../fields/value_reader.ts";
import type { ArchivedPage, ItemRecord, PageRecord } from "./records.ts";

/** A stored page, as users get it. */
export async function pageRecord({ record, headers, body }: ArchivedPage, reader: ValueReader): Promise<PageRecord> {
  return { ...record, ...await reader.values({ url: record.url, headers, body }) };
}

/** The rows of each page in turn. */
export async function* itemRecords(pages: Iterable<ArchivedPage>, reader: ValueReader): AsyncGenerator<ItemRecord> {
  for (const { record: { url }, headers, body } of pages) {
    for (const row of (await reader.read({ url, headers, body })).rows) yield { url, ...row };
  }
}
