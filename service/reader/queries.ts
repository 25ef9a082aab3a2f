// All that the server reads from a crawl's file. These run in the reader's Worker.
import { checkExport } from "../../core/export/export.ts";
import type { SearchFormRecord } from "../../core/forms/record.ts";
import type { Plan } from "../../core/config/plan.ts";
import {
  browseChanges,
  browseFailures,
  browsePages,
  browseRanking,
  pageDetails,
  type Paging,
  type Part,
} from "../../core/store/browse.ts";
import type { PageFilter } from "../../core/store/corpus.ts";
import type { HostCount } from "../../core/store/hosts.ts";
import type { SearchResult } from "../../core/store/search.ts";
import { readStatus, type Status } from "../../core/store/status.ts";
import type { Store } from "../../core/store/store.ts";
import { readTrends } from "../../core/store/trends.ts";
import { openExportStream, type StreamedExport } from "./export_stream.ts";

export interface Snapshot {
  status: Status;
  plan: Plan;
  obstacles: string[];
}

export const QUERIES = {
  pages: browsePages,
  page: pageDetails,
  changes: browseChanges,
  failures: browseFailures,
  trends: readTrends,

  snapshot(store: Store, isRunning: boolean): Snapshot {
    const obstacles = store.settings.get("ending")?.obstacles ?? [];
    return { status: readStatus(store, isRunning), plan: store.plan, obstacles };
  },

  charter({ plan, starts }: Store): { plan: Plan; seedOrigins: string[] } {
    const seeds = Iterator.from(starts.all()).filter(({ role }) => role === "seed");
    return { plan, seedOrigins: seeds.map(({ origin }) => origin).toArray() };
  },

  search({ corpus }: Store, typed: string, filter: PageFilter, limit: number): SearchResult[] {
    return corpus.search(typed, { ...filter, duplicates: false }, limit);
  },

  forms({ corpus }: Store, query: Paging & PageFilter): Part<SearchFormRecord> {
    return browseRanking(() => corpus.forms(query), query);
  },

  hosts({ hosts }: Store, query: Paging): Part<HostCount> {
    return browseRanking((count) => hosts.busiest(count), query);
  },

  /** The stream outlives `store`, so it opens `dir` for itself. */
  export(store: Store, dir: string, request: StreamedExport): ReadableStream<Uint8Array> {
    checkExport(store.corpus, request);
    return openExportStream(dir, request);
  },
};

export type Queries = typeof QUERIES;
