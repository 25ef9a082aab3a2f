import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { parseGivenOptions } from "../../core/config/options.ts";
import type { CrawlManager } from "../../service/manager/crawl_manager.ts";
import { crawlSchema } from "../../service/schemas/crawl.ts";
import {
  examplesSchema,
  limitsSchema,
  newCrawlSchema,
  recrawlSchema,
  resumeSchema,
  seedsSchema,
} from "../../service/schemas/requests.ts";
import { seedListSchema, seedQuery, seedsQuery } from "../../service/schemas/seeds.ts";
import { Problem } from "../problem.ts";
import { idSchema, jsonBody, jsonResponse, PROBLEMS } from "./openapi.ts";

const CRAWL_RESPONSES = { 200: jsonResponse("the crawl", crawlSchema), ...PROBLEMS };

/** Adds the routes that list, start, change and delete crawls. */
export function addControlRoutes(app: OpenAPIHono, crawls: CrawlManager): void {
  app.openapi({
    method: "get",
    path: "/api/crawls",
    operationId: "listCrawls",
    summary: "List the crawls",
    responses: { 200: jsonResponse("every crawl", z.object({ items: z.array(crawlSchema) })), ...PROBLEMS },
  }, async (c) => c.json({ items: await crawls.list() }, 200));

  app.openapi({
    method: "post",
    path: "/api/crawls",
    operationId: "createCrawl",
    summary: "Start a crawl",
    request: { body: jsonBody(newCrawlSchema) },
    responses: { 201: jsonResponse("the new crawl", crawlSchema), ...PROBLEMS },
  }, async (c) => {
    const { id: wantedId, ...options } = c.req.valid("json");
    const id = await crawls.create(options, wantedId);
    return c.json(await crawls.view(id), 201, { location: `/api/crawls/${encodeURIComponent(id)}` });
  }, (result, c) => result.success ? undefined : refuseNewCrawl(crawls, c.req.json(), result.error.issues));

  app.openapi({
    method: "get",
    path: "/api/crawls/{id}",
    operationId: "getCrawl",
    summary: "Read a crawl's state, options and counts",
    request: { params: idSchema },
    responses: CRAWL_RESPONSES,
  }, async (c) => c.json(await crawls.view(c.req.valid("param").id), 200));

  app.openapi({
    method: "patch",
    path: "/api/crawls/{id}",
    operationId: "setLimits",
    summary: "Change a crawl's limits at once, whether or not it runs; those left out keep their values",
    request: { params: idSchema, body: jsonBody(limitsSchema) },
    responses: CRAWL_RESPONSES,
  }, async (c) => {
    const { id } = c.req.valid("param");
    await crawls.setLimits(id, parseGivenOptions(await c.req.json()));
    return c.json(await crawls.view(id), 200);
  });

  app.openapi({
    method: "get",
    path: "/api/crawls/{id}/seeds",
    operationId: "listSeeds",
    summary: "List the seeds",
    request: { params: idSchema, query: seedsQuery },
    responses: { 200: jsonResponse("the seeds, the oldest first", seedListSchema), ...PROBLEMS },
  }, async (c) => {
    const read = crawls.records(c.req.valid("param").id, c.req.raw.signal);
    return c.json(await read("seeds", c.req.valid("query")), 200);
  });

  app.openapi({
    method: "delete",
    path: "/api/crawls/{id}/seeds",
    operationId: "removeSeed",
    summary: "Remove a seed; stored pages stay",
    request: { params: idSchema, query: seedQuery },
    responses: CRAWL_RESPONSES,
  }, async (c) => {
    const { id } = c.req.valid("param");
    await crawls.removeSeed(id, c.req.valid("query").url);
    return c.json(await crawls.view(id), 200);
  });

  app.openapi({
    method: "delete",
    path: "/api/crawls/{id}",
    operationId: "deleteCrawl",
    summary: "Stop a crawl and delete its files",
    request: { params: idSchema },
    responses: { 204: { description: "it is gone" }, ...PROBLEMS },
  }, async (c) => {
    await crawls.remove(c.req.valid("param").id);
    return c.body(null, 204);
  });

  /** `act` gets the body as checked, and as sent. */
  function addAction<Body>(
    name: string,
    operationId: string,
    summary: string,
    schema: z.ZodType<Body>,
    act: (id: string, body: Body, sent: Record<string, unknown>) => Promise<void>,
  ): void {
    app.openapi({
      method: "post",
      path: `/api/crawls/{id}/${name}`,
      operationId,
      summary,
      request: { params: idSchema, body: { ...jsonBody<z.ZodType>(schema), required: !schema.safeParse({}).success } },
      responses: CRAWL_RESPONSES,
    }, async (c) => {
      const { id } = c.req.valid("param");
      const sent = await c.req.json<Record<string, unknown>>();
      await act(id, schema.parse(sent), sent);
      return c.json(await crawls.view(id), 200);
    });
  }

  addAction("pause", "pauseCrawl", "Pause a crawl", z.strictObject({}), (id) => crawls.pause(id));
  addAction("stop", "stopCrawl", "End a crawl, and keep what it has", z.strictObject({}), (id) => crawls.stop(id));
  addAction(
    "resume",
    "resumeCrawl",
    "Resume a crawl; options left out keep their values",
    resumeSchema,
    (id, body, sent) => {
      const { retryFailed: _, ...options } = sent;
      return crawls.run(id, parseGivenOptions(options), { retryFailed: body.retryFailed });
    },
  );
  addAction(
    "recrawl",
    "recrawl",
    "Revisit pages, once",
    recrawlSchema,
    (id, recrawl) => crawls.run(id, {}, { recrawl }),
  );
  addAction("seeds", "addSeeds", "Add seeds", seedsSchema, (id, body) => crawls.add(id, body));
  addAction(
    "examples",
    "addExamples",
    "Mark pages as relevant or not",
    examplesSchema,
    (id, body) => crawls.add(id, body),
  );
}

/** Rejects with the schema's issues, and with what the later checks find in the other fields. */
async function refuseNewCrawl(crawls: CrawlManager, sent: Promise<object>, issues: z.core.$ZodIssue[]): Promise<never> {
  const isObject = issues.every(({ code, path }) => path.length || code === "unrecognized_keys");
  if (!isObject) throw Problem.ofIssues(issues);
  const malformed = issues.flatMap(({ path }) => path.slice(0, 1).map(String));
  const rest = Object.entries(await sent).filter(([name]) => !malformed.includes(name));
  const crawl = newCrawlSchema.strip().parse(Object.fromEntries(rest));
  throw Problem.ofIssues(issues, await crawls.errorsOf(crawl, malformed));
}
