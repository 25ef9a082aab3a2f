// Godwit as a library. All that is exported here keeps working in later releases. See docs/library.md.
export { type ErrorCode, InputError, JobError } from "./core/errors.ts";
export type { PageRecord as Page } from "./core/export/records.ts";
export { type Crawl, crawl, type CrawlOptions, type CrawlResult, type Scorer } from "./library/crawl.ts";
export type { FoundLink, LinkStrategy } from "./library/link_strategy.ts";
