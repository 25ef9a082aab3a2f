import type { Plan } from "../../../core/config/plan.ts";
import { REASONS } from "../../../core/fetch_error.ts";
import type { SendableForm } from "../../../core/forms/sendable.ts";
import type { PageSummary } from "../../../core/page_summary.ts";
import type { Question, ResultRow } from "../../../core/results/result_page.ts";
import type { OpenForm, Query, QueryTable } from "../../../core/store/queries.ts";
import { wallClock } from "../../../core/util/clock.ts";
import { lastQueries, type Planned, planQuery } from "../../../ml/queries/planner.ts";
import { answerOf, keyOf, keysOfBlank } from "./answers.ts";
import { FormRecords } from "./form_records.ts";

/** What one page of results has brought. */
export interface Reading {
  /** The results that are new to the form. */
  fresh: ResultRow[];
  /** The page to read next, if it is worth reading. */
  next: string | undefined;
}

/** A test of a menu compares this many pages, and this many results. */
const TEST_PAGES = 5;
const MAX_KEYS = 500;
/** A list is left after this many pages in a row that bring less than `DRY_GAIN` each. */
const DRY_PAGES = 2;
const DRY_GAIN = 0.5;
const ERRORS_IN_A_ROW = 4;
/** A form's worth is judged by so many of its last requests. */
const WORTH_REQUESTS = 20;
/** The poorest records in the queue are less often relevant than their rows suggest. */
const ROW_DISCOUNT = 0.35;

/** One form's queries, of which one is under way at a time. */
export class FormSession {
  readonly records: FormRecords;
  /** Without it, the current query is the last. */
  isOnTopic = true;
  readonly #queries: Query[];
  /** These count only this run, so the next tries again. */
  #errors = 0;
  #refusal: string | undefined;
  #hasNoindexRows = false;

  constructor(
    private readonly table: QueryTable,
    readonly open: OpenForm,
    readonly form: SendableForm,
    private readonly plan: Pick<Plan, "topics" | "formPages">,
  ) {
    this.records = new FormRecords(table, open, plan.topics);
    this.#queries = table.of(open.id);
  }

  get current(): Query | undefined {
    return this.#queries.find(({ awaited }) => awaited);
  }

  get isAtCap(): boolean {
    return this.#queries.reduce((sum, { requests }) => sum + requests, 0) >= this.plan.formPages;
  }

  /** What an agent needs to read the awaited page. */
  get question(): Question {
    const { boxes, menus } = this.form;
    const query = this.current!;
    return {
      fieldNames: [...boxes, ...menus.map(({ name }) => name)],
      words: this.#wordsOf(query),
      number: query.requests + 1,
    };
  }

  /** Whether a request has lately gained more than it would by fetching a record of this relevance. */
  beats(relevance: number): boolean {
    const last = lastQueries(this.#queries, WORTH_REQUESTS);
    if (!last.length) return relevance < 1;
    return this.records.gainOf(last, relevance) >=
      ROW_DISCOUNT * relevance * last.reduce((sum, { requests }) => sum + requests, 0);
  }

  /** The next query, or why there is none. */
  planNext(): Planned | string {
    const queries = this.#queries.filter(({ requests }) => requests);
    if (this.#refusal) return `it may not be requested: ${this.#refusal}`;
    if (this.#errors >= ERRORS_IN_A_ROW) return `its queries fail: ${queries.at(-1)!.error}`;
    if (this.isAtCap) return "it has had all the requests that one form may have";
    const { all: records, topicWords, siteWords } = this.records;
    const gainOf = (queries: Query[]): number => this.records.gainOf(queries);
    return planQuery({ form: this.form, queries, records, topicWords, siteWords, gainOf }) ?? this.#whyItIsOver();
  }

  begin(planned: Planned, url: string, leastPages: number = planned.purpose === "test" ? TEST_PAGES : 1): Query {
    const query = this.table.add({ ...planned, formId: this.open.id, url, at: wallClock(), leastPages });
    this.#queries.push(query);
    return query;
  }

  /** Takes in the awaited page. The caller then either awaits the next, or ends the query. */
  read(summary: PageSummary, admit: (row: ResultRow) => boolean): Reading {
    const query = this.current!;
    this.#errors = 0;
    if (query.purpose === "blank") {
      Object.assign(query, { requests: 1, keys: keysOfBlank(summary) });
      return { fresh: [], next: undefined };
    }
    const everywhere = new Set(this.#queries.find(({ purpose, requests }) => purpose === "blank" && requests)?.keys);
    // Some sites answer any page past the last with the last.
    const own = new Set(query.keys);
    const answer = answerOf(summary, query, this.#wordsOf(query), everywhere);
    // A row that is its own record could only be kept with its list.
    const allowed = answer.rows.filter(({ url }) => url || !summary.noindex);
    this.#hasNoindexRows ||= allowed.length < answer.rows.length;
    const rows = allowed.filter((row) => own.size < own.add(keyOf(row)).size);
    const gainBefore = this.records.gainOf([query]);
    const fresh = rows.filter((row) => this.#add(row, query, admit));
    if (fresh.length) this.records.refresh();
    const isDry = !fresh.length || this.records.gainOf([query]) - gainBefore < DRY_GAIN;
    query.requests++;
    query.results += rows.length;
    query.new += fresh.length;
    query.dryPages = isDry ? query.dryPages + 1 : 0;
    query.keys = [...own].slice(0, MAX_KEYS);
    const next = rows.length ? answer.next : undefined;
    query.isComplete = !next;
    const isWorthIt = query.requests < query.leastPages || query.dryPages < DRY_PAGES;
    return { fresh, next: isWorthIt && (query.purpose === "again" || !this.isAtCap) ? next : undefined };
  }

  /** Has the current query wait for a page, or with null ends it. */
  await(url: string | null): void {
    this.table.save(Object.assign(this.current!, { awaited: url }));
  }

  /** Ends the current query at a page that gave no list. Without an `error`, that means that it has no more results. */
  fail(error: string | null): void {
    const query = this.current!;
    // A test may well combine choices that the site does not expect, or lack a word that it wants.
    const { boxes, menus } = this.form;
    const isExcused = query.purpose === "test" &&
      ((boxes.length > 0 && menus.length > 0) || this.#queries.some(({ results }) => results));
    // Such a query has been tried for minutes, and has slowed all other requests to the host.
    if (error?.startsWith("429 ")) this.#errors += ERRORS_IN_A_ROW / 2;
    else if (error && !isExcused) this.#errors++;
    this.table.save(Object.assign(query, { awaited: null, requests: query.requests + 1, isComplete: !error, error }));
  }

  /** Ends the current query at a page that may not be requested. If that is its first, the form is given up. */
  refuse(error: string): void {
    const query = this.current!;
    if (!query.requests) this.#refusal = error;
    this.table.save(Object.assign(query, { awaited: null, error }));
  }

  #whyItIsOver(): string {
    const obstacle = this.table.obstacleOf(this.open.id);
    if (obstacle) return `its records may not be requested: ${REASONS[obstacle]}`;
    if (this.records.all.length) return "it has stopped giving new records";
    return this.#hasNoindexRows ? "its lists of results say noindex" : "it gave no records";
  }

  /** `admit` says whether a new row is a gain to the crawl. */
  #add(row: ResultRow, query: Query, admit: (row: ResultRow) => boolean): boolean {
    const { url = null, text, score = 1 } = row;
    const key = keyOf(row);
    if (this.table.seeAgain(this.open.id, key)) return this.records.seeAgain(key), false;
    const record = { key, queryId: admit(row) ? query.id : null, url, text, score, seen: 1 };
    this.table.addRecord(this.open.id, record);
    this.records.add(record);
    return true;
  }

  #wordsOf({ values }: Query): string | undefined {
    return this.form.boxes.map((name) => values[name]).find(Boolean);
  }
}
