// The library's public types. All that is declared here keeps working in later releases. See docs/library.md.
// `declarations_check.ts` fails the type check when these differ from the source.
/// <reference lib="es2022" />
/// <reference lib="esnext.disposable" />
import type { ChangeFilter, CrawlSettings, ExportRequest, SearchOptions, StrategyName } from "./types/options.d.ts";
import type { Change, Page, Records, SearchResult } from "./types/records.d.ts";
import type { EndReason, Status } from "./types/status.d.ts";

export type * from "./types/options.d.ts";
export type * from "./types/records.d.ts";
export type * from "./types/status.d.ts";

/** Starts a crawl, or resumes it. Throws an `InputError` for a wrong option, and a `JobError` if it cannot begin. */
export function crawl(options: CrawlOptions): Promise<Crawl>;

/** Opens a crawl's folder for reading, also while the crawl runs. Throws a `JobError` if it holds no readable crawl. */
export function open(dir: string, options?: OpenOptions): Promise<Collection>;

/** The options of `godwit crawl`, in camelCase, and what only a program can give. */
export interface CrawlOptions extends Omit<CrawlSettings, "strategy"> {
  /** The crawl's folder. A crawl that is already there is resumed. */
  dir: string;
  strategy?: StrategyName | LinkStrategy;
  /** Scores pages in place of Godwit's model. The link ranker learns from its scores. */
  scorer?: Scorer;
  /** Takes the warnings that the command line would print. */
  onNotice?(message: string): void;
}

/** Gives a page its score for a topic, from 0 to 1. From 0.5 on, the page belongs to the topic. */
export type Scorer = (page: Pick<Page, "url" | "title" | "description" | "text">, topic: string) => number;

/** Gives a link its priority: higher goes first, and -Infinity never. A URL ranks by the best of its links. */
export type LinkStrategy = (link: FoundLink) => number;

/** One link to a URL that has not been fetched yet. */
export interface FoundLink {
  url: string;
  anchor: string;
  /** The words on either side of the anchor. */
  context: string;
  /** Links away from a seed. */
  depth: number;
  /** The page that has the link, with its score for each topic in order. A URL from a sitemap has none. */
  from?: { url: string; title: string; scores: number[] };
}

/** Iterating gives each kept page once, as it arrives, until the crawl ends. Leaving the loop early stops the crawl. */
export interface Crawl extends AsyncIterable<Page> {
  /** Ends the run. Starting a crawl in the same folder resumes it. */
  stop(): void;
  done: Promise<CrawlResult>;
}

/** How a run ended. */
export interface CrawlResult {
  /** Why it ended. */
  reason: EndReason;
  /** These count the whole crawl, earlier runs too. */
  fetched: number;
  relevant: number;
  kept: number;
  queued: number;
}

/** The options of `open`. */
export interface OpenOptions {
  /** Takes warnings, and the progress of downloads and of indexing. */
  onNotice?(message: string): void;
}

/** What a crawl has stored. Each call reads the folder as it is at that time. */
export interface Collection extends AsyncDisposable {
  /** The kept pages that match, the best first. */
  search(query: string, options?: SearchOptions): Promise<SearchResults>;
  /** The records of `godwit export`, by default pages. They are read as fast as the loop takes them. */
  export<What extends keyof Records = "pages">(request?: ExportRequest<What>): AsyncIterable<Records[What]>;
  /** The changes that recrawls have seen, the oldest first. */
  changes(filter?: ChangeFilter): AsyncIterable<Change>;
  /** The page that was fetched from `url`, if its content is stored. */
  page(url: string, options?: { markdown?: boolean }): Promise<Page | undefined>;
  status(): Promise<Status>;
  /** Frees the collection's process. Calls that are still open fail. */
  close(): Promise<void>;
}

/** One page of search results. */
export interface SearchResults extends Array<SearchResult> {
  /** How many pages match in all. */
  total: number;
  /** The `cursor` of the next results, if there are any. */
  next: number | null;
}

/** What kind of error it is. */
export type ErrorCode = "invalid" | "forbidden" | "not-found" | "conflict" | "timeout" | "failed";

/** What an error can be made with. */
export interface ErrorDetails extends ErrorOptions {
  code?: ErrorCode;
  field?: string;
  detail?: string;
}

declare abstract class UserError extends Error {
  constructor(message?: string, details?: ErrorDetails);
  readonly code: ErrorCode;
  /** The option at fault, or a path into it such as `seeds.3`. */
  readonly field?: string;
  /** The message with options called by their names here, and not by their flags. */
  readonly detail: string;
}

/** The call or one of its input files is wrong. The default code is `invalid`. */
export class InputError extends UserError {
  override readonly name: "InputError";
}

/** The call was right, but the job could not be done. The default code is `failed`. */
export class JobError extends UserError {
  override readonly name: "JobError";
}

// Without this, a declaration file exports `UserError` too.
export {};
