// All that is read from a stored crawl. The commands run these directly, and a server runs them off its main thread.
import type { Plan } from "../core/config/plan.ts";
import type { FeedRequest } from "../core/export/atom.ts";
import type { ChangeRecord, FailureRecord } from "../core/export/records.ts";
import type { ExportRequest } from "../core/export/request.ts";
import type { Row } from "../core/fields/selectors.ts";
import type { SearchFormRecord } from "../core/forms/record.ts";
import {
  browseChanges,
  browseFailures,
  browsePages,
  browseQueries,
  browseRanking,
  browseSeeds,
  type PageListItem,
  type PageQuery,
  type Paginated,
  type Paging,
} from "../core/store/browse.ts";
import type { ChangeFilter } from "../core/store/corpus.ts";
import { checkRecordsIntact, explainCrawlFileError } from "../core/store/damage.ts";
import { openForReading } from "../core/store/folder.ts";
import type { FormFilter } from "../core/store/forms.ts";
import type { HostCount } from "../core/store/hosts.ts";
import { readStatus, type Status } from "../core/store/status.ts";
import type { Store } from "../core/store/store.ts";
import { readTrends } from "../core/store/trends.ts";
import type { StreamedExport } from "./reader/export_stream.ts";
import { exportMatches, type SearchHooks } from "./search/export_matches.ts";
import type { SearchRequest, SearchResults } from "./search/search.ts";
import type { PageDetails, PageMarkdown } from "./stored_page.ts";

export { hasCrawl, statusOf } from "../core/store/folder.ts";
export { explainCrawlFileError };

/** A crawl's counts and options at one moment. */
export interface Snapshot {
  status: Status;
  plan: Plan;
  /** What ended the last run early. */
  obstacles: string[];
  /** A few, and only of a crawl that has no page. */
  firstFailures: FailureRecord[];
  /** When the last round of a recrawl began, in milliseconds since 1970. */
  roundStartedAt?: number;
}

/** Whether each listed page is to have its `Rows`, which are read from its stored body. */
type WantsRows = { rows?: boolean };
type Rows = { rows?: Row[] };

const QUERIES = {
  changes: browseChanges,
  failures: browseFailures,
  queries: browseQueries,
  seeds: browseSeeds,
  trends: readTrends,

  async pages(store: Store, query: PageQuery & WantsRows): Promise<Paginated<PageListItem & Rows>> {
    return await withRowsIfWanted(store, browsePages(store, query), query);
  },

  async page(store: Store, url: string, withMarkdown?: boolean): Promise<PageDetails | undefined> {
    return await (await import("./stored_page.ts")).pageDetails(store, url, withMarkdown);
  },

  async search(store: Store, text: string, { rows, ...request }: SearchRequest & WantsRows): Promise<SearchResults> {
    const found = await (await import("./search/search.ts")).search(store, text, request);
    return { ...found, ...await withRowsIfWanted(store, found, { rows }) };
  },

  async markdown(store: Store, url: string): Promise<PageMarkdown> {
    return await (await import("./stored_page.ts")).storedMarkdown(store, url);
  },

  forms({ corpus }: Store, query: Paging & FormFilter): Paginated<SearchFormRecord> & { total: number } {
    const forms = corpus.forms(query).toArray();
    return { ...browseRanking(() => forms, query), total: forms.length };
  },

  hosts({ hosts }: Store, query: Paging): Paginated<HostCount> {
    return browseRanking((count) => hosts.busiest(count), query);
  },

  snapshot(store: Store, isRunning: boolean): Snapshot {
    const obstacles = store.settings.get("ending")?.obstacles ?? [];
    const roundStartedAt = store.settings.get("round")?.startedAt;
    const firstFailures = store.counters.get("pages") ? [] : browseFailures(store, { limit: 5 }).items;
    return { status: readStatus(store, isRunning), plan: store.plan, obstacles, firstFailures, roundStartedAt };
  },

  planAndSeeds({ plan, starts }: Store): { plan: Plan; seedOrigins: string[] } {
    const seeds = Iterator.from(starts.all()).filter(({ role }) => role === "seed");
    return { plan, seedOrigins: seeds.map(({ origin }) => origin).toArray() };
  },

  async feed(store: Store, request: FeedRequest & { limit: number }): Promise<string> {
    const { atomFeed } = await import("../core/export/atom.ts");
    return [...atomFeed(store, request)].join("");
  },

  async exportMatches(store: Store, request: ExportRequest & SearchHooks): Promise<number[] | undefined> {
    await (await import("../core/export/check.ts")).checkExport(store, request);
    return await exportMatches(store, request);
  },

  async exportCount(store: Store, request: ExportRequest & SearchHooks): Promise<number> {
    const { what, format, significant = format === "atom" } = request;
    return store.corpus.count(what, { ...request, significant, ids: await QUERIES.exportMatches(store, request) });
  },

  /** The stream outlives `store`, so it opens `dir` again. */
  async export(store: Store, dir: string, request: StreamedExport): Promise<ReadableStream<Uint8Array>> {
    await (await import("../core/export/check.ts")).checkExport(store, request);
    return (await import("./reader/export_stream.ts")).openExportStream(dir, request);
  },
};

async function withRowsIfWanted<Item extends { url: string }>(
  store: Store,
  { items, next }: Paginated<Item>,
  { rows }: WantsRows,
): Promise<Paginated<Item & Rows>> {
  return { items: rows ? await (await import("./stored_page.ts")).withRows(store, items) : items, next };
}

type Queries = typeof QUERIES;

/** The name of a query. */
export type QueryName = keyof Queries;

/** What a query takes. */
export type QueryArguments<Name extends QueryName> = Queries[Name] extends
  (store: never, ...rest: infer Rest) => unknown ? Rest
  : never;

/** What a query returns. */
export type QueryResult<Name extends QueryName> = Awaited<ReturnType<Queries[Name]>>;

/** Runs a query on this thread. Throws a `JobError` if `dir` holds no readable crawl. */
export async function runQuery<Name extends QueryName>(
  dir: string,
  name: Name,
  ...args: QueryArguments<Name>
): Promise<QueryResult<Name>> {
  using store = await openForReading(dir);
  const query = QUERIES[name] as (store: Store, ...args: unknown[]) => QueryResult<Name>;
  try {
    return await query(store, ...args);
  } catch (error) {
    throw explainCrawlFileError(error, dir);
  }
}

/** The changes that recrawls have seen, the oldest first. */
export async function* readChanges(dir: string, filter: ChangeFilter): AsyncGenerator<ChangeRecord> {
  using store = await openForReading(dir);
  checkRecordsIntact(store, "changes", dir);
  yield* store.corpus.changes(filter);
}
