import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { jsonResponse, PROBLEMS } from "./openapi.ts";

/** Adds the route that gives `key`, which a browser may store where the token itself would not be safe. */
export function addSessionRoute(app: OpenAPIHono, key: string): void {
  app.openapi({
    method: "get",
    path: "/api/session",
    operationId: "getSession",
    summary: "Get a key that stands for the token under /api, until the server ends",
    responses: { 200: jsonResponse("the key", z.object({ key: z.string() })), ...PROBLEMS },
  }, (c) => c.json({ key }, 200));
}
