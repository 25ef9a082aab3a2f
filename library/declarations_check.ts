// Nothing runs this file. Its type check fails when the declarations in index.d.ts and types/ differ from the source,
// and the error names the fields that differ.
import type { z } from "zod";
import type { optionsSchema } from "../core/config/options.ts";
import type { ErrorCode } from "../core/errors.ts";
import type * as source from "../core/export/records.ts";
import type { SearchFormRecord } from "../core/forms/record.ts";
import type { Status } from "../core/store/status.ts";
import type { QueryResult } from "../service/queries.ts";
import type { exportSchema, searchSchema } from "./child/requests.ts";
import type { open } from "./client/collection.js";
import type { crawl } from "./client/crawl.js";
import type { InputError, JobError } from "./client/errors.js";
import type * as declared from "./index.d.ts";

/** The names that only one of the two has. */
type Unshared<A, B> = Exclude<keyof A, keyof B> | Exclude<keyof B, keyof A>;

/** The fields in which a value of `Given` may not be one of `Taken`, and those that only one of the two has. */
type Misfits<Given, Taken> =
  | Unshared<Given, Taken>
  | { [Name in keyof Given & keyof Taken]: [Given[Name]] extends [Taken[Name]] ? never : Name }[
    keyof Given & keyof Taken
  ];

type Differences<A, B> = Misfits<A, B> | Misfits<B, A>;
type None<_Names extends never> = never;

/** A `Date` reaches the child as text. */
type SentExportRequest = Omit<declared.ExportRequest, "since"> & { since?: string };

type _Options = [
  None<Differences<declared.CrawlSettings, z.input<typeof optionsSchema>>>,
  None<Misfits<declared.SearchOptions, z.input<typeof searchSchema>>>,
  None<Misfits<SentExportRequest, z.input<typeof exportSchema>>>,
  None<Exclude<z.output<typeof exportSchema>["what"], keyof declared.Records>>,
];

type _Records = [
  None<Differences<source.PageRecord, declared.Page>>,
  None<Differences<source.ChunkRecord, declared.Chunk>>,
  None<Differences<source.RejectedRecord, declared.Rejected>>,
  None<Differences<source.ItemRecord, declared.Item>>,
  None<Differences<source.FailureRecord, declared.Failure>>,
  None<Differences<source.LinkRecord, declared.Link>>,
  None<Differences<SearchFormRecord, declared.SearchForm>>,
  None<Differences<source.ChangeRecord, declared.Change>>,
  None<Differences<source.VersionRecord, declared.Version>>,
  None<Differences<QueryResult<"search">["items"][number], declared.SearchResult>>,
  None<Misfits<Status, declared.Status>>,
  None<Differences<{ code: ErrorCode }, { code: declared.ErrorCode }>>,
];

type _Client = None<
  Misfits<
    { crawl: typeof crawl; open: typeof open; InputError: typeof InputError; JobError: typeof JobError },
    typeof declared
  >
>;
