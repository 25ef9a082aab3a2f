import type { OpenAPIHono } from "@hono/zod-openapi";
import type { CrawlManager } from "../../service/manager/crawl_manager.ts";
import { crawlSchema, scheduleViewSchema } from "../../service/schemas/crawl.ts";
import { scheduleSchema } from "../../service/schemas/requests.ts";
import { Problem } from "../problem.ts";
import { idSchema, jsonBody, jsonResponse, PROBLEMS } from "./openapi.ts";

const path = "/api/crawls/{id}/schedule";

/** Adds the routes that set, read and clear a crawl's schedule of recrawls. */
export function addScheduleRoutes(app: OpenAPIHono, crawls: CrawlManager): void {
  app.openapi({
    method: "put",
    path,
    operationId: "setSchedule",
    summary: "Recrawl on a schedule, in place of any earlier one",
    request: { params: idSchema, body: jsonBody(scheduleSchema) },
    responses: { 200: jsonResponse("the crawl", crawlSchema), ...PROBLEMS },
  }, async (c) => {
    const { id } = c.req.valid("param");
    await crawls.schedules.set(id, c.req.valid("json"));
    return c.json(await crawls.view(id), 200);
  });

  app.openapi({
    method: "get",
    path,
    operationId: "getSchedule",
    summary: "Read a crawl's schedule, and when its next round begins",
    request: { params: idSchema },
    responses: { 200: jsonResponse("the schedule", scheduleViewSchema), ...PROBLEMS },
  }, async (c) => {
    const { schedule } = await crawls.view(c.req.valid("param").id);
    if (!schedule) throw new Problem(404, "This crawl has no schedule.");
    return c.json(schedule, 200);
  });

  app.openapi({
    method: "delete",
    path,
    operationId: "clearSchedule",
    summary: "Clear a crawl's schedule; a round under way goes on",
    request: { params: idSchema },
    responses: { 204: { description: "it has none now" }, ...PROBLEMS },
  }, async (c) => {
    await crawls.schedules.clear(c.req.valid("param").id);
    return c.body(null, 204);
  });
}
