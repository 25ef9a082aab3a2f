// The API's records, for the dashboard's JSDoc comments. Only the type check reads this file.
import type { z } from "zod";
import type { CrawlView, trendsSchema } from "../../service/schemas/crawl.ts";
import type { seedListSchema } from "../../service/schemas/seeds.ts";
import type * as records from "../../service/schemas/records.ts";

/** A crawl's state, options and counts. */
export type Crawl = CrawlView;
/** A crawl's counts. */
export type Status = NonNullable<Crawl["status"]>;
/** A crawl whose file can be read. */
export type ReadableCrawl = Crawl & { status: Status; options: NonNullable<Crawl["options"]> };
/** A fetched page, as lists show it. */
export type PageCard = z.infer<typeof records.pageCardSchema>;
/** A fetched page, with its content. */
export type PageDetails = z.infer<typeof records.pageDetailsSchema>;
/** A page that matches a search. */
export type SearchResult = z.infer<typeof records.listedResultSchema>;
/** A page of the list, or a search result. */
export type ListedPage = z.infer<typeof records.listedPageSchema> | SearchResult;
/** A searchable form. */
export type SearchForm = z.infer<typeof records.searchFormSchema>;
/** A query that was sent through a form. */
export type FormQuery = z.infer<typeof records.formQuerySchema>;
/** A change that a recrawl saw. */
export type Change = z.infer<typeof records.changeSchema>;
/** A seed, and what has become of it. */
export type Seed = z.infer<typeof seedListSchema>["items"][number];
/** A URL that failed. */
export type Failure = z.infer<typeof records.failureSchema>;

/** One part of a list, with the cursor of the next. */
export interface Paged<Item> {
  items: Item[];
  next?: number | null;
}

/** What each record route of a crawl answers. */
export interface Records {
  pages: Paged<PageCard>;
  page: PageDetails;
  search: Paged<SearchResult> & { total: number };
  forms: Paged<SearchForm> & { total: number };
  queries: Paged<FormQuery>;
  changes: Paged<Change>;
  failures: Paged<Failure>;
  seeds: Paged<Seed>;
  trends: z.infer<typeof trendsSchema>;
}
