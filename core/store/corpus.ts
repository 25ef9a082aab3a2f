import type { SQLInputValue } from "node:sqlite";
import { InputError } from "../errors.ts";
import type { KindName } from "../export/kinds.ts";
import type {
  ArchivedPage,
  ChangeRecord,
  FailureRecord,
  LinkRecord,
  RejectedRecord,
  StoredRecord,
} from "../export/records.ts";
import type { QueryRecord, SearchFormRecord } from "../forms/record.ts";
import { unpack } from "../util/packing.ts";
import { unpackLinks } from "../page_summary.ts";
import { setOf, type Use, type UseSet, usesIn } from "../rights/uses.ts";
import { changeRecords, type StoredResponse } from "./changes.ts";
import type { Database } from "./database.ts";
import { type DirectorySize, directorySize, type FormFilter, formRecords } from "./forms.ts";
import { countQueries, type QueryFilter, queryRecords } from "./query_records.ts";
import { suffixOf } from "../url/site.ts";

/** An SQL condition on the `pages` table. */
export interface Condition {
  sql: string;
  values: SQLInputValue[];
}

/** Which pages to read. */
export interface PageFilter {
  topic?: string;
  /** A public suffix; `uk` also takes `co.uk`. */
  region?: string;
  minScore?: number;
  /** Only this many, the best first. */
  top?: number;
  /** False leaves out pages that are marked as duplicates. */
  duplicates?: boolean;
  /** Leaves out the pages that reserve this use. */
  use?: Use;
}

/** Which pages to export. */
export interface ExportFilter extends PageFilter {
  /** Only these, in this order: the matches of a search, which has dealt with duplicates. */
  ids?: number[];
  /** Only the pages that were added at this time or later, or have had another text or title since. */
  since?: number;
}

/** Which changes to read. */
export interface ChangeFilter extends Pick<PageFilter, "topic" | "region" | "minScore" | "use"> {
  /** In milliseconds since 1970. */
  since?: number;
  /** True leaves out the minor ones. */
  significant?: boolean;
}

/** Why a page is not kept, as SQL on `pages`. */
export const REJECTION =
  "CASE WHEN gone THEN 'gone' WHEN noindex THEN 'noindex' WHEN topics = '[]' THEN 'off-topic' ELSE 'pending' END";

type PageRow = Omit<StoredRecord, "fetchedAt" | "topics" | "scores" | "forms" | "authors" | "rendered" | "reserved"> & {
  reserved: UseSet;
  rendered: number;
  fetchedAt: number;
  topics: string;
  scores: string;
  forms: string;
  authors: string;
};

/** The pages that each kind of record is made from. */
const SOURCES = {
  pages: "kept",
  chunks: "kept",
  items: "kept",
  rejected: "NOT kept AND label IS NULL",
  links: "label IS NULL",
  versions: "id IN (SELECT page_id FROM versions)",
};

/** A URL that fails now may have a page from an earlier visit, which a filter's `use` applies to. */
const FAILURES = `urls WHERE state = 'failed'
  AND NOT EXISTS (SELECT 1 FROM pages WHERE url_id = urls.id AND reserved & ?)`;

/** Reads a crawl's pages, links, forms and changes as export records, one at a time. */
export class Corpus {
  constructor(private readonly db: Database, private readonly topicNames: string[]) {}

  *pages(filter: ExportFilter = {}): Generator<StoredRecord> {
    for (const id of this.#select(filter, SOURCES.pages)) yield this.#record(id);
  }

  *archivedPages(filter: ExportFilter = {}): Generator<ArchivedPage> {
    for (const id of this.#select(filter, SOURCES.pages)) yield this.#archived(id);
  }

  /** How many records of a kind pass a filter. For those that are parts of pages, how many pages. */
  count(what: KindName, filter: ExportFilter & ChangeFilter & FormFilter & QueryFilter): number {
    if (what === "queries") return countQueries(this.db, filter);
    if (what === "forms") return this.forms(filter).reduce((count) => count + 1, 0);
    const { sql, values } = what === "failures"
      ? { sql: FAILURES, values: [filter.use ? setOf(filter.use) : 0] }
      : what === "changes"
      ? this.#changeRows(filter)
      : this.#pageRows(filter, SOURCES[what]);
    return this.db.value<number>(`SELECT count(*) FROM (SELECT 1 FROM ${sql})`, ...values)!;
  }

  /** The pages that are not kept, but whose content is stored, such as those that are gone. */
  *formerPages(): Generator<ArchivedPage> {
    for (const id of this.#select({}, "NOT kept AND id IN (SELECT id FROM contents)")) yield this.#archived(id);
  }

  /** The pages that were fetched and not kept. They belong to no topic, so the filter's only chooses the score. */
  *rejected(filter: ExportFilter = {}): Generator<RejectedRecord> {
    const { sql, values } = this.#pageRows(filter, SOURCES.rejected);
    const rows = this.db.stream<Omit<RejectedRecord, "scores" | "fetchedAt"> & { scores: string; fetchedAt: number }>(
      `SELECT (SELECT url FROM urls WHERE id = url_id) AS url, title, scores,
         ${REJECTION} AS reason, fetched_at AS fetchedAt
       FROM ${sql}`,
      ...values,
    );
    for (const row of rows) {
      yield { ...row, scores: this.#named(row.scores), fetchedAt: new Date(row.fetchedAt).toISOString() };
    }
  }

  /** The kept pages in a random order, so that any first few are a fair sample. */
  *shuffledPages(): Generator<ArchivedPage> {
    for (const { id } of this.db.stream<{ id: number }>("SELECT id FROM pages WHERE kept ORDER BY random()")) {
      yield this.#archived(id);
    }
  }

  /** The page stored for a URL, kept or not, if its content is there. */
  archivedPage(url: string): ArchivedPage | undefined {
    const id = this.db.value<number>(
      "SELECT pages.id FROM urls JOIN pages ON url_id = urls.id JOIN contents ON contents.id = pages.id WHERE url = ?",
      url,
    );
    return id === undefined ? undefined : this.#archived(id);
  }

  *links(filter: ExportFilter = {}): Generator<LinkRecord> {
    for (const id of this.#select(filter, SOURCES.links)) {
      const { url, links } = this.db.row<{ url: string; links: Uint8Array }>(
        "SELECT url, links FROM pages JOIN stubs USING (id) JOIN urls ON urls.id = url_id WHERE pages.id = ?",
        id,
      )!;
      for (const link of unpackLinks(links)) yield { from: url, to: link.url, anchor: link.anchor };
    }
  }

  *failures({ use }: Pick<PageFilter, "use"> = {}): Generator<FailureRecord> {
    const query = `SELECT url, reason, coalesce(detail, '') AS detail FROM ${FAILURES} ORDER BY id`;
    for (const row of this.db.stream<FailureRecord>(query, use ? setOf(use) : 0)) yield { ...row };
  }

  forms(filter: FormFilter = {}): Generator<SearchFormRecord> {
    this.check(filter);
    return formRecords(this.db, this.topicNames, filter);
  }

  directorySize(): DirectorySize {
    return directorySize(this.db, this.topicNames);
  }

  queries(filter: QueryFilter = {}): Iterable<QueryRecord> {
    return queryRecords(this.db, filter).map(([, record]) => record);
  }

  changes(filter: ChangeFilter = {}): Generator<ChangeRecord> {
    const { sql, values } = this.changeCondition(filter);
    return changeRecords(this.db, sql, values);
  }

  /** The filter as SQL on `changes` and `pages`. */
  changeCondition({ since = 0, significant = false, ...filter }: ChangeFilter): Condition {
    const { sql, values } = this.condition(filter, "at >= ? AND significant >= ?");
    return { sql, values: [since, Number(significant), ...values] };
  }

  /** The earlier versions that are kept, page by page and oldest first. */
  *versions(filter: ExportFilter = {}): Generator<StoredResponse & { url: string; fetchedAt: string }> {
    for (const id of this.#select(filter, SOURCES.versions)) {
      const rows = this.db.rows<{ url: string; at: number; headers: string; body: Uint8Array }>(
        `SELECT url, versions.fetched_at AS at, headers, body FROM versions JOIN pages ON pages.id = page_id
         JOIN urls ON urls.id = url_id WHERE page_id = ? ORDER BY versions.id`,
        id,
      );
      for (const { url, at, headers, body } of rows) {
        yield { url, fetchedAt: new Date(at).toISOString(), headers: JSON.parse(headers), body };
      }
    }
  }

  /** Throws if the filter needs a topic that the crawl lacks. Call it before any output is written. */
  check({ topic, minScore, top: most, search }: PageFilter & { search?: string }): void {
    // A search has an order of its own.
    const top = search === undefined ? most : undefined;
    if (!this.topicNames.length && (topic ?? minScore ?? top) !== undefined) {
      const field = topic !== undefined ? "topic" : minScore !== undefined ? "minScore" : "top";
      throw new InputError(
        (option) => `This crawl has no topic, so its pages have no scores for ${option(field)}.`,
        {
          field,
        },
      );
    }
    if (topic !== undefined && !this.topicNames.includes(topic)) {
      throw new InputError(`This crawl has no topic "${topic}". It has: ${this.topicNames.join("; ")}.`, {
        field: "topic",
      });
    }
  }

  /** The filter as SQL on `pages`, after the condition `base`. */
  condition(filter: PageFilter, base: string): Condition {
    this.check(filter);
    const parts = [base];
    const values: SQLInputValue[] = [];
    const add = (part: string, ...partValues: SQLInputValue[]): void =>
      void (parts.push(part), values.push(...partValues));
    if (filter.topic !== undefined) {
      add("? IN (SELECT value FROM json_each(topics))", this.topicNames.indexOf(filter.topic));
    }
    if (filter.region !== undefined) {
      const suffix = suffixOf(filter.region);
      add("substr('.' || region, -length(?)) = ?", suffix, suffix);
    }
    if (filter.minScore !== undefined) add(`${this.#score(filter)} >= ?`, filter.minScore);
    if (filter.use !== undefined) add("NOT reserved & ?", setOf(filter.use));
    if (filter.duplicates === false) {
      add("NOT EXISTS (SELECT 1 FROM pages o WHERE o.id = pages.duplicate_of AND o.kept)");
    }
    return { sql: parts.join(" AND "), values };
  }

  *#select(filter: ExportFilter, base: string): Generator<number> {
    const { sql, values } = this.#pageRows(filter, base);
    for (const { id } of this.db.stream<{ id: number }>(`SELECT id FROM ${sql}`, ...values)) yield id;
  }

  /** What follows `FROM` in a query for the pages that meet `base` and pass the filter, in their order. */
  #pageRows({ ids, since, ...filter }: ExportFilter, base: string): Condition {
    this.check(filter);
    const { minScore, top } = filter;
    const score = this.#score(filter);
    const isRejected = base === SOURCES.rejected;
    const topic = isRejected ? undefined : filter.topic;
    const duplicates = ids || isRejected ? true : filter.duplicates;
    const { sql, values } = this.condition({ region: filter.region, use: filter.use, topic, duplicates }, base);
    const tables = ids
      ? "(SELECT key AS place, value AS found FROM json_each(?)) CROSS JOIN pages ON id = found"
      : "pages";
    const order = ids ? "place" : top === undefined ? "id" : `${score} DESC, id`;
    return {
      sql:
        `${tables} WHERE ${sql} AND (? OR ${score} >= ?) AND coalesce(text_at, fetched_at) >= ? ORDER BY ${order} LIMIT ?`,
      values: [...ids ? [`[${ids}]`] : [], ...values, Number(!minScore), minScore ?? 0, since ?? -Infinity, top ?? -1],
    };
  }

  #changeRows(filter: ChangeFilter): Condition {
    const { sql, values } = this.changeCondition(filter);
    return { sql: `changes CROSS JOIN pages ON pages.id = page_id WHERE ${sql}`, values };
  }

  /** A page's score for the filter's topic, or else its best. */
  #score({ topic }: PageFilter): string {
    return topic === undefined
      ? "(SELECT max(value) FROM json_each(scores))"
      : `(scores ->> ${this.topicNames.indexOf(topic)})`;
  }

  /** Stored scores, by the names of their topics. */
  #named(json: string): Record<string, number> {
    const scores: number[] = JSON.parse(json);
    return Object.fromEntries(scores.map((score, index) => [this.topicNames[index], score]));
  }

  #record(id: number): StoredRecord {
    const row = this.db.row<PageRow>(
      `SELECT url, status, contents.title, description, lang, text, depth, fetched_at AS fetchedAt, topics, scores,
         region, forms, canonical,
         (SELECT url FROM pages o JOIN urls u ON u.id = o.url_id WHERE o.id = pages.duplicate_of) AS duplicateOf,
         published, authors, image, type, rendered, reserved
       FROM pages JOIN contents USING (id) JOIN urls ON urls.id = url_id WHERE pages.id = ?`,
      id,
    )!;
    const topics: number[] = JSON.parse(row.topics);
    return {
      ...row,
      fetchedAt: new Date(row.fetchedAt).toISOString(),
      topics: topics.map((index) => this.topicNames[index]),
      scores: this.#named(row.scores),
      forms: JSON.parse(row.forms),
      authors: JSON.parse(row.authors),
      rendered: row.rendered > 0,
      reserved: usesIn(row.reserved),
    };
  }

  #archived(id: number): ArchivedPage {
    const row = this.db.row<{ headers: string; body: Uint8Array }>("SELECT * FROM responses WHERE id = ?", id)!;
    return { record: this.#record(id), headers: JSON.parse(row.headers), body: unpack(row.body) };
  }
}
