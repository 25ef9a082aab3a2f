import type { Plan } from "../config/plan.ts";
import type { Reason } from "../fetch_error.ts";
import type { FoundForm } from "../forms/found_form.ts";
import type { FormValues } from "../forms/query_url.ts";
import { QUEUES } from "../frontier/crawl_url.ts";
import { sqlText } from "./contents.ts";
import type { Counters } from "./counters.ts";
import type { Database } from "./database.ts";
import { listedFormIds } from "./forms.ts";

/**
 * Why a query is sent: to see a page without results, to try a word, to test a menu, to read a combination of menus,
 * or in a recrawl, again.
 */
export type Purpose = "blank" | "word" | "test" | "menu" | "again";

/** One query through a form, with all its pages. */
export interface Query {
  id: number;
  formId: number;
  purpose: Purpose;
  values: FormValues;
  /** That of its first page. */
  url: string;
  at: number;
  /** The URL of the page that is queued or being fetched, or null once the query is over. */
  awaited: string | null;
  /** The pages that were answered, and how many of the last brought nothing new. */
  requests: number;
  dryPages: number;
  /** So many pages are read even if they bring nothing new. */
  leastPages: number;
  results: number;
  /** The results that no earlier query through the form had. */
  new: number;
  /** Hashes of its first results. For a blank query, of all that its page lists, and the lists' shapes. */
  keys: number[];
  isComplete: boolean;
  error: string | null;
}

/** A form that may have more to give. */
export interface OpenForm {
  id: number;
  site: string;
  /** The page on which it was seen. */
  page: string;
  depth: number;
  form: FoundForm;
}

/** One result of a form. */
export interface FormRecord {
  key: number;
  /** The query that first gave it, or null if it was no gain to the crawl. */
  queryId: number | null;
  url: string | null;
  text: string;
  score: number;
  seen: number;
}

const LEAD_CHARACTERS = 600;
const SITE_PAGES = 20;

const QUERY_COLUMNS = `id, form_id AS formId, purpose, fields AS "values", url, at, awaited, requests,
  dry_pages AS dryPages, least_pages AS leastPages, results, new, keys, complete AS isComplete, error`;

/** The queries that were sent through forms, and the records that they gave. */
export class QueryTable {
  constructor(private readonly db: Database, private readonly counters: Counters) {}

  /**
   * The ids of the forms that are not closed and may be sent now, those under way first. With a topic, a form must be on
   * the origin of a seed, or else on a site with a relevant page, and in a hunt in the directory.
   */
  openForms({ topics, goal }: Pick<Plan, "topics" | "goal">): number[] {
    const forms = this.db.rows<{ id: number; isSeeded: number }>(
      `SELECT forms.id, origin IN (SELECT origin FROM starts WHERE role != 'example') AS isSeeded
       FROM forms JOIN urls ON urls.id = url_id
       WHERE closed IS NULL AND (NOT ? OR isSeeded
         OR EXISTS (SELECT 1 FROM site_pages s JOIN pages USING (url_id) WHERE s.site = forms.site AND topics != '[]'))
       ORDER BY NOT EXISTS (SELECT 1 FROM queries WHERE form_id = forms.id), forms.id`,
      Number(topics.length > 0),
    );
    const listed = goal === "forms" && forms.length
      ? listedFormIds(this.db, topics.map(({ name }) => name))
      : undefined;
    return forms.filter(({ id, isSeeded }) => isSeeded || !listed || listed.has(id)).map(({ id }) => id);
  }

  form(id: number): OpenForm {
    const { sighting, ...row } = this.db.row<Omit<OpenForm, "form"> & { sighting: string }>(
      "SELECT forms.id, site, url AS page, depth, sighting FROM forms JOIN urls ON urls.id = url_id WHERE forms.id = ?",
      id,
    )!;
    return { ...row, form: JSON.parse(sighting) };
  }

  /** Why the crawl may fetch none of a form's records, if that is so. The newest URLs may not be stored yet. */
  obstacleOf(formId: number): Reason | undefined {
    const reasons = this.db.rows<{ reason: Reason | null }>(
      `SELECT iif(state = 'skipped' OR reason = 'robots', reason, NULL) AS reason FROM form_records
       LEFT JOIN urls ON urls.url = form_records.url AND kind = 'page'
       WHERE form_id = ? AND (urls.id NOT NULL OR form_records.url ISNULL) GROUP BY 1 ORDER BY count(*) DESC`,
      formId,
    ).map(({ reason }) => reason);
    return reasons.every(Boolean) ? reasons[0] ?? undefined : undefined;
  }

  /** Records why a form gets no further query. */
  close(formId: number, reason: string): void {
    this.db.run("UPDATE forms SET closed = ? WHERE id = ?", reason, formId);
  }

  reopenAll(): void {
    this.db.run("UPDATE forms SET closed = NULL WHERE closed IS NOT NULL");
  }

  /** The language and the text of a site's first pages. */
  siteText(site: string): { lang: string; text: string } {
    const rows = this.db.rows<{ lang: string | null; text: string }>(
      `SELECT lang, pages.title || char(10) || coalesce(substr(text, 1, ${LEAD_CHARACTERS}), '') AS text
       FROM site_pages JOIN pages USING (url_id) LEFT JOIN contents ON contents.id = pages.id
       WHERE site = ? ORDER BY url_id LIMIT ${SITE_PAGES}`,
      site,
    );
    return { lang: rows.find(({ lang }) => lang)?.lang ?? "", text: rows.map(({ text }) => text).join("\n") };
  }

  of(formId: number): Query[] {
    return this.#queries("form_id = ? ORDER BY id", formId);
  }

  unfinished(): Query[] {
    return this.#queries("awaited IS NOT NULL");
  }

  /** For each of the `limit` URLs that have brought the most new records for a request, the query that read furthest. */
  best(limit: number): Query[] {
    return this.#queries(
      `id IN (SELECT id FROM (SELECT id, max(requests) FROM queries WHERE purpose != 'blank' GROUP BY form_id, url
         HAVING sum(new) > 0 ORDER BY total(new) / sum(requests) DESC, min(id) LIMIT ?)) ORDER BY id`,
      limit,
    );
  }

  add(asked: Pick<Query, "formId" | "purpose" | "values" | "url" | "at" | "leastPages">): Query {
    const { formId, purpose, values, url, at, leastPages } = asked;
    const { id } = this.db.run(
      "INSERT INTO queries (form_id, purpose, fields, url, awaited, at, least_pages) VALUES (?, ?, ?, ?, ?, ?, ?)",
      ...[formId, purpose, JSON.stringify(values), url, url, at, leastPages],
    );
    this.counters.add("queries");
    return this.#queries("id = ?", id)[0];
  }

  save({ id, awaited, requests, dryPages, results, new: fresh, keys, isComplete, error }: Query): void {
    this.db.run(
      "UPDATE queries SET (awaited, requests, dry_pages, results, new, keys, complete, error) = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
      ...[awaited, requests, dryPages, results, fresh, JSON.stringify(keys), Number(isComplete), error, id],
    );
  }

  /** Counts one more sight of a record. Returns false if the form has not given it before. */
  seeAgain(formId: number, key: number): boolean {
    return this.db.run("UPDATE form_records SET seen = seen + 1 WHERE form_id = ? AND key = ?", formId, key).changes >
      0;
  }

  addRecord(formId: number, { key, queryId, url, text, score, seen }: FormRecord): void {
    this.db.run(
      "INSERT INTO form_records (form_id, key, query_id, url, text, score, seen) VALUES (?, ?, ?, ?, ?, ?, ?)",
      ...[formId, key, queryId, url, sqlText(text), score, seen],
    );
    this.counters.add("form-records");
  }

  /** Records that the page at `url` is a list of results whose rows are records. */
  keepList(url: string): void {
    this.db.run("INSERT OR IGNORE INTO kept_lists VALUES (?)", url);
  }

  isKeptList(url: string): boolean {
    return this.db.value("SELECT 1 FROM kept_lists WHERE url = ?", url) !== undefined;
  }

  /** How many relevant pages the crawl owes to forms. */
  countRelevant(): number {
    return this.db.value<number>(
      `SELECT count(*) FROM form_records JOIN urls USING (url) JOIN pages ON url_id = urls.id
       WHERE query_id IS NOT NULL AND topics != '[]'`,
    )!;
  }

  /** A form's newest records, the oldest first. */
  records(formId: number, limit: number): FormRecord[] {
    return this.db.rows<FormRecord>(
      "SELECT key, query_id AS queryId, url, text, score, seen FROM form_records WHERE form_id = ? ORDER BY id DESC LIMIT ?",
      ...[formId, limit],
    ).reverse();
  }

  /** The best score of the page that was fetched from a URL, or of the one that it redirects to. */
  pageOf(url: string): { id: number; score: number | null } | undefined {
    return this.db.row(
      `SELECT pages.id, (SELECT max(value) FROM json_each(scores)) AS score FROM urls asked
       JOIN urls ON urls.url = iif(asked.state = 'redirected', asked.detail, asked.url) AND urls.kind = 'page'
       JOIN pages ON url_id = urls.id WHERE asked.url = ? AND asked.kind = 'page'`,
      url,
    );
  }

  /** The start of a page's text, if that is stored. Its last word may be cut. */
  leadOf(pageId: number): string {
    return this.db.value<string>(`SELECT substr(text, 1, ${LEAD_CHARACTERS}) FROM contents WHERE id = ?`, pageId) ?? "";
  }

  /** The priority of the queued record that has `ahead` others before it. */
  priorityAt(ahead: number): number | undefined {
    return this.db.value(
      "SELECT priority FROM urls WHERE state = 'queued' AND lane = ? ORDER BY priority DESC LIMIT 1 OFFSET ?",
      ...[QUEUES.records, ahead],
    );
  }

  #queries(where: string, ...values: number[]): Query[] {
    type Row = Omit<Query, "values" | "keys" | "isComplete"> & { values: string; keys: string; isComplete: number };
    return this.db.rows<Row>(`SELECT ${QUERY_COLUMNS} FROM queries WHERE ${where}`, ...values)
      .map((row) => ({
        ...row,
        values: JSON.parse(row.values),
        keys: JSON.parse(row.keys),
        isComplete: row.isComplete > 0,
      }));
  }
}
