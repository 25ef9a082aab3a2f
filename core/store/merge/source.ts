import type { Database } from "../database.ts";
import type { TopicOrder } from "./topic_order.ts";

/** How an input's rows fit into the merged crawl. */
export interface Fit {
  /** The first input keeps its ids, so that its learner and its model hold. */
  isFirst: boolean;
  topics: TopicOrder;
  /** Whether its links were ranked by the merged crawl's strategy, for its goal. */
  hasSameRanking: boolean;
  /** Whether its texts were made under the merged crawl's `content` and `ignore`. */
  hasSameSelectors: boolean;
  /** Whether the merged crawl has its webhook. */
  hasSameWebhook: boolean;
}

/** Which rows of a table to copy, and how. The input's table is called `source`. */
export interface Copy {
  /** Expressions for the columns that change. Any other is copied, so a new column needs no mention. */
  set?: Record<string, string>;
  /** Joins and conditions. It must end in a WHERE clause. */
  rows?: string;
  /** What to do with a row that the merged crawl has already. By default, that one stays. */
  onConflict?: string;
}

/**
 * One input, attached to the merged crawl as `input`. The database `scratch` holds the maps from its ids, `old`, to
 * the merged crawl's, `id`, so that they take no memory.
 */
export class Source {
  constructor(readonly db: Database, readonly fit: Fit) {}

  copy(table: string, { set = {}, rows = "WHERE true", onConflict = "DO NOTHING" }: Copy = {}): void {
    const columns = this.#columnsOf(table);
    const values = columns.map((column) => set[column] ?? `source."${column}"`);
    this.db.run(
      `INSERT INTO main.${table} (${columns.map((column) => `"${column}"`)})
       SELECT ${values} FROM input.${table} AS source ${rows} ON CONFLICT ${onConflict}`,
    );
  }

  /** An `onConflict` by which the input's row wins. */
  replacing(table: string, where: string = "true"): string {
    const columns = this.#columnsOf(table).filter((column) => column !== "id");
    return `DO UPDATE SET ${columns.map((column) => `"${column}" = excluded."${column}"`)} WHERE ${where}`;
  }

  /** An expression for the id that a row of `source` gets if it is new. Call it before the table is copied. */
  newId(table: string): string {
    return `source.id + ${this.db.value<number>(`SELECT max(id) FROM main.${table}`) ?? 0}`;
  }

  /** Makes the table `scratch.NAME` afresh. The first of the `columns` is its key. */
  note(name: string, columns: string, select: string): void {
    this.db.run(`DROP TABLE IF EXISTS scratch.${name}`);
    this.db.run(`CREATE TABLE scratch.${name} (${columns})`);
    this.db.run(`INSERT INTO scratch.${name} ${select}`);
  }

  #columnsOf(table: string): string[] {
    return this.db.rows<{ name: string }>("SELECT name FROM pragma_table_info(?, 'main')", table)
      .map(({ name }) => name);
  }
}

/** An expression for the merged crawl's id of a row of the input, by one of the maps in `scratch`. */
export function mapped(map: "url_ids" | "page_ids" | "form_ids" | "query_ids", column: string): string {
  return `(SELECT id FROM ${map} WHERE old = source.${column})`;
}
