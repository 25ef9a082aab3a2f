// The queries that were sent through forms, as users get them.
import type { QueryRecord } from "../forms/record.ts";
import { setOf, type Use } from "../rights/uses.ts";
import type { Database } from "./database.ts";

/** Which queries to read. */
export interface QueryFilter {
  /** Only those through the forms with this action. */
  form?: string;
  /** Leaves out those whose form is on a page that reserves this use. */
  use?: Use;
}

type Row = Omit<QueryRecord, "values" | "at"> & { id: number; values: string; at: number };

const MATCHING = `queries JOIN forms ON forms.id = form_id LEFT JOIN pages USING (url_id)
  WHERE coalesce(sighting ->> 'action' = ?, true) AND NOT coalesce(reserved, 0) & ?`;

/** In the order of sending, from the id `from` on. */
export function* queryRecords(db: Database, filter: QueryFilter, from: number = 0): Generator<[number, QueryRecord]> {
  const rows = db.stream<Row>(
    `SELECT queries.id, sighting ->> 'action' AS form, fields AS "values", results, new, requests, url, at, error
     FROM ${MATCHING} AND queries.id >= ? ORDER BY queries.id`,
    ...[...valuesOf(filter), from],
  );
  for (const { id, ...row } of rows) {
    yield [id, { ...row, values: JSON.parse(row.values), at: new Date(row.at).toISOString() }];
  }
}

/** How many records `queryRecords` gives. */
export function countQueries(db: Database, filter: QueryFilter): number {
  return db.value<number>(`SELECT count(*) FROM ${MATCHING}`, ...valuesOf(filter))!;
}

function valuesOf({ form, use }: QueryFilter): [string | null, number] {
  return [form ?? null, use ? setOf(use) : 0];
}
