import type { OpenAPIHono, RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";
import type { CrawlManager } from "../../service/manager/crawl_manager.ts";
import { Problem } from "../problem.ts";
import type { Ask } from "../../service/reader/reader_thread.ts";
import { hostSchema, trendsSchema } from "../../service/schemas/crawl.ts";
import {
  changeSchema,
  failureSchema,
  pageCardSchema,
  paged,
  pageDetailsSchema,
  searchFormSchema,
  searchResultSchema,
} from "../../service/schemas/records.ts";
import {
  changesQuery,
  formsQuery,
  idSchema,
  pagesQuery,
  pagingQuery,
  searchQuery,
} from "../../service/schemas/requests.ts";
import { answer, PROBLEMS } from "./openapi.ts";

interface Reading<Query extends z.ZodObject, Result extends z.ZodType> {
  summary: string;
  query: Query;
  result: Result;
  read(ask: Ask, query: z.output<Query>): Promise<z.output<Result>>;
}

export function addRecordRoutes(app: OpenAPIHono, crawls: CrawlManager): void {
  function add<Query extends z.ZodObject, Result extends z.ZodType>(
    name: string,
    reading: Reading<Query, Result>,
  ): void {
    const { summary, query, result, read } = reading;
    const route: RouteConfig = {
      method: "get",
      path: `/api/crawls/{id}/${name}`,
      summary,
      request: { params: idSchema, query },
      responses: { 200: answer(name, result), ...PROBLEMS },
    };
    app.openapi(route, async ({ req }) => {
      return Response.json(await read(crawls.read(req.param("id")!), query.parse(req.query())));
    });
  }

  add("pages", {
    summary: "List fetched pages, the newest first",
    query: pagesQuery,
    result: paged(pageCardSchema),
    read: (ask, query) => ask("pages", query),
  });
  add("page", {
    summary: "Read one page",
    query: z.strictObject({ url: z.string().describe("as the lists give it") }),
    result: pageDetailsSchema,
    async read(ask, { url }) {
      const page = await ask("page", url);
      if (!page) throw Problem.inField("url", "the crawl has not fetched this page", 404);
      return page;
    },
  });
  add("search", {
    summary: "Search the kept pages, the best match first",
    query: searchQuery,
    result: z.object({ items: z.array(searchResultSchema) }),
    read: async (ask, { q, limit, ...filter }) => ({ items: await ask("search", q, filter, limit) }),
  });
  add("forms", {
    summary: "List searchable forms, the best first",
    query: formsQuery,
    result: paged(searchFormSchema),
    read: (ask, query) => ask("forms", query),
  });
  add("changes", {
    summary: "List the changes that recrawls saw, the newest first",
    query: changesQuery,
    result: paged(changeSchema),
    read: (ask, query) => ask("changes", query),
  });
  add("failures", {
    summary: "List the URLs that were given up or refused",
    query: pagingQuery,
    result: paged(failureSchema),
    read: (ask, query) => ask("failures", query),
  });
  add("hosts", {
    summary: "List hosts, the busiest first",
    query: pagingQuery,
    result: paged(hostSchema),
    read: (ask, query) => ask("hosts", query),
  });
  add("trends", {
    summary: "Read the harvest curve and the recent speed",
    query: z.strictObject({}),
    result: trendsSchema,
    read: (ask) => ask("trends"),
  });
}
