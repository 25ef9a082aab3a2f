import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import type { CrawlManager } from "../../service/manager/crawl_manager.ts";
import { streamEvents } from "../events.ts";
import { metricsOf } from "../metrics.ts";
import { agentSchema } from "../../service/schemas/crawl.ts";
import { idSchema, jsonResponse, PROBLEMS, textResponse } from "./openapi.ts";

const EVENTS = {
  200: textResponse("`crawl` with each new state of a crawl, `deleted` with its id, `ready` once", "text/event-stream"),
  ...PROBLEMS,
};

/** Adds the routes for monitoring: events, agents, metrics and the health check. */
export function addWatchRoutes(app: OpenAPIHono, crawls: CrawlManager): void {
  app.openapi({
    method: "get",
    path: "/api/events",
    operationId: "streamEvents",
    summary: "Follow every crawl",
    responses: EVENTS,
  }, (c) => streamEvents(c, crawls.watch()));

  app.openapi({
    method: "get",
    path: "/api/crawls/{id}/events",
    operationId: "streamCrawlEvents",
    summary: "Follow one crawl",
    request: { params: idSchema },
    responses: EVENTS,
  }, async (c) => {
    const { id } = await crawls.view(c.req.valid("param").id);
    return streamEvents(c, crawls.watch(), id);
  });

  const workingAgents = z.object({ items: z.array(agentSchema.extend({ crawl: z.string() })) });
  app.openapi({
    method: "get",
    path: "/api/agents",
    operationId: "listAgents",
    summary: "List the agents of the running crawls",
    responses: { 200: jsonResponse("an agent once for each crawl that it works for", workingAgents), ...PROBLEMS },
  }, async (c) => {
    const running = (await crawls.list()).filter(({ state }) => state === "running");
    const items = running.flatMap(({ id, status }) => status!.agents.map((agent) => ({ crawl: id, ...agent })));
    return c.json({ items }, 200);
  });

  app.openapi({
    method: "get",
    path: "/metrics",
    operationId: "getMetrics",
    summary: "Read the counts as Prometheus metrics",
    responses: { 200: textResponse("the text format, version 0.0.4", "text/plain"), ...PROBLEMS },
  }, async () => {
    const headers = { "content-type": "text/plain; version=0.0.4; charset=utf-8" };
    return new Response(metricsOf(await crawls.list()), { headers });
  });

  app.openapi({
    method: "get",
    path: "/healthz",
    operationId: "checkHealth",
    summary: "Ask whether the server is up",
    security: [],
    responses: { 200: textResponse("it is", "text/plain") },
  }, () => new Response("ok\n"));
}
