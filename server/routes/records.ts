import type { OpenAPIHono, RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";
import type { CrawlManager, RecordReader } from "../../service/manager/crawl_manager.ts";
import { yesOrNo } from "../../core/config/yes_or_no.ts";
import { fieldError } from "../../core/errors.ts";
import { hostSchema, trendsSchema } from "../../service/schemas/crawl.ts";
import {
  changeSchema,
  failureSchema,
  formQuerySchema,
  listedPageSchema,
  listedResultSchema,
  paged,
  pageDetailsSchema,
  searchFormSchema,
} from "../../service/schemas/records.ts";
import {
  changesQuery,
  formsQuery,
  pagesQuery,
  pagingQuery,
  queriesQuery,
  searchQuery,
} from "../../service/schemas/requests.ts";
import { idSchema, jsonResponse, PROBLEMS } from "./openapi.ts";

interface RecordRoute<Query extends z.ZodObject, Result extends z.ZodType> {
  operationId: string;
  summary: string;
  query: Query;
  result: Result;
  read(reader: RecordReader, query: z.output<Query>): Promise<z.output<Result>>;
}

/** Adds the routes that read a crawl's records. A query is cancelled when its client leaves. */
export function addRecordRoutes(app: OpenAPIHono, crawls: CrawlManager): void {
  function add<Query extends z.ZodObject, Result extends z.ZodType>(
    name: string,
    spec: RecordRoute<Query, Result>,
  ): void {
    const { operationId, summary, query, result, read } = spec;
    const route: RouteConfig = {
      method: "get",
      path: `/api/crawls/{id}/${name}`,
      operationId,
      summary,
      request: { params: idSchema, query },
      responses: {
        200: jsonResponse(name, result),
        ...PROBLEMS,
        503: { ...PROBLEMS["4XX"], description: "the query passed its deadline" },
      },
    };
    app.openapi(route, async ({ req }) => {
      return Response.json(await read(crawls.records(req.param("id")!, req.raw.signal), query.parse(req.query())));
    });
  }

  add("pages", {
    operationId: "listPages",
    summary: "List fetched pages, the newest first",
    query: pagesQuery,
    result: paged(listedPageSchema),
    read: (reader, query) => reader("pages", query),
  });
  add("page", {
    operationId: "getPage",
    summary: "Read one page",
    query: z.strictObject({
      url: z.string().describe("as the lists give it"),
      markdown: yesOrNo.optional().describe("add its Markdown"),
    }),
    result: pageDetailsSchema,
    async read(reader, { url, markdown }) {
      const page = await reader("page", url, markdown);
      if (!page) throw fieldError("url", "the crawl has not fetched this page", "not-found");
      return page;
    },
  });
  add("search", {
    operationId: "searchPages",
    summary: "Search the kept or the passed-over pages, the best match first",
    query: searchQuery,
    result: paged(listedResultSchema).extend({ total: z.int().describe("how many pages match") }),
    read: (reader, { q, ...request }) => reader("search", q, { ...request, duplicates: false, verdicts: true }),
  });
  add("forms", {
    operationId: "listForms",
    summary: "List searchable forms, the best first",
    query: formsQuery,
    result: paged(searchFormSchema).extend({ total: z.int().describe("how many forms match") }),
    read: (reader, query) => reader("forms", query),
  });
  add("queries", {
    operationId: "listQueries",
    summary: "List the queries that were sent through forms, in order",
    query: queriesQuery,
    result: paged(formQuerySchema),
    read: (reader, query) => reader("queries", query),
  });
  add("changes", {
    operationId: "listChanges",
    summary: "List the changes that recrawls saw, the newest first",
    query: changesQuery,
    result: paged(changeSchema),
    read: (reader, query) => reader("changes", query),
  });
  add("failures", {
    operationId: "listFailures",
    summary: "List the URLs that were given up or refused",
    query: pagingQuery,
    result: paged(failureSchema),
    read: (reader, query) => reader("failures", query),
  });
  add("hosts", {
    operationId: "listHosts",
    summary: "List hosts, the busiest first",
    query: pagingQuery,
    result: paged(hostSchema),
    read: (reader, query) => reader("hosts", query),
  });
  add("trends", {
    operationId: "getTrends",
    summary: "Read the harvest curve and the recent speed",
    query: z.strictObject({}),
    result: trendsSchema,
    read: (reader) => reader("trends"),
  });
}
