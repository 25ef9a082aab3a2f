import { randomBytes } from "node:crypto";
import { OpenAPIHono } from "@hono/zod-openapi";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { bearsToken } from "../core/config/token.ts";
import { VERSION } from "../core/util/version.ts";
import type { CrawlManager } from "../service/manager/crawl_manager.ts";
import { Problem } from "./problem.ts";
import { addAssetRoutes } from "./routes/assets.ts";
import { addControlRoutes } from "./routes/control.ts";
import { addExportRoute } from "./routes/export.ts";
import { addFeedRoutes } from "./routes/feed.ts";
import { addMcpRoute } from "./routes/mcp.ts";
import { addRecordRoutes } from "./routes/records.ts";
import { addScheduleRoutes } from "./routes/schedule.ts";
import { addSessionRoute } from "./routes/session.ts";
import { addWatchRoutes } from "./routes/watch.ts";

const MAX_BODY_MEGABYTES = 4;

const SAFETY_HEADERS = {
  "content-security-policy": [
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'",
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    // With no policy allowed, the browser refuses every way of turning a string into markup.
    "require-trusted-types-for 'script'; trusted-types 'none'",
  ].join("; "),
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cross-origin-resource-policy": "same-origin",
  "cache-control": "no-store",
};

/** The control API, the dashboard, and the tools for assistants. */
export function createApp(crawls: CrawlManager, token: string, log: (message: string) => void): OpenAPIHono {
  const app = new OpenAPIHono({
    defaultHook(result): void {
      if (!result.success) throw Problem.ofIssues(result.error.issues);
    },
  });
  const sessionKey = randomBytes(24).toString("base64url");
  app.use(addSafetyHeaders);
  app.use("/metrics", requireBearer(token));
  app.use("/mcp", requireBearer(token), limitBody);
  app.use("/api/*", requireBearer(token, sessionKey), limitBody, allowEmptyBody);
  const routes = [addControlRoutes, addScheduleRoutes, addRecordRoutes, addExportRoute, addFeedRoutes, addWatchRoutes];
  for (const add of routes) add(app, crawls);
  addSessionRoute(app, sessionKey);
  addMcpRoute(app, crawls, log);
  addAssetRoutes(app);

  app.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  app.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: { title: "Godwit control API", version: VERSION },
    security: [{ token: [] }],
  });
  app.notFound(({ req }) => noRoute(app, req.method, req.path));
  app.onError((error, { req }) => {
    const problem = Problem.of(error);
    if (!problem) log(`error: ${req.method} ${req.path}: ${error.stack}`);
    return (problem ?? new Problem(500, "Internal error. The server's log has the details.")).response;
  });
  return app;
}

/** 405 with the methods that the path does have, or 404 if it has none. */
function noRoute(app: OpenAPIHono, method: string, path: string): Response {
  const routes = app.routes.filter((route) => route.method !== "ALL" && matchesPath(route.path, path));
  const allow = [...new Set(routes.map((route) => route.method))].join(", ");
  if (!allow) return new Problem(404, `${method} ${path} is not a route. See /openapi.json.`).response;
  const { response } = new Problem(405, `${path} takes ${allow}, not ${method}.`);
  response.headers.set("allow", allow);
  return response;
}

function matchesPath(pattern: string, path: string): boolean {
  return new URLPattern({ pathname: pattern }).test({ pathname: path });
}

const addSafetyHeaders: MiddlewareHandler = async (context, next) => {
  await next();
  for (const [name, value] of Object.entries(SAFETY_HEADERS)) context.res.headers.set(name, value);
  // A client can only revalidate what it may store.
  if (context.res.headers.has("etag")) context.res.headers.set("cache-control", "private, no-cache");
};

function requireBearer(...tokens: string[]): MiddlewareHandler {
  return ({ req }, next) => {
    if (tokens.some((token) => bearsToken(req.header("authorization"), token))) return next();
    throw new Problem(401, "Send the server's token, as Authorization: Bearer TOKEN.");
  };
}

const limitBody = bodyLimit({
  maxSize: MAX_BODY_MEGABYTES * 1e6,
  onError: () => new Problem(413, `A body may hold ${MAX_BODY_MEGABYTES} MB. Add seeds in several calls.`).response,
});

/** Many clients name a content type on every call, with a body or without. No body means no options. */
const allowEmptyBody: MiddlewareHandler = async ({ req }, next) => {
  if (req.method === "POST" && !await req.text()) {
    req.raw = new Request(req.url, { method: "POST", headers: { "content-type": "application/json" }, body: "{}" });
    req.bodyCache = {};
  }
  await next();
};
